//! The noughts protocol. Its text names no status, so any 2xx accepts and any 4xx refuses.

mod game;
mod notes;
mod races;
mod rules;

use super::suite::{Suite, checks};

pub(super) const SUITE: Suite = Suite {
    name: "noughts",
    paths: &["/game"],
    recognise: |probe| Box::pin(async move { game::Game::new(&probe).await.map(drop) }),
    checks: checks! {
        Required "noughts.create" => rules::create,
            "Creating a game gives a `gameId` that no other game has.";
        Required "noughts.new-game" => rules::new_game,
            "A new game has no winner and is not over.";
        Required "noughts.move" => rules::any_opening,
            "Player 1 may open on any of the nine cells.";
        Required "noughts.rows" => rules::rows,
            "Either player wins with any row.";
        Required "noughts.columns" => rules::columns,
            "Either player wins with any column.";
        Required "noughts.diagonals" => rules::diagonals,
            "Either player wins with either diagonal.";
        Required "noughts.no-false-win" => rules::no_false_win,
            "Three marks that are not in a line do not win.";
        Required "noughts.ninth-move-win" => rules::ninth_move_win,
            "A line made with the last free cell is a win, not a draw.";
        Required "noughts.draw" => rules::draw,
            "A full board with no line is over and has no winner.";
        Required "noughts.many-opponents" => rules::many_opponents,
            "A player may have games against several opponents, and each game is its own.";
        Required "noughts.play-again" => rules::play_again,
            "A pair may start a new game after a win or a draw.";
        Required "noughts.one-game-a-pair" => rules::one_game_a_pair,
            "A pair with an unfinished game cannot start another.";
        Required "noughts.pair-reversed" => rules::pair_reversed,
            "A pair with an unfinished game cannot start another by swapping places.";
        Required "noughts.first-turn" => rules::first_turn,
            "Player 2 cannot move first.";
        Required "noughts.turns" => rules::turns,
            "Neither player can move twice running.";
        Required "noughts.cell-taken" => rules::cell_taken,
            "A marked cell cannot be marked again, and trying costs no turn.";
        Required "noughts.game-over" => rules::game_over,
            "No move is taken after a win, and the winner stays.";
        Required "noughts.stranger" => rules::stranger,
            "Only a game's two players can move in it.";
        Required "noughts.off-board" => rules::off_board,
            "A move outside the grid is refused, and costs no turn.";
        Required "noughts.parallel-games" => races::parallel_games,
            "Games played at the same time against one player all come out right.";
        Required "noughts.race-create" => races::create,
            "Of simultaneous requests to create a game for one pair, exactly one succeeds.";
        Required "noughts.race-move" => races::one_turn,
            "Of simultaneous moves by the player whose turn it is, exactly one succeeds.";
        Required "noughts.race-cell" => races::one_cell,
            "Of simultaneous moves by both players on one cell, exactly one succeeds.";
        Note "noughts.leaderboard" => notes::leaderboard,
            "`GET /game/leaderboard` lists at most ten players and scores, best first.";
        Note "noughts.scores" => notes::scores,
            "On the leaderboard a win is worth one point, and a draw or a loss none.";
        Note "noughts.exact-replies" => notes::exact_replies,
            "Create, move and read answer 200, 202 and 200, with only the fields in the text.";
        Note "noughts.opaque-ids" => notes::opaque_ids,
            "Player ids are any text, and two pairs never count as one.";
        Note "noughts.unknown-game" => notes::unknown_game,
            "A game that does not exist is 404.";
        Note "noughts.self-play" => notes::self_play,
            "A game needs two different players.";
        Note "noughts.malformed" => notes::malformed,
            "A request with a part missing or unreadable gets a 4xx.";
    },
};
