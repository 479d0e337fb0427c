//! Names: one form to show, and another to compare.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::json::Invalid;

const MAX_CHARACTERS: usize = 32;

/// A name as its owner wrote it, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

/// What is the same in names that differ only in case, normal form or unseen characters.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::service) struct FoldedName(String);

impl Name {
    pub const ENGINE: &str = "Engine";
    pub const DELETED: &str = "Deleted player";

    /// Spaces are trimmed and runs of them made one, as phone keyboards add them freely.
    pub fn new(typed: &str) -> Result<Self, Invalid> {
        let name = Self(typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect());
        if let Some(bad) = name.0.chars().find(|c| c.is_control() || reorders_text(*c)) {
            return Err(Invalid(format!(
                "name cannot hold the character U+{:04X}",
                u32::from(bad)
            )));
        }
        if name.0.chars().count() > MAX_CHARACTERS || name.folded().0.is_empty() {
            return Err(Invalid(format!("name must be 1 to {MAX_CHARACTERS} visible characters")));
        }
        Ok(name)
    }

    pub(super) fn for_guest() -> Self {
        Self(format!("Guest {}", rand::random_range(10_000..100_000)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(in crate::service) fn folded(&self) -> FoldedName {
        let seen: String = self.0.chars().filter(|c| !is_unseen(*c)).nfkd().collect();
        // Unicode's compatibility caseless match folds twice, since each step can undo the other.
        let once: String = caseless::default_case_fold_str(&seen).nfkd().collect();
        let twice: String = caseless::default_case_fold_str(&once).nfkc().collect();
        FoldedName(twice.split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl FoldedName {
    /// Whether it is what replies call a guest, the engine or a deleted player.
    pub(super) fn is_reserved(&self) -> bool {
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        self.0.strip_prefix("guest ").is_some_and(is_number)
            || [Name::ENGINE, Name::DELETED].iter().any(|name| name.eq_ignore_ascii_case(&self.0))
    }

    pub(in crate::service) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Direction overrides, embeddings and isolates, which would spill into the text around a name.
fn reorders_text(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Unicode's default-ignorable characters. Persian, Indic scripts and emoji need some of them, so
/// they are kept in a name, but cannot make it a different one.
fn is_unseen(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}'..='\u{1160}' | '\u{17b4}'..='\u{17b5}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{206f}' | '\u{3164}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}
