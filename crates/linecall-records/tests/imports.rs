//! No source file of the workspace imports one that imports it, however indirectly.

use std::collections::BTreeMap;
use std::path::Path;

type Module = Vec<String>;

/// The paths in a `use`, with one level of braces opened.
fn paths(statement: &str) -> Vec<Module> {
    let statement: String = statement.split_whitespace().collect();
    let (stem, items) = statement.split_once('{').unwrap_or((&statement, ""));
    let path = |item| format!("{stem}{item}").split("::").map(String::from).collect();
    items.trim_end_matches('}').split(',').map(path).collect()
}

/// Each module of a crate, with the modules that it imports from.
fn imports(source: &Path) -> BTreeMap<Module, Vec<Module>> {
    let mut texts = BTreeMap::new();
    for entry in walkdir::WalkDir::new(source).into_iter().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rs") {
            let path = entry.path().strip_prefix(source).unwrap().with_extension("");
            let mut module: Module =
                path.iter().map(|part| part.to_string_lossy().into()).collect();
            module.retain(|part| !["mod", "lib"].contains(&&**part));
            texts.insert(module, std::fs::read_to_string(entry.path()).unwrap());
        }
    }
    let imported = |module: &Module, text: &str| {
        let statements = text.split("\nuse ").skip(1).map(|rest| rest.split(';').next().unwrap());
        let owner = |path: Module| {
            let mut full = match &*path[0] {
                "crate" => path[1..].to_vec(),
                "super" => [&module[..module.len() - 1], &path[1..]].concat(),
                _ => [&module[..], &path].concat(),
            };
            while !texts.contains_key(&full) {
                full.pop();
            }
            (full != *module).then_some(full)
        };
        statements.flat_map(paths).filter_map(owner).collect()
    };
    texts.iter().map(|(module, text)| (module.clone(), imported(module, text))).collect()
}

#[test]
fn imports_point_one_way() {
    for name in ["linecall-records", "linecall-arena", "linecall-cli", "linecall-python"] {
        let mut left =
            imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"));
        assert!(left.values().flatten().count() > 5, "{name}");
        while let Some(leaf) =
            left.iter().find(|(_, used)| !used.iter().any(|used| left.contains_key(used)))
        {
            left.remove(&leaf.0.clone());
        }
        assert!(left.is_empty(), "{name} has a circle among {:?}", left.keys());
    }
}

#[test]
fn each_layer_imports_only_those_declared_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let layers: Vec<_> =
        root.lines().filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';')).collect();
    let rank = |module: &Module| layers.iter().position(|layer| *layer == module[0]).unwrap();
    for (module, used) in imports(&source).iter().filter(|(module, _)| !module.is_empty()) {
        assert!(used.iter().all(|used| rank(used) <= rank(module)), "{module:?} imports {used:?}");
    }
}
