//! The Debian package, the Linux archive, the man pages and the completions.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::rig::{self, Desk, Game, output_of};

/// Runs a function of the packaging scripts on a path.
fn run_function(desk: &Desk, name: &str, path: &str) {
    let script = format!("set -e; . packaging/common.sh; {name} \"$0\"");
    let mut bash = desk.command("bash");
    output_of(
        bash.args(["-c", &script]).arg(desk.path(path)).current_dir(env!("CARGO_MANIFEST_DIR")),
    );
}

/// Packs the program and a site of one page with one of the scripts, and gives the package's path.
fn pack(desk: &Desk, script: &str) -> String {
    fs::create_dir(desk.path("site")).unwrap();
    fs::write(desk.path("site/index.html"), "<html></html>").unwrap();
    run_function(desk, "stamp_site", "site");
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("packaging").join(script);
    output_of(Command::new(script).arg(desk.path("out")).arg(rig::binary()).arg(desk.path("site")))
}

#[test]
#[ignore = "needs Xvfb, xdotool and jq"]
fn the_archive_has_the_licences_of_what_is_linked_and_its_program_runs() {
    let desk = Desk::new();
    output_of(desk.command("tar").args(["-xf", &pack(&desk, "tar.sh"), "--strip-components=1"]));
    let licences = fs::read_to_string(desk.path("LICENCES.txt")).unwrap();
    for mention in ["Tiny5", "minifb", "SDL_GameControllerDB", "Mozilla Public License", "Rust"] {
        assert!(licences.contains(mention), "{mention}");
    }
    assert!(!licences.contains("tfe "), "only a benchmark links it");
    run_function(&desk, "check_site", "blockparty");
    Game::start(&desk, desk.command(desk.path("blockparty"))).shown().quit();
}

#[test]
#[ignore = "needs Xvfb, xdotool, jq, lintian and desktop-file-validate"]
fn the_debian_package_has_its_parts_and_its_program_runs() {
    let desk = Desk::new();
    let package = pack(&desk, "deb.sh");
    output_of(desk.command("sh").args(["-c", "lintian --fail-on error \"$0\" >&2", &package]));
    output_of(desk.command("dpkg-deb").args(["--extract", &package, "root"]));

    let share = desk.path("root/usr/share");
    for file in [
        "icons/hicolor/128x128/apps/blockparty.png",
        "man/man6/blockparty.6.gz",
        "bash-completion/completions/blockparty",
        "zsh/vendor-completions/_blockparty",
        "fish/vendor_completions.d/blockparty.fish",
        "doc/blockparty/copyright",
        "doc/blockparty/LICENCES.txt.gz",
    ] {
        assert!(fs::metadata(share.join(file)).is_ok_and(|file| file.len() > 200), "{file}");
    }
    let entry = share.join("applications/blockparty.desktop");
    assert_eq!(output_of(desk.command("desktop-file-validate").arg(entry)), "");
    run_function(&desk, "check_site", "root/usr/games/blockparty");
    Game::start(&desk, desk.command(desk.path("root/usr/games/blockparty"))).shown().quit();
}

#[test]
fn every_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    output_of(Command::new(rig::binary()).arg("manual").arg(folder.path().join("man6")));
    for (page, mention) in [
        ("blockparty.6", "BLOCKPARTY_HOME"),
        ("blockparty-tetris.6", r"\-\-mode"),
        ("blockparty-2048-analyze.6", r"\-\-json"),
        ("blockparty-myblock-survey.6", r"\-\-grade"),
    ] {
        let text = fs::read_to_string(folder.path().join("man6").join(page)).expect(page);
        assert!(text.contains(mention), "{page}");
    }
}

#[test]
fn bash_completes_commands_and_flags() {
    let script = output_of(Command::new(rig::binary()).args(["completions", "bash"]));
    for (typed, completed) in
        [("blockparty te", "tetris"), ("blockparty 2048 --wr", "--wrong-move")]
    {
        let ask = format!(
            "COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _blockparty blockparty \"${{COMP_WORDS[-1]}}\" \"${{COMP_WORDS[-2]}}\"; echo $COMPREPLY"
        );
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("{script}\n{ask}")).unwrap();
        assert_eq!(output_of(Command::new("bash").arg(file.path())), completed);
    }
}
