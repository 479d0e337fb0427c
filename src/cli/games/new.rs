//! `gridhall games new`.

use std::fs::{File, create_dir_all};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::{Failure, print};
use crate::rules::{Games, Kind};

const TEMPLATE: &str = include_str!("template.js");

#[derive(clap::Args)]
pub(in crate::cli) struct Options {
    /// The game's name, after any folder: `games/hex` writes games/hex.js
    name: PathBuf,
}

pub(super) fn run(Options { name: given }: &Options, games: &Games) -> Result<ExitCode, Failure> {
    let name = given.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim().trim_end_matches(".js");
    let kind = name.split_whitespace().collect::<Vec<_>>().join("-").to_lowercase();
    Kind::check_id(&kind)
        .and_then(|()| games.check_free(&kind))
        .map_err(Failure::to(format_args!("name a game {name:?}")))?;
    let mut letters = name.chars().map(|c| if matches!(c, '-' | '_') { ' ' } else { c });
    let title: String =
        letters.next().map(|c| c.to_ascii_uppercase()).into_iter().chain(letters).collect();
    let text = (TEMPLATE.replace(r#""KIND""#, &json!(kind).to_string()))
        .replace(r#""NAME""#, &json!(title).to_string());

    let folder = given.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let path = given.with_file_name(format!("{kind}.js"));
    create_dir_all(folder)
        .and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
        .map_err(Failure::to(format_args!("write {}", path.display())))?;
    let (path, folder) = (path.display(), folder.display());
    print(&format!(
        "wrote {path}\ntest it with:  gridhall games check {path}\nplay it with:  gridhall serve --games {folder}\n"
    ));
    Ok(ExitCode::SUCCESS)
}
