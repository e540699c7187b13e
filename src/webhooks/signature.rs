//! Secrets and signatures in the form of Standard Webhooks.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::store::WebhookSecret;

/// As a receiver's library takes it.
pub(crate) fn written_secret(WebhookSecret(bytes): &WebhookSecret) -> String {
    format!("whsec_{}", BASE64_STANDARD.encode(bytes))
}

/// The headers that prove who sent `body`, and that they sent it at `seconds` since 1970.
pub(super) fn signed_headers(
    WebhookSecret(key): &WebhookSecret,
    id: &str,
    seconds: i64,
    body: &str,
) -> [(&'static str, String); 3] {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("a key may have any length");
    mac.update(format!("{id}.{seconds}.{body}").as_bytes());
    let signature = BASE64_STANDARD.encode(mac.finalize().into_bytes());
    [
        ("webhook-id", id.to_owned()),
        ("webhook-timestamp", seconds.to_string()),
        ("webhook-signature", format!("v1,{signature}")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected value is from the Python package `standardwebhooks`.
    #[test]
    fn a_signature_is_that_of_the_reference_library() {
        let secret = WebhookSecret((0..32).collect());
        assert_eq!(written_secret(&secret), "whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=");
        let [.., (_, signature)] = signed_headers(&secret, "msg_1", 1_700_000_000, r#"{"a":"é"}"#);
        assert_eq!(signature, "v1,SXH+qmndEVuxj7BqXHHmdBfxQS+7TlPQ2/Ojqu9B6AE=");
    }
}
