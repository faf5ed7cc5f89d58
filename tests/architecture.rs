//! Imports run one way: down the layers of `lib.rs`, and never in a circle within a folder.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, Token, UseTree};

/// A reader and the parts that find its text call each other, so circles are allowed in this layer.
const EXEMPT: &str = "formats";

/// A path from the root of the crate.
type Path = Vec<String>;

/// What one file says, apart from its tests.
#[derive(Default)]
struct File {
    /// The module that is being read: the file's, or one written inside it.
    scope: Path,
    children: Vec<String>,
    /// What each name that it imports stands for.
    aliases: BTreeMap<String, Path>,
    mentions: Vec<Path>,
    /// Whether it does more than declare modules and re-export.
    has_code: bool,
}

fn is_test(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.any(|it| it.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

impl File {
    fn mention(&mut self, written: &[String]) -> Path {
        let mut path = self.scope.clone();
        for name in written {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ => path.push(name.clone()),
            }
        }
        self.mentions.push(path.clone());
        path
    }

    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (written, rename) = match tree {
            UseTree::Path(it) => return self.import(&with(&it.ident), &it.tree),
            UseTree::Group(it) => return it.items.iter().for_each(|it| self.import(prefix, it)),
            UseTree::Glob(_) => (prefix.to_vec(), None),
            UseTree::Name(it) => (with(&it.ident), None),
            UseTree::Rename(it) => (with(&it.ident), Some(it.rename.to_string())),
        };
        let path = self.mention(&written);
        // `use anyhow::anyhow` must not stand for itself.
        let name = rename.or(path.last().cloned()).filter(|name| *name != written[0]);
        self.aliases.extend(name.map(|name| (name, path)));
    }
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(it) if !is_test(&it.attrs) => self.import(&[], &it.tree),
            Item::Mod(it) if !is_test(&it.attrs) && it.content.is_none() => {
                self.children.push(it.ident.to_string());
            }
            Item::Mod(it) if !is_test(&it.attrs) => {
                self.scope.push(it.ident.to_string());
                visit::visit_item_mod(self, it);
                self.scope.pop();
            }
            Item::Use(_) | Item::Mod(_) => {}
            Item::Fn(syn::ItemFn { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
            | Item::Struct(syn::ItemStruct { attrs, .. })
            | Item::Const(syn::ItemConst { attrs, .. })
                if is_test(attrs) => {}
            _ => {
                self.has_code = true;
                visit::visit_item(self, item);
            }
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_test(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is local, or was counted at its `use`.
        if path.segments.len() > 1 {
            self.mention(&path.segments.iter().map(|it| it.ident.to_string()).collect::<Path>());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        self.visit_path(&call.path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

#[derive(Default)]
struct Crate(BTreeMap<Path, File>);

impl Crate {
    fn of_src() -> Self {
        Self::default().with(&[], &|module| {
            let stem = format!("{}/src/{module}", env!("CARGO_MANIFEST_DIR"));
            let mut files = [".rs", "/mod.rs", "lib.rs"].into_iter();
            files.find_map(|end| fs::read_to_string(stem.clone() + end).ok()).expect(module)
        })
    }

    fn with(mut self, module: &[String], read: &dyn Fn(&str) -> String) -> Self {
        let mut file = File { scope: module.to_vec(), ..File::default() };
        file.visit_file(&syn::parse_file(&read(&module.join("/"))).unwrap());
        for child in &file.children {
            self = self.with(&[module, std::slice::from_ref(child)].concat(), read);
        }
        self.0.insert(module.to_vec(), file);
        self
    }

    /// The file that defines what `path` names, through any re-exports.
    fn home(&self, path: &[String]) -> Path {
        let depth = (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap();
        let (module, rest) = path.split_at(depth);
        match rest.first().and_then(|name| self.0[module].aliases.get(name)) {
            Some(alias) if alias != path => self.home(&[alias, &rest[1..]].concat()),
            _ => module.to_vec(),
        }
    }

    /// Each file, with each other file whose code it uses.
    fn imports(&self) -> BTreeSet<(&Path, Path)> {
        let all = self
            .0
            .iter()
            .flat_map(|(from, file)| file.mentions.iter().map(move |path| (from, self.home(path))));
        all.filter(|(from, to)| *from != to && self.0[to].has_code).collect()
    }

    /// A sub-folder is one node, and a folder's own `mod.rs` or parent file goes by the folder's name.
    fn circles(&self) -> BTreeSet<String> {
        let mut folders = BTreeMap::<Path, BTreeSet<[String; 2]>>::new();
        for (from, to) in self.imports() {
            let depth = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let edge = [from, &to].map(|file| file[..file.len().min(depth + 1)].join("/"));
            if !edge.iter().any(|node| is_within(node, EXEMPT)) {
                folders.entry(from[..depth].to_vec()).or_default().insert(edge);
            }
        }
        let mut circles = BTreeSet::new();
        for edges in folders.values() {
            for [from, to] in edges {
                let onward = |node: &&String| {
                    edges.iter().filter(|it| it[0] == **node).map(|it| &it[1]).collect::<Vec<_>>()
                };
                let Some(mut way) = pathfinding::prelude::bfs(&to, onward, |&it| it == from) else {
                    continue;
                };
                let first = (0..way.len()).min_by_key(|&index| way[index]).unwrap();
                way.rotate_left(first);
                way.push(way[0]);
                circles.insert(way.into_iter().cloned().collect::<Vec<_>>().join(" -> "));
            }
        }
        circles
    }

    fn imports_from_later_layers(&self) -> Vec<String> {
        let mut layers = self.0[&Path::new()].children.clone();
        layers.sort_by_key(|layer| ["api", "internals"].iter().position(|last| last == layer));
        let rank = |file: &Path| layers.iter().position(|layer| file.first() == Some(layer));
        let imports = self.imports().into_iter();
        let wrong = imports.filter(|(from, to)| !from.is_empty() && rank(from) < rank(to));
        wrong.map(|(from, to)| format!("{} -> {}", from.join("/"), to.join("/"))).collect()
    }
}

fn is_within(node: &str, folder: &str) -> bool {
    std::path::Path::new(node).starts_with(folder)
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let circles = Vec::from_iter(Crate::of_src().circles());
    assert!(circles.is_empty(), "these import each other:\n{}", circles.join("\n"));
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let wrong = Crate::of_src().imports_from_later_layers();
    assert!(wrong.is_empty(), "these import from a later layer:\n{}", wrong.join("\n"));
}

#[test]
fn both_checks_see_through_re_exports_and_pass_over_tests() {
    let sample = Crate::default().with(&[], &|module| {
        String::from(match module {
            "" => "mod low; mod high;",
            "low" => "mod a; mod b; mod c; pub use a::A; pub use b::B; pub use c::C;",
            "low/a" => "use super::{B, C}; pub struct A;",
            "low/b" => "pub struct B; fn f() { dbg!(crate::low::A); }",
            "low/c" => "pub struct C; #[cfg(test)] mod tests { use crate::low::A; }",
            "high" => "mod part; pub struct High; fn f() { part::g() }",
            _ => "use super::High; pub fn g() {}",
        })
    });
    let circles = Vec::from_iter(sample.circles());
    assert_eq!(circles, ["high -> high/part -> high", "low/a -> low/b -> low/a"]);

    let sample = Crate::default().with(&[], &|module| {
        String::from(match module {
            "" => "mod api; mod low; pub use api::Run;",
            "api" => "use crate::low::Low; pub struct Run;",
            _ => "pub struct Low(crate::Run);",
        })
    });
    assert_eq!(sample.imports_from_later_layers(), ["low -> api"]);
}
