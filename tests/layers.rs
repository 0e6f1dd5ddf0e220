//! Holds the source to the map in `docs/architecture.md`. Test code is exempt.

mod common;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use common::{files_under, in_project};
use syn::visit::{self, Visit};

/// Each folder of `src/`, and the others that it uses.
const EDGES: [(&str, &str); 19] = [
    ("util", ""),
    ("game", "util"),
    ("gfx", "util"),
    ("scenery", "gfx"),
    ("replay", "util game"),
    ("net", "util game replay"),
    ("bot", "util game"),
    ("audio", "util"),
    ("input", "util game"),
    ("settings", "util game replay input scenery"),
    ("exchange", "util game bot settings"),
    ("learn", "util game bot exchange"),
    ("coach", "util game replay bot learn"),
    ("store", "util game replay net bot learn coach input settings scenery"),
    ("run", "util game replay net bot input exchange store"),
    ("ui", "util game replay net bot learn coach audio gfx input settings scenery"),
    ("film", "game replay gfx run ui"),
    ("app", "util game replay net bot learn coach audio gfx input exchange settings store run scenery ui film"),
    ("platform", "util game audio gfx input settings ui app"),
];

/// Such as `["game", "field", "board"]`.
type Names = Vec<String>;

/// What one file refers to, with paths as they are written.
#[derive(Default)]
struct Source {
    /// By the name that each brings in.
    imports: BTreeMap<String, Names>,
    /// All but re-exports, which only pass a name on.
    paths: Vec<Names>,
    /// The types that it adds methods of their own to.
    extended: Vec<Names>,
}

fn names(path: &syn::Path) -> Names {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

/// Each name that a `use` brings in, with its path.
fn leaves(tree: &syn::UseTree, prefix: &[String]) -> Vec<(String, Names)> {
    let with = |ident: &syn::Ident| [prefix, &[ident.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| leaves(tree, prefix)).collect(),
        syn::UseTree::Name(name) if name.ident == "self" => vec![(prefix[prefix.len() - 1].clone(), prefix.to_vec())],
        syn::UseTree::Name(name) => vec![(name.ident.to_string(), with(&name.ident))],
        syn::UseTree::Rename(rename) => vec![(rename.rename.to_string(), with(&rename.ident))],
        syn::UseTree::Glob(_) => vec![("*".into(), prefix.to_vec())],
    }
}

impl Visit<'_> for Source {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if is_for_tests(&item.attrs) {
            return;
        }
        for (name, path) in leaves(&item.tree, &[]) {
            if matches!(item.vis, syn::Visibility::Inherited) {
                self.paths.push(path.clone());
            }
            self.imports.insert(name, path);
        }
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        if !is_for_tests(&item.attrs) {
            visit::visit_item_mod(self, item);
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if is_for_tests(&item.attrs) {
            return;
        }
        if let (None, syn::Type::Path(own)) = (&item.trait_, &*item.self_ty) {
            self.extended.push(names(&own.path));
        }
        visit::visit_item_impl(self, item);
    }

    /// `pub(super)` names a module without using it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(names(path));
        visit::visit_path(self, path);
    }
}

/// The files of `src/`, by their module's path.
struct Sources(BTreeMap<Names, Source>);

impl Sources {
    fn read() -> Self {
        let root = in_project("src");
        let mut sources = BTreeMap::new();
        for file in files_under(&root).into_iter().filter(|file| file.extension().is_some_and(|end| end == "rs")) {
            let relative = file.strip_prefix(&root).unwrap().with_extension("");
            let parts = relative.iter().map(|part| part.to_str().unwrap().to_owned());
            let module: Names = parts.filter(|part| part != "mod" && part != "lib").collect();
            if !module.iter().any(|part| part == "tests" || part == "main") {
                let mut source = Source::default();
                source.visit_file(&syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap());
                sources.insert(module, source);
            }
        }
        Self(sources)
    }

