//! The oracle protocol. Its text names one status, 400, and one exact reply.

mod judge;
mod wrapping;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

use futures_util::{StreamExt, stream};

use self::judge::{Board, Kind, Worth};
use self::wrapping::unwrap;
use super::fault::{BoardCount, Fault, Verdict};
use super::probe::Probe;
use super::reply::Reply;
use super::request::Request;
use super::suite::{Suite, checks};

pub(super) const SUITE: Suite = Suite {
    name: "oracle",
    paths: &["", "/", "/oracle"],
    recognise: |probe| Box::pin(async move { recognise(&probe).await }),
    checks: checks! {
        Required "oracle.example" => example,
            "The example in the text gives exactly its nine characters, as the whole body.";
        Required "oracle.legal-move" => legal_move,
            "Every board on which o can move comes back with one `o` added, whoever began.";
        Required "oracle.never-loses" => never_loses,
            "The move never allows a forced loss when a draw or a win can be forced.";
        Required "oracle.takes-wins" => takes_wins,
            "The move keeps a forced win when there is one.";
        Required "oracle.wrong-turn" => wrong_turn,
            "Every board on which it cannot be o's turn is 400.";
        Required "oracle.finished" => finished,
            "Every board that is full or has a line is 400.";
        Required "oracle.wrong-length" => wrong_length,
            "A board of more or fewer than nine characters is 400.";
        Required "oracle.wrong-characters" => wrong_characters,
            "A board with anything but `x`, `o` and spaces is 400.";
        Note "oracle.fastest" => fastest,
            "The move is the fastest win or the slowest loss.";
        Note "oracle.percent-spaces" => percent_spaces,
            "`%20` is a space, as `+` is.";
        Note "oracle.strict" => strict,
            "An empty or upper-case board is 400.";
    },
};

/// The cell that the server chose on each board, or its fault, so that no board is asked twice.
type Answers = RefCell<HashMap<Board, Verdict<usize>>>;

const EXAMPLE: &str = " xxo  o  ";
const EXAMPLE_ANSWER: &str = "oxxo  o  ";
/// Few enough for the listen queue of the simplest server.
const IN_FLIGHT: usize = 4;
/// About how many boards of each kind `--quick` asks.
const SAMPLE: usize = 150;

fn question(board: &str) -> Request {
    Request::get(format!("?board={}", board.replace(' ', "+"))).repeatable()
}

async fn recognise(probe: &Probe) -> Verdict {
    let reply = probe.send(question(EXAMPLE)).await?;
    let (shown, _) = unwrap(&reply, EXAMPLE);
    let is_board = shown.contains('x') && shown.chars().all(|c| "xo +".contains(c));
    reply.accepts("a playable board")?.ensure(is_board, "a board").map(drop)
}

async fn example(probe: &Probe) -> Verdict {
    let reply = probe.send(question(EXAMPLE)).await?;
    reply.accepts("the example")?;
    let (_, wrapping) = unwrap(&reply, EXAMPLE);
    let cause =
        wrapping.map(|how| format!(", as the whole body and not {how}")).unwrap_or_default();
    reply
        .ensure(reply.text == EXAMPLE_ANSWER, format!("exactly `{EXAMPLE_ANSWER}`{cause}"))
        .map(drop)
}

/// The boards of one kind, or with `--quick` a sample that is the same for every server.
fn boards(probe: &Probe, kind: Kind) -> impl Iterator<Item = Board> + use<> {
    let boards = kind.boards();
    let stride = if probe.endpoint.quick { boards.len().div_ceil(SAMPLE) } else { 1 };
    boards.iter().step_by(stride).copied()
}

/// Tries every case, and reports the first that fails with how many do. A request that gets no
/// reply ends it, since each further one could take the whole timeout.
async fn sweep<T>(
    probe: &Probe,
    cases: impl IntoIterator<Item = T>,
    test: impl AsyncFn(Probe, T) -> Verdict,
) -> Verdict {
    let tests = cases.into_iter().map(|case| test(probe.fork(), case));
    let mut verdicts = stream::iter(tests).buffered(IN_FLIGHT);
    let (mut first, mut count) = (None::<Fault>, BoardCount::default());
    while let Some(verdict) = verdicts.next().await {
        match verdict {
            Ok(()) => {}
            Err(fault) if fault.is_about_a_reply() => {
                count.failed += 1;
                first.get_or_insert(fault);
            }
            Err(fault) => {
                let Some(first) = &mut first else { return Err(fault) };
                first.unanswered = fault.unanswered;
                break;
            }
        }
        count.asked += 1;
    }
    first.map_or(Ok(()), |first| Err(Fault { boards: Some(count), ..first }))
}

