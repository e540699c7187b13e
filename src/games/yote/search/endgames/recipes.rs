//! The tables as `solvery tables` knows them.

use super::material::Material;
use super::probe::table_kind;
use super::retrograde::solve;
use crate::search::TableRecipe;

pub(crate) fn table_recipes() -> Vec<TableRecipe> {
    let recipe = |material: Material| TableRecipe {
        kind: table_kind(material),
        about: format!("Endings of {} stones against {}", material.more, material.fewer),
        needs: material.after_a_capture().map(Material::name).collect(),
        build: Box::new(move |budget, progress| solve(material, budget, progress)),
    };
    Material::ALL.into_iter().map(recipe).collect()
}
