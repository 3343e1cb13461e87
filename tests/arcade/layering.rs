//! Holds the source to the code map and the invariants in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// What each layer imports. It may also use whatever those may use.
const LAYERS: &[(&str, &[&str])] = &[
    ("sim", &[]),
    ("host", &["sim"]),
    ("rules", &["sim"]),
    ("bots", &["rules", "host"]),
    ("gfx", &["sim"]),
    ("input", &["sim"]),
    ("audio", &["sim"]),
    ("store", &["input", "host"]),
    ("session", &["store", "rules"]),
    ("net", &["session"]),
    ("ui", &["gfx", "audio", "net"]),
    ("touch", &["ui"]),
    ("app", &["touch", "bots"]),
    ("games", &["app"]),
    ("platform", &["games"]),
    ("web", &["games"]),
    ("cli", &["platform"]),
    ("internals", &["platform"]),
];
/// The layers that may use the system.
const DESKTOP: [&str; 2] = ["platform", "cli"];

fn may_use(layer: &str, other: &str) -> bool {
    let (_, imports) = LAYERS.iter().find(|(name, _)| *name == layer).unwrap();
    layer == other || imports.iter().any(|import| may_use(import, other))
}

/// The source folders of the arcade and of its engine.
fn roots() -> [PathBuf; 2] {
    ["src", "engine/src"].map(|root| Path::new(env!("CARGO_MANIFEST_DIR")).join(root))
}

