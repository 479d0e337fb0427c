//! Names: one form to show, and others to compare.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::json::Invalid;

const MAX_CHARACTERS: usize = 32;

/// A name as its owner wrote it, in any script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name(String);

impl Name {
    pub const ENGINE: &str = "Engine";
    pub const DELETED: &str = "Deleted player";

    pub fn new(typed: &str) -> Result<Self, Invalid> {
        tidy(typed, MAX_CHARACTERS).map(Self)
    }

    /// Whether it will do as a new name. One that an account has already is always good to sign in.
    pub(super) fn check(&self) -> Result<(), Invalid> {
        let shows = |c: char| !is_blank(c) && !is_unseen(c) && !is_combining_mark(c);
        if self.0.chars().any(shows) { Ok(()) } else { Err(bad_length(MAX_CHARACTERS)) }
    }

    pub(super) fn for_guest() -> Self {
        Self(format!("Guest {}", rand::random_range(10_000..100_000)))
    }

    /// Names to try for someone who wishes for this one, which may be too long, or not a name at all.
    pub(super) fn like(wish: &str) -> impl Iterator<Item = Self> {
        let spaced = wish.nfc().map(|c| if c.is_control() { ' ' } else { c });
        let words: String = spaced.filter(|c| !reorders_text(*c)).collect();
        let stem = move |most| words.trim().chars().take(most).collect::<String>();
        let number = |digits: u32| rand::random_range(10_u32.pow(digits - 1)..10_u32.pow(digits));
        let is_fit = |text: &String| Self::new(text).is_ok_and(|name| name.check().is_ok());
        let (whole, short) = (stem(MAX_CHARACTERS), stem(MAX_CHARACTERS - 8));
        let numbered = [2, 4, 7].map(|digits| format!("{short} {}", number(digits)));
        let wished = is_fit(&short).then(|| [whole].into_iter().chain(numbered));
        let others = [5, 7, 9].map(|digits| format!("Player {}", number(digits)));
        wished.into_iter().flatten().chain(others).filter_map(|text| Self::new(&text).ok())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What is the same in names that differ only in case, normal form or unseen characters. It
    /// finds the account that signs in, and is part of the stored format.
    pub(super) fn folded(&self) -> String {
        fold(&self.0)
    }

    /// Names that look alike share one of these, which are skeletons as UTS #39 defines them.
    ///
    /// One is of the name in lower case. The other is of the name as it is shown, since capitals
    /// have look-alikes that their small letters lack: I for l, or a Cyrillic М for M.
    pub(super) fn skeletons(&self) -> BTreeSet<String> {
        let seen = self.0.chars().map(|c| if is_blank(c) { ' ' } else { c });
        let seen: String = seen.filter(|c| !is_unseen(*c)).collect();
        let as_shown: String = skeleton(&seen).collect();
        [seen, as_shown].iter().map(|form| skeleton(&fold(form)).collect()).collect()
    }

    /// Whether it could pass for what replies call a guest, the engine or a deleted player.
    pub(super) fn is_reserved(&self) -> bool {
        let ours = self.skeletons();
        let resembles = |name: String| !Self(name).skeletons().is_disjoint(&ours);
        let taken = [Self::ENGINE, Self::DELETED];
        // In a skeleton, 0 is written as O or o, and 1 as l.
        let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || "Ool".contains(c));
        let is_guest = |form: &String| form.strip_prefix("guest ").is_some_and(is_number);
        taken.iter().any(|name| resembles(name.to_string()) || resembles(name.to_uppercase()))
            || (ours.iter().any(is_guest) && self.0.chars().any(char::is_numeric))
    }
}

/// Any name, of up to so many characters. Spaces are trimmed and runs of them made one, as phone
/// keyboards add them freely.
pub(in crate::service) fn tidy(typed: &str, most: usize) -> Result<String, Invalid> {
    let name: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if let Some(bad) = name.chars().find(|c| c.is_control() || reorders_text(*c)) {
        return Err(Invalid(format!("name cannot hold the character U+{:04X}", u32::from(bad))));
    }
    if name.chars().count() > most || fold(&name).is_empty() {
        return Err(bad_length(most));
    }
    Ok(name)
}

fn bad_length(most: usize) -> Invalid {
    Invalid(format!("name must be 1 to {most} visible characters"))
}

fn fold(name: &str) -> String {
    let seen: String = name.chars().filter(|c| !is_unseen(*c)).nfkd().collect();
    // Unicode's compatibility caseless match folds twice, since each step can undo the other.
    let once: String = caseless::default_case_fold_str(&seen).nfkd().collect();
    let twice: String = caseless::default_case_fold_str(&once).nfkc().collect();
    twice.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// White space, and the symbols and letters that are drawn as nothing but a gap: Braille's empty
/// cell, the object replacement character, Khitan's filler, Egyptian's blanks and music's null note.
fn is_blank(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            '\u{2800}' | '\u{fffc}' | '\u{16fe4}' | '\u{13441}'..='\u{13442}' | '\u{1d159}'
        )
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
