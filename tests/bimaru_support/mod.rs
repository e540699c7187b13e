//! What Bimaru's tests share.

use serde_json::Value;

use crate::common::solvery;

/// The result of an operation, through the real binary.
pub fn result(operation: &str, request: Value) -> Value {
    let ran = solvery(&format!("bimaru {operation}"), request.to_string());
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{}", ran.err))
}
