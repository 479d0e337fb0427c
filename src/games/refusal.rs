//! Everything that the rules can say no to.

/// Why a request is against the rules. A refusal never changes a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("you are not a player of this game")]
    NotAPlayer,
    #[error("this game has no free seat")]
    GameFull,
    #[error("this game is still waiting for a player")]
    NotStarted,
    #[error("this game is over")]
    GameOver,
    #[error("this game is paused; resume it first")]
    Paused,
    #[error("only a solo game can be paused")]
    CannotPause,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("that cell is off the board: x must be below {width} and y below {height}")]
    OffBoard { width: usize, height: usize },
    #[error("that cell is taken")]
    CellTaken,
    #[error("the board takes a move of type `{expected}` now")]
    WrongMode { expected: &'static str },
    #[error("that cell does not hold a piece of yours")]
    NotYourPiece,
    #[error("that piece is not one step from the empty cell along a row, column or long diagonal")]
    NotAdjacent,
}
