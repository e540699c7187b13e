//! Parts of the schemas that cannot be derived, for values that may be a string or an object.

use utoipa::ToSchema;
use utoipa::openapi::{OneOfBuilder, Ref, RefOr, Schema};

/// It refers to both by name, so that a generated client has a named type for each.
pub(crate) fn one_of<A: ToSchema, B: ToSchema>(description: &str) -> RefOr<Schema> {
    let either = OneOfBuilder::new()
        .item(Ref::from_schema_name(A::name()))
        .item(Ref::from_schema_name(B::name()));
    Schema::from(either.description(Some(description))).into()
}

/// Adds the schema of `T`, and those that it refers to.
pub(crate) fn register<T: ToSchema>(all: &mut Vec<(String, RefOr<Schema>)>) {
    all.push((T::name().into(), T::schema()));
    T::schemas(all);
}
