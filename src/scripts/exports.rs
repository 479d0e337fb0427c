//! Turns a module into a function that returns its default export.
//!
//! A module runs once, so its variables would carry over from one player's move to another's. A
//! function can be run again for each move, in microseconds.

/// It is on the first line, so that the lines after it keep their numbers.
pub(super) const PREFIX: &str = r#"(globalThis=>function($$game){"use strict";"#;
/// The variable that `export default` is turned into an assignment to.
pub(super) const DEFAULT: &str = "$$game";
const KEYWORD: &str = "export";
const DECLARATIONS: [&str; 7] = ["default", "const", "let", "var", "function", "class", "async"];
const MAX_EXPORTS: usize = 200;

/// The offsets of the `export` keywords. The word may also stand in strings and comments, and only a
/// parser can tell. So each is swapped for a numbered token that is an error in code, and
/// `syntax_error` says which one it meets first.
pub(super) fn find(source: &str, syntax_error: impl Fn(&str) -> Option<String>) -> Vec<usize> {
    let candidates: Vec<_> = (source.match_indices(KEYWORD).map(|(at, _)| at))
        .filter(|at| may_be_keyword(source, *at))
        .collect();
    let mut found = Vec::<usize>::new();
    while found.len() < MAX_EXPORTS {
        let suspects = candidates.iter().filter(|at| found.last() < Some(*at));
        let error = syntax_error(&rewrite(source, &found, suspects.copied())).unwrap_or_default();
        let named = error.split_once("'#export").and_then(|(_, rest)| rest.split('\'').next());
        match named.and_then(|offset| offset.parse().ok()) {
            Some(at) if candidates.contains(&at) && found.last() < Some(&at) => found.push(at),
            _ => break,
        }
    }
    found
}

/// The function's text. `exports` is what [`find`] gave for this source.
pub(super) fn as_function(source: &str, exports: &[usize]) -> String {
    rewrite(source, exports, [].into_iter())
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn may_be_keyword(source: &str, at: usize) -> bool {
    let (before, after) = (&source[..at], &source[at + KEYWORD.len()..]);
    let next = after.trim_start();
    let word = next.split(|c| !is_in_name(c)).next().unwrap_or_default();
    !before.ends_with(|c| is_in_name(c) || matches!(c, '.' | '#' | '\\'))
        && !after.starts_with(is_in_name)
        && (next.starts_with('{') || DECLARATIONS.contains(&word))
}

/// What is taken out is blanked, so that errors keep their lines and columns.
fn rewrite(source: &str, exports: &[usize], suspects: impl Iterator<Item = usize>) -> String {
    let blank = |text: &str| text.replace(|c| c != '\n', " ");
    let (mut text, mut copied, mut default) = (PREFIX.to_owned(), 0, DEFAULT);
    for (at, is_export) in
        exports.iter().map(|at| (*at, true)).chain(suspects.map(|at| (at, false)))
    {
        let (Some(before), Some(after)) =
            (source.get(copied..at), source.get(at + KEYWORD.len()..))
        else {
            continue;
        };
        let next = after.trim_start();
        let list = next.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (swap, rest) = match (next.strip_prefix("default"), list) {
            _ if !is_export => (format!("#export{at}"), after),
            (Some(rest), _) => {
                (format!("{DEFAULT}{}      =", &after[..after.len() - next.len()]), rest)
            }
            (_, Some((names, rest))) => {
                default = names.split(',').find_map(default_name).unwrap_or(default);
                (format!(";{}", blank(&source[at + 1..source.len() - rest.len()])), rest)
            }
            (None, None) => (format!(";{}", blank(&KEYWORD[1..])), after),
        };
        text.extend([before, &swap]);
        copied = source.len() - rest.len();
    }
    text + &source[copied..] + "\nreturn " + default + "})"
}

/// The `game` of `game as default`.
fn default_name(entry: &str) -> Option<&str> {
    match entry.split_whitespace().collect::<Vec<_>>()[..] {
        [.., name, "as", "default"] => Some(name),
        _ => None,
    }
}
