//! Holding every status that the tests' client meets against the OpenAPI document.

use std::sync::LazyLock;

use serde_json::Value;

pub static DOCUMENT: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../openapi/openapi.json")).unwrap());

pub fn assert_documented(method: &str, url: &str, status: u16) {
    let path = url.split('?').next().unwrap();
    for (template, methods) in DOCUMENT["paths"].as_object().unwrap() {
        if let Some(route) = methods.get(method.to_lowercase()).filter(|_| fits(template, path)) {
            let is_listed = route["responses"][status.to_string()].is_object();
            assert!(is_listed, "{method} {template} gave {status}, which is not documented");
        }
    }
}

fn fits(template: &str, path: &str) -> bool {
    let mut parts = template.split('/').zip(path.split('/'));
    template.split('/').count() == path.split('/').count()
        && parts.all(|(wanted, given)| wanted == given || wanted.starts_with('{'))
}
