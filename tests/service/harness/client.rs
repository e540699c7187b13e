//! An HTTP client that holds every error to the shape of a problem document.

use std::io::Write;
use std::net::TcpStream;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use super::document::assert_documented;
use super::{eventually, text};

#[derive(Clone)]
pub struct Api {
    pub address: String,
    agent: ureq::Agent,
    headers: Vec<(String, String)>,
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        let body: Value = serde_json::from_str(&self.text).unwrap();
        if status >= 400 {
            assert_eq!(self.headers["content-type"], "application/problem+json");
            assert!(text(&body["type"]).starts_with("urn:solvery:") && body["status"] == status);
            assert!(!text(&body["detail"]).is_empty() && !text(&body["title"]).is_empty());
            assert_eq!(self.headers.contains_key("retry-after"), matches!(status, 429 | 503));
        }
        body
    }
}

impl Api {
    pub fn new(address: &str) -> Self {
        let agent =
            ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        Self { address: address.to_owned(), agent, headers: Vec::new() }
    }

    pub fn with(&self, header: &str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.push((header.to_owned(), value.to_owned()));
        api
    }

    pub fn with_key(&self, key: &str) -> Self {
        self.with("authorization", &format!("Bearer {key}"))
    }

    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Result<Reply, ureq::Error> {
        let request =
            Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let (parts, mut body) = match method {
            "GET" => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        }?
        .into_parts();
        let text = body.with_config().limit(u64::MAX).read_to_string()?;
        // A worker's port has none of the document's routes.
        if !text.contains("no such route") {
            assert_documented(method, path, parts.status.as_u16());
        }
        Ok(Reply { status: parts.status.as_u16(), headers: parts.headers, text })
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.try_send(method, path, body.as_ref()).unwrap()
    }

    /// Starts a request whose body is left to the caller.
    pub fn send_head(&self, method: &str, path: &str, length: usize) -> TcpStream {
        let mut head = format!("{method} {path} HTTP/1.1\r\ncontent-length: {length}\r\n");
        for (name, value) in &self.headers {
            head += &format!("{name}: {value}\r\n");
        }
        let mut connection = TcpStream::connect(&self.address).unwrap();
        connection.write_all((head + "\r\n").as_bytes()).unwrap();
        connection
    }

    pub fn send_and_leave_unread(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let mut connection = self.send_head(method, path, body.len());
        connection.write_all(body.as_bytes()).unwrap();
        connection
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.send("POST", path, body.to_string())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        self.send("GET", path, "").expect(200)
    }

    /// Queues a job, and gives its path.
    #[track_caller]
    pub fn submit(&self, path: &str, body: &Value) -> String {
        format!("/v1/jobs/{}", text(&self.post(&format!("{path}?wait=0"), body).expect(202)["id"]))
    }

    #[track_caller]
    pub fn finish(&self, path: &str) -> Value {
        self.get(&format!("{path}?wait=120"))
    }

    #[track_caller]
    pub fn cancel(&self, path: &str) -> Value {
        self.send("POST", &format!("{path}/cancel"), "").expect(200)
    }

    /// `line` is a metric's name after `solvery_`, and its value.
    #[track_caller]
    pub fn await_metric(&self, line: &str) {
        eventually(line, || {
            self.send("GET", "/metrics", "").text.contains(&format!("solvery_{line}\n"))
        });
    }

    #[track_caller]
    pub fn await_status(&self, job: &str, status: &str) {
        eventually(status, || self.get(job)["status"] == status);
    }
}
