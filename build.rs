//! Rebuilds when a file is added to a folder that `src/api/site/page.rs` embeds. The compiler
//! tracks only the files that were there at the last build.

fn main() {
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rerun-if-changed=clients/js/src");
}
