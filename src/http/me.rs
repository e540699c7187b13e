//! Who the server takes a caller to be.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;

use super::extract::Caller;

#[derive(Serialize, ToSchema)]
pub(super) struct Me {
    /// The API key's name; `null` on an open server.
    name: Option<String>,
    /// Whether the caller may make and delete sets, as anyone may on an open server.
    admin: bool,
}

/// Read the name and the role of the caller's key
#[utoipa::path(get, path = "/v1/me", tag = "sets", security(("key" = [])),
    responses((status = 200, description = "The caller", body = Me)))]
pub(super) async fn get_me(Caller(client): Caller) -> Json<Me> {
    Json(Me { name: client.name, admin: client.is_organiser })
}