    /// The file that defines what `path` names in `module`. A path into another crate gives `module` itself.
    fn home_of(&self, module: &[String], path: &[String]) -> Names {
        let Some((first, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, std::slice::from_ref(first)].concat();
        match (first.as_str(), self.0[module].imports.get(first)) {
            ("crate", _) => self.home_of(&[], rest),
            ("self", _) => self.home_of(module, rest),
            ("super", _) => self.home_of(&module[..module.len() - 1], rest),
            _ if self.0.contains_key(&child) => self.home_of(&child, rest),
            (_, Some(import)) if import[0] != *first => self.home_of(module, &[import, rest].concat()),
            _ => module.to_vec(),
        }
    }

    fn used_by(&self, module: &Names) -> BTreeSet<Names> {
        // A lone name is a variable, the file's own, or an import, which is counted at its `use`.
        let is_reference = |path: &&Names| path.len() > 1 || self.0[module].imports.contains_key(&path[0]);
        let homes = self.0[module].paths.iter().filter(is_reference).map(|path| self.home_of(module, path));
        homes.filter(|home| home != module && !home.is_empty()).collect()
    }
}

#[test]
fn each_folder_uses_just_the_folders_listed_for_it() {
    let sources = Sources::read();
    let mut found: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for module in sources.0.keys().filter(|module| !module.is_empty()) {
        let folders = sources.used_by(module).into_iter().map(|used| used[0].clone());
        found.entry(&module[0]).or_default().extend(folders.filter(|folder| *folder != module[0]));
    }
    // The command line puts the program together, so it may use anything.
    found.remove("cli");
    let listed = EDGES.map(|(folder, used)| (folder, used.split_whitespace().map(String::from).collect()));
    assert_eq!(found, BTreeMap::from(listed));
}

#[test]
fn only_the_commands_that_open_a_window_use_the_app() {
    let sources = Sources::read();
    let commands = sources.0.keys().filter(|module| module.first().is_some_and(|folder| folder == "cli"));
    let users = commands.filter(|module| sources.used_by(module).iter().any(|used| used[0] == "app"));
    assert_eq!(
        Vec::from_iter(users.map(|module| module.join("::"))),
        ["cli", "cli::host", "cli::join", "cli::play", "cli::resume", "cli::watch", "cli::window"]
    );
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let sources = Sources::read();
    let mut left: BTreeMap<&Names, _> = sources.0.keys().map(|module| (module, sources.used_by(module))).collect();
    // Peel off the files that use none of the rest, or that none of the rest use. Only circles withstand that.
    loop {
        let is_end = |module: &&Names| {
            left[module].iter().all(|used| !left.contains_key(used))
                || left.values().all(|uses| !uses.contains(*module))
        };
        let Some(end) = left.keys().copied().find(is_end) else { break };
        left.remove(end);
    }
    let describe = |(module, uses): (&&Names, &BTreeSet<Names>)| {
        let uses = uses.iter().filter(|used| left.contains_key(used)).map(|used| used.join("::"));
        format!("{} uses {}", module.join("::"), Vec::from_iter(uses).join(", "))
    };
    assert!(left.is_empty(), "{:#?}", Vec::from_iter(left.iter().map(describe)));
}

/// Methods in another file would hide a circle from the test above.
#[test]
fn a_types_own_methods_are_in_its_file() {
    let sources = Sources::read();
    let mut strays = Vec::new();
    for (module, source) in &sources.0 {
        let foreign = source.extended.iter().filter(|path| sources.home_of(module, path) != *module);
        strays.extend(foreign.map(|path| format!("{} in {}", path.join("::"), module.join("::"))));
    }
    assert_eq!(strays, [""; 0]);
}

#[test]
fn only_the_platform_names_sdl() {
    let sources = Sources::read();
    let users = sources.0.iter().filter(|(_, source)| source.paths.iter().any(|path| path[0].starts_with("sdl2")));
    assert_eq!(BTreeSet::from_iter(users.map(|(module, _)| module[0].as_str())), ["platform"].into());
}
