//! The source keeps to the map in `docs/architecture.md`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use itertools::Itertools;
use syn::{Item, UseTree};

/// Its path from the crate's root.
type Module = Vec<String>;

#[derive(Default)]
struct SourceFile {
    /// From the crate's root, as they are written.
    imports: Vec<Vec<String>>,
    types: Vec<String>,
}

fn source() -> BTreeMap<Module, SourceFile> {
    let mut files = BTreeMap::new();
    read(Path::new("src/lib.rs"), Vec::new(), &mut files);
    files
}

fn read(path: &Path, module: Module, files: &mut BTreeMap<Module, SourceFile>) {
    let mut file = SourceFile::default();
    for item in syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap().items {
        match item {
            Item::Use(item) => {
                let paths = paths_in(&item.tree).into_iter();
                file.imports.extend(paths.filter_map(|path| from_the_root(&module, &path)));
            }
            // Unit tests may use any layer.
            Item::Mod(item) if item.content.is_none() && item.ident != "schedules" => {
                let name = item.ident.to_string();
                let [alone, folder] = [format!("{name}.rs"), format!("{name}/mod.rs")];
                let child = path.with_file_name(alone);
                let child = if child.exists() { child } else { path.with_file_name(folder) };
                read(&child, [&module[..], &[name]].concat(), files);
            }
            Item::Struct(item) => file.types.push(item.ident.to_string()),
            Item::Enum(item) => file.types.push(item.ident.to_string()),
            Item::Trait(item) => file.types.push(item.ident.to_string()),
            Item::Type(item) => file.types.push(item.ident.to_string()),
            _ => {}
        }
    }
    files.insert(module, file);
}

fn paths_in(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            let below = paths_in(&path.tree).into_iter();
            below.map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(paths_in).collect(),
        UseTree::Name(name) if name.ident != "self" => vec![vec![name.ident.to_string()]],
        UseTree::Rename(name) => vec![vec![name.ident.to_string()]],
        UseTree::Name(_) | UseTree::Glob(_) => vec![Vec::new()],
    }
}

/// `None` for a path into another crate.
fn from_the_root(module: &[String], path: &[String]) -> Option<Vec<String>> {
    let start = match path[0].as_str() {
        "crate" => &[],
        "self" => module,
        "super" => &module[..module.len() - 1],
        _ => return None,
    };
    Some([start, &path[1..]].concat())
}

/// The file that defines what a path names, through any re-exports.
fn home_of(path: &[String], files: &BTreeMap<Module, SourceFile>) -> Module {
    let length = (0..=path.len()).rfind(|&length| files.contains_key(&path[..length])).unwrap();
    let (module, rest) = path.split_at(length);
    let mut imports = files[module].imports.iter();
    let export = imports.find(|import| import.last() == rest.first() && *import != path);
    export.map_or(module.to_vec(), |export| home_of(export, files))
}

/// For each file, the other files that it imports from.
fn dependencies() -> BTreeMap<Module, BTreeSet<Module>> {
    let files = source();
    let homes = |(module, file): (&Module, &SourceFile)| {
        let homes = file.imports.iter().map(|path| home_of(path, &files));
        (module.clone(), homes.filter(|home| home != module && !home.is_empty()).collect())
    };
    files.iter().map(homes).collect()
}

#[test]
fn imports_point_down_the_table_of_layers() {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = manual.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap().lines();
    let layers = Vec::from_iter(rows.filter_map(|row| row.strip_prefix('|')?.split('|').next()));
    let depth = |name: &str| {
        let is_in = |layer: &&str| layer.split(['`', '/']).any(|word| word == name);
        layers.iter().position(is_in).unwrap_or_else(|| panic!("the table lacks {name}"))
    };
    let dependencies = dependencies();
    assert!(dependencies.values().flatten().count() > dependencies.len());
    for (module, homes) in dependencies.iter().filter(|(module, _)| !module.is_empty()) {
        for home in homes.iter().filter(|home| home[0] != module[0]) {
            assert!(depth(&module[0]) < depth(&home[0]), "{module:?} imports from {home:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = dependencies();
    let is_free = |homes: &BTreeSet<Module>, left: &BTreeMap<Module, _>| {
        homes.iter().all(|home| !left.contains_key(home))
    };
    while let Some(module) = left.keys().find(|&module| is_free(&left[module], &left)).cloned() {
        left.remove(&module);
    }
    assert!(left.is_empty(), "a circle is among {:?}", left.keys());
}

#[test]
fn no_two_types_have_one_name() {
    let types = source().into_values().flat_map(|file| file.types);
    assert_eq!(Vec::from_iter(types.duplicates()), [""; 0]);
}
