//! A small HTTP server on loopback that behaves, or misbehaves, as a test tells it to.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::Value;

use super::eventually;

#[derive(Clone, Debug)]
pub struct Heard {
    /// How many requests came before it.
    pub number: usize,
    pub method: String,
    pub path: String,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
}

impl Heard {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub trait Connection: Read + Write {}

impl<T: Read + Write> Connection for T {}

/// The connection is closed when it returns.
pub trait Behaviour:
    Fn(&Heard, &mut dyn Connection) -> io::Result<()> + Send + Sync + 'static
{
}

impl<T: Fn(&Heard, &mut dyn Connection) -> io::Result<()> + Send + Sync + 'static> Behaviour for T {}

pub struct Stub {
    pub address: String,
    heard: Arc<Mutex<Vec<Heard>>>,
}

impl Stub {
    pub fn start(behave: impl Behaviour) -> Self {
        Self::start_over(|plain| plain, behave)
    }

    pub fn answering(status: u16) -> Self {
        Self::start(move |_: &Heard, connection: &mut dyn Connection| reply(connection, status, ""))
    }

    /// It answers 200. Also gives its certificate, which no authority has signed.
    pub fn with_tls() -> (Self, String) {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        #[expect(deprecated, reason = "the server uses it too")]
        let cryptography = rustls::crypto::ring::default_provider();
        let config = ServerConfig::builder_with_provider(cryptography.into());
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap();
        let config = Arc::new(config);
        let secure =
            move |plain| StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), plain);
        let accept = |_: &Heard, connection: &mut dyn Connection| reply(connection, 200, "");
        (Self::start_over(secure, accept), made.cert.pem())
    }

    fn start_over<C: Connection + Send + 'static>(
        wrap: impl Fn(TcpStream) -> C + Send + 'static,
        behave: impl Behaviour,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stub =
            Self { address: listener.local_addr().unwrap().to_string(), heard: Arc::default() };
        let shared = Arc::new((Arc::clone(&stub.heard), behave));
        thread::spawn(move || {
            for mut connection in listener.incoming().flatten().map(wrap) {
                let shared = Arc::clone(&shared);
                thread::spawn(move || {
                    let (log, behave) = &*shared;
                    let request = hear(&mut connection, log)?;
                    behave(&request, &mut connection)
                });
            }
        });
        stub
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.heard.lock().unwrap().clone()
    }

    #[track_caller]
    pub fn await_requests(&self, count: usize) -> Vec<Heard> {
        eventually(&format!("{count} requests"), || self.heard().len() >= count);
        self.heard()
    }
}

fn hear(connection: &mut impl Read, log: &Mutex<Vec<Heard>>) -> io::Result<Heard> {
    let mut reader = BufReader::new(connection);
    let lines = reader.by_ref().lines().take_while(|line| !matches!(line.as_deref(), Ok("")));
    let head: Vec<String> = lines.collect::<io::Result<_>>()?;
    let (first, rest) = head.split_first().ok_or(io::ErrorKind::UnexpectedEof)?;
    let words: Vec<&str> = first.split(' ').collect();
    let pairs = rest.iter().filter_map(|line| line.split_once(": "));
    let headers: BTreeMap<_, _> =
        pairs.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
    let length = headers.get("content-length").map_or(0, |length| length.parse().unwrap());
    let body = io::read_to_string(reader.take(length))?;

    let mut log = log.lock().unwrap();
    let heard =
        Heard { number: log.len(), method: words[0].into(), path: words[1].into(), headers, body };
    log.push(heard.clone());
    Ok(heard)
}

pub fn reply(connection: &mut dyn Connection, status: u16, body: &str) -> io::Result<()> {
    let head =
        format!("HTTP/1.1 {status} -\r\nconnection: close\r\ncontent-length: {}", body.len());
    connection.write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
    connection.flush()
}

/// Says nothing until the other side hangs up.
pub fn hang(connection: &mut dyn Connection) -> io::Result<()> {
    io::copy(connection, &mut io::sink()).map(drop)
}
