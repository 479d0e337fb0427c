//! The standings as a file that a spreadsheet opens correctly.

use ::csv::{Terminator, WriterBuilder};
use serde_json::json;

use super::reply::Standing;
use crate::service::tournaments::View;

/// Without it, Excel reads the file in the machine's own code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// With their full-width forms, which Excel for East Asia takes too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// The words of a date in English. Their first three letters or more count too.
const DATE_WORDS: &str = "january february march april may june july august september october \
    november december monday tuesday wednesday thursday friday saturday sunday";

pub(super) fn standings(view: View) -> ::csv::Result<Vec<u8>> {
    // A field that holds the comment character is quoted, and some spreadsheets split at semicolons.
    let mut file = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .comment(Some(b';'))
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    let tie_breaks = view.summary.format.system().tie_breaks().map(|name| json!(name));
    let scores = ("points", "won", "drawn", "lost", "byes");
    file.serialize(("rank", "name", scores, tie_breaks, "bot", "withdrawn", "id"))?;
    for own in view.entrants.into_iter().map(Standing::from) {
        let (name, scores) =
            (as_text(&own.name), (own.points, own.won, own.drawn, own.lost, own.byes));
        file.serialize((own.rank, name, scores, own.tie_breaks, own.bot, own.withdrawn, own.id))?;
    }
    file.into_inner().map_err(|error| error.into_error().into())
}

/// Puts an apostrophe before whatever a spreadsheet would not leave as it is.
fn as_text(name: &str) -> String {
    // Where the comma is the decimal sign, spreadsheets start a new cell at each semicolon.
    let guard = |(index, part): (usize, &str)| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS);
        if is_formula || index == 0 && is_value(name) { format!("'{part}") } else { part.into() }
    };
    name.split(';').enumerate().map(guard).collect::<Vec<_>>().join(";")
}

/// Whether it could be shown as something else. A plain whole number, such as a student's, cannot.
fn is_value(name: &str) -> bool {
    if name.parse::<u32>().is_ok_and(|number| number.to_string() == name) {
        return false;
    }
    let name = name.to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_of_date =
        |word: &str| word.len() >= 3 && DATE_WORDS.split(' ').any(|whole| whole.starts_with(word));
    name.starts_with(|c: char| c == '#' || c.is_numeric())
        || ["true", "false"].contains(&&*name)
        || name.contains(char::is_numeric) && words.all(is_of_date)
}