/// The shipped code of each file under a folder of either crate, without comments and tests.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let folders = roots().map(|root| root.join(folder));
    let mut pending: Vec<PathBuf> = folders.into_iter().filter(|it| it.exists()).collect();
    let mut sources = Vec::new();
    while let Some(path) = pending.pop() {
        if path.ends_with("tests") || path.ends_with("tests.rs") {
            continue;
        } else if path.is_dir() {
            pending.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let shipped = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let code = shipped.lines().map(|line| line.split("//").next().unwrap());
            sources.push((path, code.collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(!sources.is_empty(), "{folder}");
    sources
}

fn assert_free_of(folder: &str, words: &[&str]) {
    let mut found = Vec::new();
    for (path, code) in sources(folder) {
        // This starts no thread, and works on every target.
        let code = code.replace("std::thread::panicking()", "");
        for word in words {
            let is_whole = |(at, _): (usize, &str)| !code[..at].ends_with(char::is_alphanumeric);
            if code.match_indices(word).any(is_whole) {
                found.push(format!("{} uses {word}", path.display()));
            }
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_folder_is_a_layer_that_imports_only_downwards() {
    for entry in roots().iter().flat_map(|root| fs::read_dir(root).unwrap()) {
        let path = entry.unwrap().path();
        let is_root = path.ends_with("lib.rs") || path.ends_with("main.rs");
        assert!(is_root || LAYERS.iter().any(|(name, _)| path.ends_with(name)), "{path:?}");
    }
    for &(layer, _) in LAYERS {
        let above = LAYERS.iter().filter(|(other, _)| !may_use(layer, other));
        let paths: Vec<String> = above
            .flat_map(|(other, _)| [format!("crate::{other}"), format!("super::super::{other}::")])
            .chain(["crate::{".to_owned()])
            .collect();
        assert_free_of(layer, &paths.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

#[test]
fn no_game_knows_another_and_no_shared_layer_knows_any() {
    let entries = fs::read_dir(roots()[0].join("games")).unwrap().map(|entry| entry.unwrap());
    let names: Vec<_> = entries.filter(|it| it.path().is_dir()).map(|it| it.file_name()).collect();
    let games: Vec<&str> = names.iter().map(|name| name.to_str().unwrap()).collect();
    assert!(games.contains(&"tetris"));
    for &game in &games {
        let others: Vec<&str> = games.iter().copied().filter(|&other| other != game).collect();
        for layer in ["rules", "bots", "games"] {
            assert_free_of(&format!("{layer}/{game}"), &others);
        }
    }
    for layer in ["sim", "host", "gfx", "store", "session", "net", "ui", "app", "platform", "web"] {
        assert_free_of(layer, &games);
    }
}

#[test]
fn rules_are_pure() {
    let impure = ["f32", "f64", "HashMap", "HashSet", "std::time", "::now(", "std::io"];
    assert_free_of("sim", &impure);
    assert_free_of("rules", &impure);
}

#[test]
fn only_the_desktop_uses_the_system() {
    let files = ["fs::", "File::open", "File::create", "tempfile", "dirs::", "metadata()"];
    let clocks = ["Timestamp::now", "Zoned::now", "TimeZone::system", "Instant::", "SystemTime"];
    let sockets = ["TcpStream", "TcpListener", "UdpSocket", "ToSocketAddrs", "mdns_sd", "if_addrs"];
    let others = ["std::thread", "thread::", "std::process", "std::env", "std::os", "libc::"];
    let console = ["stdin()", "stdout()", "print!", "println!"];
    let paths = ["canonicalize", "read_dir", "is_dir()", "is_file()", "try_exists"];
    let random = ["SysRng", "OsRng", "getrandom", "RandomState", "rand::rng()", "rand::random"];
    for (layer, _) in LAYERS.iter().filter(|(layer, _)| !DESKTOP.contains(layer)) {
        assert_free_of(
            layer,
            &[&files[..], &clocks, &sockets, &others, &console, &paths, &random].concat(),
        );
    }
    assert_free_of("net", &["Program", "Path"]);
}

#[test]
fn no_frame_writes_or_waits_for_the_writer() {
    for layer in ["session", "games", "ui", "app"] {
        for (path, code) in sources(layer) {
            // The arcade waits once, when it shuts down.
            let allowed = usize::from(path.ends_with("app/arcade/mod.rs"));
            assert_eq!(code.matches(".flush()").count(), allowed, "{path:?}");
        }
    }
}

#[test]
fn a_module_with_a_folder_is_its_mod_rs() {
    for (path, _) in sources("") {
        assert!(!path.with_extension("").is_dir(), "{path:?}");
    }
}

type ModulePath = Vec<String>;

/// The paths that a `use` names, such as `a::b` and `a::c` for `a::{b, c}`.
fn flatten(tree: &str, prefix: &[String], paths: &mut Vec<ModulePath>) {
    let (head, list) = tree.split_once('{').unwrap_or((tree, ""));
    let names = head.split("::").filter_map(|name| name.split_whitespace().next());
    let path: ModulePath = prefix.iter().cloned().chain(names.map(str::to_owned)).collect();
    let mut depth = 0;
    let is_comma = |letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    };
    match list.rsplit_once('}') {
        Some((list, _)) => list.split(is_comma).for_each(|item| flatten(item, &path, paths)),
        None if !head.trim().is_empty() => paths.push(path),
        None => {}
    }
}

/// Each module with the paths that it imports, from the root of the crate.
fn imports() -> BTreeMap<ModulePath, Vec<ModulePath>> {
    let of_file = |(path, code): (PathBuf, String)| {
        let names = roots().iter().find_map(|root| path.strip_prefix(root).ok()).unwrap();
        let names = names.with_extension("");
        let names = names.iter().map(|name| name.to_str().unwrap().to_owned());
        let module: ModulePath = names.filter(|name| name != "mod" && name != "lib").collect();
        let mut written = Vec::new();
        for statement in code.split(';') {
            statement.rsplit_once("use ").inspect(|(_, tree)| flatten(tree, &[], &mut written));
        }
        let absolute = |written: ModulePath| {
            written.into_iter().fold(module.clone(), |mut path, name| {
                match name.as_str() {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(name),
                }
                path
            })
        };
        let paths = written.into_iter().map(absolute).collect();
        (module, paths)
    };
    sources("").into_iter().map(of_file).collect()
}

/// The module that defines what a path names, through any re-exports.
fn origin<'a>(path: &[String], all: &'a BTreeMap<ModulePath, Vec<ModulePath>>) -> &'a ModulePath {
    let (module, imports) =
        (0..=path.len()).rev().find_map(|length| all.get_key_value(&path[..length])).unwrap();
    let name = path.get(module.len());
    let is_elsewhere = |import: &&ModulePath| {
        let is_ours = !import.starts_with(module) || all.contains_key(&import[..=module.len()]);
        name.is_some() && import.last() == name && import[..] != path[..=module.len()] && is_ours
    };
    imports.iter().find(is_elsewhere).map_or(module, |import| origin(import, all))
}

/// A module and its own parts may use each other, as the parts of one thing.
#[test]
fn no_two_files_import_each_other() {
    let all = imports();
    let edges: BTreeSet<(&ModulePath, &ModulePath)> = all
        .iter()
        .flat_map(|(module, paths)| paths.iter().map(move |path| (module, path)))
        .map(|(module, path)| (module, origin(path, &all)))
        .filter(|(from, to)| !from.starts_with(to) && !to.starts_with(from))
        .collect();
    assert!(edges.len() > all.len(), "the imports were not read");
    let circles = edges.iter().filter(|&&(from, to)| from < to && edges.contains(&(to, from)));
    let circles: Vec<String> =
        circles.map(|(from, to)| format!("{} and {}", from.join("/"), to.join("/"))).collect();
    assert!(circles.is_empty(), "{circles:#?}");
}
