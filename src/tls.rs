//! The cryptography behind our HTTPS clients.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;

pub(crate) fn cryptography() -> Arc<CryptoProvider> {
    #[expect(deprecated, reason = "sqlx uses it too, and the other is a second C library")]
    Arc::new(rustls::crypto::ring::default_provider())
}
