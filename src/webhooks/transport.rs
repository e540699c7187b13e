//! One POST to a receiver. It follows no redirect and uses no proxy, so it reaches only the URL's
//! own host.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::{Request, StatusCode, header};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use rustls::{ClientConfig, RootCertStore};

use crate::tls;
use crate::webhook_url::WebhookUrl;

/// For the whole of a try, up to the reply's last header.
pub(super) const REPLY_TIMEOUT: Duration = Duration::from_secs(15);
/// Under what servers commonly allow, so that none closes a connection just as it is reused.
const IDLE_TIMEOUT: Duration = Duration::from_secs(1);
const MOST_HEADER_BYTES: usize = 64 << 10;

pub(super) struct Transport(Client<HttpsConnector<HttpConnector>, String>);

impl Transport {
    pub fn new() -> Self {
        let mut roots = RootCertStore::from_iter(webpki_roots::TLS_SERVER_ROOTS.iter().cloned());
        // The system's are where an operator puts a private authority.
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        let tls = ClientConfig::builder_with_provider(tls::cryptography())
            .with_safe_default_protocol_versions()
            .expect("the provider has them")
            .with_root_certificates(Arc::new(roots))
            .with_no_client_auth();
        let connector =
            HttpsConnectorBuilder::new().with_tls_config(tls).https_or_http().enable_http1();
        let client = Client::builder(TokioExecutor::new())
            .pool_timer(TokioTimer::new())
            .pool_idle_timeout(IDLE_TIMEOUT)
            .http1_max_buf_size(MOST_HEADER_BYTES)
            .build(connector.build());
        Self(client)
    }

    /// Gives the reply's status, or a sentence that has no part of the URL. The reply's body is
    /// never read.
    pub async fn post(
        &self,
        url: &WebhookUrl,
        headers: impl IntoIterator<Item = (&'static str, String)>,
        json: String,
    ) -> Result<StatusCode, String> {
        let mut request = Request::post(url.without_credentials())
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::USER_AGENT, concat!("solvery/", env!("CARGO_PKG_VERSION")));
        for (name, value) in headers {
            request = request.header(name, value);
        }
        if let Some(credentials) = url.credentials() {
            let basic = format!("Basic {}", BASE64_STANDARD.encode(credentials));
            request = request.header(header::AUTHORIZATION, basic);
        }
        let request = request.body(json).map_err(|error| format!("the URL is unfit: {error}"))?;

        match tokio::time::timeout(REPLY_TIMEOUT, self.0.request(request)).await {
            Ok(Ok(reply)) => Ok(reply.status()),
            Ok(Err(error)) if error.is_connect() => {
                Err(format!("cannot connect: {}", root_cause(&error)))
            }
            Ok(Err(error)) => Err(format!("no valid reply: {}", root_cause(&error))),
            Err(_) => Err(format!("no reply within {} s", REPLY_TIMEOUT.as_secs())),
        }
    }
}

/// It is cut short, since it can quote the receiver's certificate.
fn root_cause(mut error: &dyn Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string().chars().filter(|c| !c.is_control()).take(200).collect()
}
