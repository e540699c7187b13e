//! How far the message of a webhook has got.

use sqlx_macros::FromRow;
use strum::{EnumString, IntoStaticStr};

use super::values::stored_as;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum DeliveryStatus {
    Pending,
    Delivered,
    Failed,
}

stored_as!(DeliveryStatus => String, write: <&str>::from, read: |name| Ok(name.parse()?));

/// The default is that of a job or a batch with no webhook.
#[derive(Clone, Debug, Default, FromRow)]
pub(crate) struct Delivery {
    #[sqlx(rename = "delivery_status")]
    pub status: Option<DeliveryStatus>,
    pub tries: i64,
    pub last_error: Option<String>,
}

impl Delivery {
    /// They also suit an outer join that finds no row.
    pub(super) const COLUMNS: &str = "delivery_status, coalesce(tries, 0) AS tries, last_error";

    /// As it is when its job or batch is accepted.
    pub fn accepted(has_webhook: bool) -> Self {
        Self { status: has_webhook.then_some(DeliveryStatus::Pending), ..Self::default() }
    }
}
