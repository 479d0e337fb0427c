use std::collections::HashMap;

use crate::support::App;

type Board = [u8; 9];

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn has_line(board: Board, mark: u8) -> bool {
    LINES.iter().any(|line| line.iter().all(|cell| board[*cell] == mark))
}

fn successors(board: Board, mark: u8) -> impl Iterator<Item = Board> {
    (0..9).filter(move |cell| board[*cell] == b' ').map(move |cell| {
        let mut next = board;
        next[cell] = mark;
        next
    })
}

/// Plain minimax, from o's side. Each move before the end takes a point off a win or a loss.
fn minimax(board: Board, mover: u8, known: &mut HashMap<(Board, u8), i32>) -> i32 {
    if let Some(value) = known.get(&(board, mover)) {
        return *value;
    }
    let value = if has_line(board, b'o') {
        100
    } else if has_line(board, b'x') {
        -100
    } else {
        let other = if mover == b'o' { b'x' } else { b'o' };
        let values = successors(board, mover).map(|next| minimax(next, other, known));
        let best = if mover == b'o' { values.max() } else { values.min() }.unwrap_or(0);
        best - best.signum()
    };
    known.insert((board, mover), value);
    value
}

#[tokio::test]
async fn the_oracle_is_right_on_every_board() {
    let app = App::new().await;
    let (mut known, mut playable) = (HashMap::new(), 0);
    for number in 0..19_683 {
        let board: Board =
            std::array::from_fn(|cell| b" xo"[number / 3_usize.pow(cell as u32) % 3]);
        let text = str::from_utf8(&board).unwrap();
        let reply = app.get(&format!("/?board={}", text.replace(' ', "+"))).await;
        let [xs, os] = ['x', 'o'].map(|mark| text.matches(mark).count());
        if has_line(board, b'x')
            || has_line(board, b'o')
            || xs + os == 9
            || !(xs == os || xs == os + 1)
        {
            assert_eq!(reply.status, 400, "{text:?}");
            continue;
        }
        playable += 1;
        let best =
            successors(board, b'o').min_by_key(|next| -minimax(*next, b'x', &mut known)).unwrap();
        assert_eq!(reply.has(200).text.as_bytes(), best, "{text:?}");
    }
    assert_eq!(playable, 4_520);
}

#[tokio::test]
async fn the_published_example_works_on_both_paths_with_either_kind_of_space() {
    let app = App::new().await;
    for path in
        ["/?board=+xxo++o++", "/oracle?board=+xxo++o++", "/?other=1&board=%20xxo%20%20o%20%20"]
    {
        let reply = app.get(path).await.has(200);
        assert_eq!(reply.text, "oxxo  o  ");
        assert!(reply.header("content-type").starts_with("text/plain"));
    }
    assert!(app.get("/").await.has(200).header("content-type").starts_with("text/html"));
}

#[tokio::test]
async fn a_bad_board_gets_one_line_that_names_the_cause() {
    let app = App::new().await;
    for (path, cause) in [
        ("/oracle", "the parameter board is missing"),
        ("/?board=", "a board has 9 characters, not 0"),
        ("/?board=xo++", "a board has 9 characters, not 4"),
        ("/?board=++++++++++++++++", "a board has 9 characters, not 16"),
        ("/?board=X++++++++", "a board holds only x, o and spaces, not 'X'"),
        ("/?board=%0A++++++++", r"a board holds only x, o and spaces, not '\n'"),
        ("/?board=%FF++++++++", "the parameters are not UTF-8"),
        ("/?board=xxxoo++++", "the game is over"),
        ("/?board=o++++++++", "it cannot be o's turn with 0 x and 1 o on the board"),
    ] {
        assert_eq!(app.get(path).await.has(400).text, cause);
    }
}
