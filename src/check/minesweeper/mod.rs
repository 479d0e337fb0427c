//! The minesweeper protocol. What the text's instructions for playing describe is required.
//! Its wish list and its first sketch of the resources are notes.
//!
//! The text promises only "the last game you created", so no required check has two in play.

mod game;
mod notes;
mod player;
mod rules;
mod snapshot;

use super::suite::{Suite, checks};

pub(super) const SUITE: Suite = Suite {
    name: "minesweeper",
    paths: &["/games"],
    recognise: |probe| Box::pin(async move { rules::recognise(&probe).await }),
    checks: checks! {
        Required "minesweeper.create" => rules::create,
            "With no body, a new game has 81 covered cells and 10 mines.";
        Required "minesweeper.custom" => rules::custom,
            "A JSON body chooses the width, the height and the number of mines.";
        Required "minesweeper.axes" => rules::axes,
            "`x` is the row and `y` the column, in cells and in `[x,y]`.";
        Required "minesweeper.hidden" => rules::hidden,
            "During play, a covered cell shows neither a mine nor a count.";
        Required "minesweeper.visit" => rules::visit,
            "Visiting a safe cell shows its `adjacentMines`, and the status becomes `Playing`.";
        Required "minesweeper.counts" => rules::counts,
            "Some layout of the mines agrees with every count shown and every mine hit.";
        Required "minesweeper.flag" => rules::flag,
            "Flagging a cell turns its flag on, and flagging it again turns it off.";
        Required "minesweeper.remaining" => rules::remaining,
            "`remainingMines` follows the flags.";
        Required "minesweeper.lose" => rules::lose,
            "Visiting a mine loses the game.";
        Required "minesweeper.win" => rules::win,
            "With every safe cell visited and every mine flagged, the status is `Won`.";
        Required "minesweeper.after-loss" => rules::after_loss,
            "A lost game cannot be played on.";
        Required "minesweeper.after-win" => rules::after_win,
            "A won game cannot be played on.";
        Required "minesweeper.off-board" => rules::off_board,
            "Visiting or flagging a cell outside the board is refused, and play goes on.";
        Note "minesweeper.flood" => notes::flood,
            "A cell with no adjacent mines opens its neighbours.";
        Note "minesweeper.safe-first" => notes::safe_first,
            "The first visit never hits a mine.";
        Note "minesweeper.win-needs-flags" => notes::win_needs_flags,
            "The game is not won until the mines are flagged.";
        Note "minesweeper.question" => notes::question,
            "Flagging with a `type` of `question` sets a question mark, which is not a flag.";
        Note "minesweeper.read" => notes::read,
            "The game, its board and its cells can each be read.";
        Note "minesweeper.put-visit" => notes::put_visit,
            "PUT visits a cell, as GET does.";
        Note "minesweeper.resume" => notes::resume,
            "A game can be played on after another is created.";
        Note "minesweeper.time" => notes::time,
            "A game gives its `elapsedMs`.";
        Note "minesweeper.unknown-game" => notes::unknown_game,
            "A game that does not exist is 404.";
        Note "minesweeper.bad-sizes" => notes::bad_sizes,
            "A board that cannot exist is refused.";
    },
};
