//! The deathmatch protocol. Its text names 200 and 400, but gives no rules for sliding,
//! no layout for the grid, and error texts that a server only "may" send.

mod game;
mod notes;
mod rules;

use super::suite::{Suite, checks};

pub(super) const SUITE: Suite = Suite {
    name: "deathmatch",
    paths: &["/tictactoe/server", "/tictactoe/server/", "", "/", "/server"],
    recognise: |probe| Box::pin(async move { rules::recognise(&probe).await }),
    checks: checks! {
        Required "deathmatch.start" => rules::start,
            "`start` gives a game id that no other game has.";
        Required "deathmatch.connect" => rules::connect,
            "`connect` gives each of two players an id of their own.";
        Required "deathmatch.waiting" => rules::waiting,
            "`status` is 0 until both players have connected, and then 1.";
        Required "deathmatch.mode" => rules::mode,
            "`mode` is `tictactoe` when play begins.";
        Required "deathmatch.move" => rules::moves,
            "A legal move answers `true`, and `status` passes to the other player.";
        Required "deathmatch.grid" => rules::grid,
            "`grid` is a JSON array that shows each move.";
        Required "deathmatch.rows" => rules::rows,
            "Either player wins with any row, and `status` says who.";
        Required "deathmatch.columns" => rules::columns,
            "Either player wins with any column, and `status` says who.";
        Required "deathmatch.diagonals" => rules::diagonals,
            "Either player wins with either diagonal, and `status` says who.";
        Required "deathmatch.no-draw" => rules::no_draw,
            "There is no draw: by the time the board is full, `mode` is `slide` or someone has won.";
        Required "deathmatch.full" => rules::full,
            "A third `connect` is 400.";
        Required "deathmatch.not-started" => rules::not_started,
            "A move before both players have connected is 400.";
        Required "deathmatch.turns" => rules::turns,
            "A move out of turn is 400.";
        Required "deathmatch.cell-taken" => rules::cell_taken,
            "Placing a mark on another is 400, and changes nothing.";
        Required "deathmatch.game-over" => rules::game_over,
            "A move after a win is 400, and the winner stays.";
        Required "deathmatch.stranger" => rules::stranger,
            "A move by a player who is not in the game is 400.";
        Required "deathmatch.off-board" => rules::off_board,
            "A position outside the grid is 400, and costs no turn.";
        Required "deathmatch.unknown-game" => rules::unknown_game,
            "A game that does not exist is 400.";
        Required "deathmatch.missing-ids" => rules::missing_ids,
            "A call without its game id or player id is 400.";
        Note "deathmatch.exact-replies" => notes::exact_replies,
            "Replies have no quotes or line break, and the grid is flat, of `X`, `O` and empty strings.";
        Note "deathmatch.slide" => notes::slide,
            "With one cell left, `mode` is `slide` and a move names the piece that goes into it.";
        Note "deathmatch.slide-limits" => notes::slide_limits,
            "Only the mover's own piece slides, one step along a row, a column or a long diagonal.";
        Note "deathmatch.board-size" => notes::board_size,
            "With `boardsize=4` the grid has 16 cells, and a win takes four in a line.";
        Note "deathmatch.form-body" => notes::form_body,
            "Parameters may come in a form body.";
        Note "deathmatch.race-connect" => notes::race_connect,
            "Of simultaneous calls to `connect`, exactly two succeed.";
        Note "deathmatch.race-move" => notes::race_move,
            "Of simultaneous moves on one turn, exactly one succeeds.";
        Note "deathmatch.error-texts" => notes::error_texts,
            "Each error has the message that the text lists for it.";
    },
};
