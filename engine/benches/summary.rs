//! Ends `cargo bench` with one table, from the rows that the benchmarks before it have left.

use std::fs;
use std::path::Path;

const ORDER: [&str; 8] =
    ["line_clear", "merge", "perft", "perfect_clear", "myblock", "frame", "timeline", "library"];

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("summary");
    let text: String =
        ORDER.iter().filter_map(|name| fs::read_to_string(folder.join(name)).ok()).collect();
    // A later run of fewer benchmarks must not show these rows again.
    fs::remove_dir_all(folder).ok();
    let (missed, rows): (Vec<&str>, Vec<&str>) =
        text.lines().partition(|line| line.starts_with("MISSED"));
    println!("\n{:44}{:>11}{:>12}", "", "Time", "Over plain");
    rows.iter().chain(&missed).for_each(|line| println!("{line}"));
}
