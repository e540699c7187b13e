//! The crate's source files, and which of them each one imports. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemUse, LitStr, UseTree};

/// The path from the crate's root, such as `["games", "yote", "rules"]`.
pub type Module = Vec<String>;

#[derive(Default)]
pub struct Source {
    /// The other files that it names, in a `use` or anywhere else.
    pub imports: BTreeSet<Module>,
    /// The first word of every path, which includes the crates that it uses.
    pub roots: BTreeSet<String>,
    /// Its string literals, apart from those in attributes and macros.
    pub strings: BTreeSet<String>,
}

pub fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

pub fn sources() -> BTreeMap<Module, Source> {
    let mut mentions = BTreeMap::new();
    read_module(Module::new(), &mut mentions);
    let modules: BTreeSet<Module> = mentions.keys().cloned().collect();

    let mut sources = BTreeMap::new();
    for (module, Mentions { paths, strings, .. }) in mentions {
        let mut source = Source { strings, ..Source::default() };
        for path in paths {
            source.roots.insert(path[0].clone());
            source.imports.insert(resolve(&module, &path, &modules));
        }
        source.imports.remove(&module);
        sources.insert(module, source);
    }
    sources
}

fn read_module(module: Module, all: &mut BTreeMap<Module, Mentions>) {
    let place = source_folder().join(module.join("/"));
    let candidates = [place.join("lib.rs"), place.join("mod.rs"), place.with_extension("rs")];
    let file = candidates.iter().find(|file| file.exists()).unwrap();
    let mut mentions = Mentions::default();
    mentions.visit_file(&syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap());
    for child in &mentions.children {
        read_module([module.clone(), vec![child.clone()]].concat(), all);
    }
    all.insert(module, mentions);
}

/// The last file on a path. One that leads out of the crate stays in `from`.
fn resolve(from: &Module, path: &[String], modules: &BTreeSet<Module>) -> Module {
    let mut reached = from.clone();
    for word in path {
        match word.as_str() {
            "crate" => reached.clear(),
            "super" => drop(reached.pop()),
            "self" => {}
            _ => {
                reached.push(word.clone());
                if !modules.contains(&reached) {
                    reached.pop();
                    break;
                }
            }
        }
    }
    reached
}

#[derive(Default)]
struct Mentions {
    children: Vec<String>,
    paths: Vec<Vec<String>>,
    strings: BTreeSet<String>,
}

impl Mentions {
    fn add_uses(&mut self, mut path: Vec<String>, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_uses(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|item| self.add_uses(path.clone(), item));
            }
            UseTree::Name(last) => path.push(last.ident.to_string()),
            UseTree::Rename(last) => path.push(last.ident.to_string()),
            UseTree::Glob(_) => {}
        }
        self.paths.push(path);
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes
        .iter()
        .filter_map(|attribute| attribute.meta.require_list().ok())
        .any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Visit<'_> for Mentions {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(module) if is_for_tests(&module.attrs) => {}
            Item::Mod(module) if module.content.is_none() => {
                self.children.push(module.ident.to_string());
            }
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.add_uses(Vec::new(), &item.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single word is a local name.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|word| word.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_lit_str(&mut self, literal: &LitStr) {
        self.strings.insert(literal.value());
    }

    fn visit_attribute(&mut self, _: &Attribute) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}
