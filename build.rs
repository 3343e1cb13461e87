//! Gives the Windows program its icon and its name. Other systems need nothing built.

use std::env;

const ICON: &str = "assets/icon.ico";

fn main() {
    println!("cargo::rerun-if-changed={ICON}");
    if env::var("CARGO_CFG_TARGET_OS").as_deref() != Ok("windows") {
        return;
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon(ICON).set("ProductName", "Block Party").set("FileDescription", "Block Party");
    // This takes a resource compiler, and a build must need nothing but Rust and a linker.
    if let Err(error) = resource.compile() {
        println!("cargo::warning=the program will have no icon: {error}");
    }
}
