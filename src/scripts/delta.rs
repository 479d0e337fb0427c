//! A JSON text, stored as its differences from another. They are between texts and not values, since
//! a script can see the order of an object's fields.

use std::borrow::Cow;
use std::time::Instant;

use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use similar::algorithms::{Capture, diff_slices_deadline};
use similar::{Algorithm, DiffOp};

use crate::rules::Json;

/// A shorter text is not worth comparing.
const MIN_COMPARED_BYTES: usize = 200;
/// About what a piece takes to write down.
const PIECE_BYTES: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Delta {
    Whole(Json),
    Pieces(Vec<Piece>),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Piece {
    /// The bytes of the other text from one offset up to another.
    Kept(usize, usize),
    New(String),
}

impl Delta {
    /// It is never much longer than `new`. After the deadline it is less short than it could be.
    pub(super) fn between(old: &str, new: &RawValue, deadline: Instant) -> Self {
        let whole = || Self::Whole(new.to_owned().into());
        if old.len().min(new.get().len()) < MIN_COMPARED_BYTES {
            return whole();
        }
        let pieces = pieces(old, new.get(), deadline);
        let bytes = |piece: &Piece| match piece {
            Piece::Kept(..) => PIECE_BYTES,
            Piece::New(text) => text.len() + text.matches(['"', '\\']).count() + 3,
        };
        let is_shorter = pieces.iter().map(bytes).sum::<usize>() < new.get().len();
        if is_shorter { Self::Pieces(pieces) } else { whole() }
    }

    /// The text, given the one that it was compared with.
    pub(super) fn apply<'d>(&'d self, old: &str) -> serde_json::Result<Cow<'d, str>> {
        let pieces = match self {
            Self::Whole(text) => return Ok(text.get().into()),
            Self::Pieces(pieces) => pieces,
        };
        let texts = pieces.iter().map(|piece| match piece {
            Piece::Kept(from, to) => old.get(*from..*to),
            Piece::New(text) => Some(text.as_str()),
        });
        let text = texts.collect::<Option<String>>();
        Ok(text.ok_or_else(|| Error::custom("a delta does not fit its text"))?.into())
    }
}

fn pieces(old: &str, new: &str, deadline: Instant) -> Vec<Piece> {
    let [old_words, new_words] = [old, new].map(|t| t.split_inclusive(',').collect::<Vec<_>>());
    let mut diff = Capture::new();
    let Ok(()) =
        diff_slices_deadline(Algorithm::Myers, &mut diff, &old_words, &new_words, Some(deadline));
    let ([old_at, new_at], mut pieces) = ([&old_words, &new_words].map(|w| offsets(w)), Vec::new());
    let mut written = 0;
    for op in diff.ops() {
        let &DiffOp::Equal { old_index, new_index, len } = op else { continue };
        let (from, to) = (new_at[new_index], new_at[new_index + len]);
        if to - from > PIECE_BYTES && from >= written {
            pieces.extend((from > written).then(|| Piece::New(new[written..from].into())));
            pieces.push(Piece::Kept(old_at[old_index], old_at[old_index + len]));
            written = to;
        }
    }
    pieces.extend((written < new.len()).then(|| Piece::New(new[written..].into())));
    pieces
}

/// Where each word begins, and where the last one ends.
fn offsets(words: &[&str]) -> Vec<usize> {
    let ends = words.iter().scan(0, |end, word| {
        *end += word.len();
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}