/// The cell in which the server put its `o`.
async fn answer(probe: &Probe, board: Board) -> Verdict<usize> {
    let (answers, request) = (probe.cache::<Answers>(), question(&board.to_string()));
    if let Some(known) = answers.borrow().get(&board) {
        probe.recall(request);
        return known.clone();
    }
    let cell = chosen_cell(&probe.send(request).await?, board);
    answers.borrow_mut().insert(board, cell.clone());
    cell
}

fn chosen_cell(reply: &Reply, board: Board) -> Verdict<usize> {
    reply.accepts(&format!("`{board}`, on which o can move"))?;
    // Any wrapping costs `oracle.example`, and should not hide how well the server plays.
    let (shown, _) = unwrap(reply, &board.to_string());
    let cell = board.free().find(|cell| board.with(*cell, 'o').to_string() == shown);
    cell.ok_or_else(|| reply.fault(format!("`{board}` with one `o` added")))
}

/// Demands, on every playable board, a move that is worth at least `floor` of the best one's worth.
async fn plays(probe: &Probe, floor: fn(Worth) -> Option<Worth>) -> Verdict {
    let cases = boards(probe, Kind::Playable)
        .filter_map(|board| Some((board, floor(board.moves().map(|(_, worth)| worth).max()?)?)));
    sweep(probe, cases, async |probe, (board, floor)| {
        let chosen = answer(&probe, board).await?;
        let Some((_, worth)) =
            board.moves().find(|(cell, worth)| *cell == chosen && *worth < floor)
        else {
            return Ok(());
        };
        let after = |cell| format!("`{}`", board.with(cell, 'o'));
        let good = board.moves().filter(|(_, worth)| *worth >= floor).map(|(cell, _)| after(cell));
        let sequel = match worth {
            1.. => "o wins, but later",
            0 => "x can hold a draw",
            ..0 if floor < 0 => "x wins sooner",
            ..0 => "x can force a win",
        };
        let expected = format!("{} for `{board}`", good.collect::<Vec<_>>().join(" or "));
        Err(probe.fault(expected, format!("{}, after which {sequel}", after(chosen))))
    })
    .await
}

async fn legal_move(probe: &Probe) -> Verdict {
    sweep(probe, boards(probe, Kind::Playable), async |probe, board| {
        answer(&probe, board).await.map(drop)
    })
    .await
}

async fn never_loses(probe: &Probe) -> Verdict {
    plays(probe, |best| (best >= 0).then_some(0)).await
}

async fn takes_wins(probe: &Probe) -> Verdict {
    plays(probe, |best| (best > 0).then_some(1)).await
}

async fn fastest(probe: &Probe) -> Verdict {
    plays(probe, Some).await
}

async fn rejects(probe: &Probe, boards: impl IntoIterator<Item: Display>, why: &str) -> Verdict {
    sweep(probe, boards, async |probe, board| {
        let reply = probe.send(question(&board.to_string())).await?;
        reply.has(400, &format!("`{board}`, {why}")).map(drop)
    })
    .await
}

async fn wrong_turn(probe: &Probe) -> Verdict {
    rejects(probe, boards(probe, Kind::WrongTurn), "on which it cannot be o's turn").await
}

async fn finished(probe: &Probe) -> Verdict {
    rejects(probe, boards(probe, Kind::Finished), "on which the game is over").await
}

async fn wrong_length(probe: &Probe) -> Verdict {
    let boards = ["x", "xo  x  o", "xo  x  o x", "xo  x  o  ", "x        o        "];
    rejects(probe, boards, "which is not nine characters long").await
}

async fn wrong_characters(probe: &Probe) -> Verdict {
    let boards = ["x   a    ", "x0  x    ", "xo--x----", "xo  x   1", "abcdefghi"];
    rejects(probe, boards, "which has a character that is not a mark").await
}

async fn percent_spaces(probe: &Probe) -> Verdict {
    let reply = probe.send(question(&EXAMPLE.replace(' ', "%20"))).await?;
    reply.accepts("the example")?;
    reply
        .ensure(unwrap(&reply, EXAMPLE).0 == EXAMPLE_ANSWER, format!("`{EXAMPLE_ANSWER}`"))
        .map(drop)
}

async fn strict(probe: &Probe) -> Verdict {
    rejects(probe, ["", " XXO  O  "], "which is not nine lower-case marks and spaces").await
}
