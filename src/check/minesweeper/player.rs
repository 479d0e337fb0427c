//! Playing without seeing the mines: for a safe visit, for a loss, and for a win.

use super::game::{Game, Visit, creation};
use super::snapshot::{Cell, Place, Snapshot, Status};
use crate::check::fault::Verdict;
use crate::check::probe::Probe;

/// On a sound server each aim comes off in more than half of all games, so the chance
/// that it never does is below one in 10¹².
const TRIES: usize = 40;
const SIDE: i32 = 5;
const CELLS: usize = (SIDE * SIDE) as usize;
const FEW_MINES: usize = 3;
const MANY_MINES: usize = 8;

/// Plays new games until one gives what is wanted.
async fn until<T>(
    probe: &Probe,
    wanted: &str,
    attempt: impl AsyncFn(&Probe) -> Verdict<Option<T>>,
) -> Verdict<T> {
    let mut latest = probe.fork();
    for _ in 0..TRIES {
        latest = probe.fork();
        if let Some(found) = attempt(&latest).await? {
            return Ok(found);
        }
    }
    Err(latest.fault(wanted, format!("none in {TRIES} games")))
}

async fn square(probe: &Probe, mines: usize) -> Verdict<(Game, Snapshot)> {
    let (game, snapshot) = Game::new(probe, creation(SIDE, SIDE, mines as i32)).await?;
    let whole = snapshot.cells.iter().len() == CELLS && snapshot.cells.covered().count() == CELLS;
    snapshot.ensure(whole, format!("{CELLS} covered cells"))?;
    Ok((game, snapshot))
}

pub(super) async fn crowded(probe: &Probe) -> Verdict<(Game, Snapshot)> {
    square(probe, MANY_MINES).await
}

/// A game that is still in play after one visit.
pub(super) async fn begin(probe: &Probe) -> Verdict<(Game, Snapshot)> {
    until(probe, "a safe visit", async |probe| {
        let (game, snapshot) = crowded(probe).await?;
        Ok(match game.visit(snapshot.cells.first).await? {
            Visit::Safe(snapshot) if !snapshot.is_over() => Some((game, snapshot)),
            _ => None,
        })
    })
    .await
}

pub(super) struct Loss {
    pub game: Game,
    pub snapshot: Option<Snapshot>,
    /// Every cell, with one that was never visited first.
    pub places: Vec<Place>,
}

/// Visits cell after cell. The first must be safe, or a server that refuses every visit
/// would seem to be full of mines.
pub(super) async fn lose(probe: &Probe) -> Verdict<Loss> {
    until(probe, "a safe visit and then a mine", async |probe| {
        let (game, mut snapshot) = crowded(probe).await?;
        for visits in 0..CELLS {
            let covered: Vec<_> = snapshot.cells.covered().collect();
            let expected = format!("a loss, since {MANY_MINES} cells hold mines");
            snapshot.ensure(covered.len() >= MANY_MINES, expected)?;
            let &[next, .., untouched] = covered.as_slice() else { break };
            match game.visit(next).await? {
                Visit::Safe(after) if !after.is_over() => snapshot = after,
                Visit::Mine(end) if visits > 0 => {
                    let places = snapshot.cells.starting_with(untouched);
                    return Ok(Some(Loss { game, snapshot: end, places }));
                }
                _ => break,
            }
        }
        Ok(None)
    })
    .await
}

/// A game with every safe cell visited, and no flags. `inspect` sees it after each visit.
pub(super) async fn clear(
    probe: &Probe,
    inspect: fn(&Snapshot) -> Verdict,
) -> Verdict<(Game, Snapshot)> {
    until(probe, "a board cleared by the safest visits", async |probe| {
        let (game, mut snapshot) = square(probe, FEW_MINES).await?;
        let mut layouts = Layouts::new(&snapshot);
        for _ in 0..CELLS {
            let Some((place, may_be_mine)) = layouts.safest(&snapshot) else { break };
            snapshot = match game.visit(place).await? {
                Visit::Safe(after) => after,
                Visit::Mine(_) if may_be_mine => break,
                Visit::Mine(_) => {
                    let got = format!("a mine at {place}, after {}", snapshot.picture());
                    return Err(probe.fault(format!("{place} to be safe, as the counts show"), got));
                }
            };
            let covered = snapshot.cells.covered().count();
            if snapshot.status == Status::Won {
                snapshot.ensure(covered <= FEW_MINES, "no win while safe cells are covered")?;
                return Ok(Some((game, snapshot)));
            }
            layouts.narrow(&snapshot);
            let expected = format!("counts that fit some layout of {FEW_MINES} mines");
            snapshot.ensure(!layouts.possible.is_empty(), expected)?;
            inspect(&snapshot)?;
            if covered == FEW_MINES {
                return Ok(Some((game, snapshot)));
            }
        }
        Ok(None)
    })
    .await
}

/// A won game, and a cell on which to try playing on: a mine, if one is still covered.
pub(super) async fn win(probe: &Probe) -> Verdict<(Game, Snapshot, Place)> {
    let (game, mut snapshot) = clear(probe, |_| Ok(())).await?;
    let mines: Vec<_> = snapshot.cells.covered().collect();
    for mine in &mines {
        if snapshot.status != Status::Won {
            snapshot = game.flag(*mine).await?;
        }
    }
    snapshot.ensure(snapshot.status == Status::Won, "the status `Won`")?;
    let place = mines.first().copied().unwrap_or(snapshot.cells.first);
    Ok((game, snapshot, place))
}

/// Every way to lay the few mines that agrees with what has been seen.
struct Layouts {
    possible: Vec<[Place; FEW_MINES]>,
}

impl Layouts {
    fn new(snapshot: &Snapshot) -> Self {
        let places: Vec<_> = snapshot.cells.covered().collect();
        let mut possible = Vec::new();
        for (i, a) in places.iter().enumerate() {
            for (j, b) in places[..i].iter().enumerate() {
                possible.extend(places[..j].iter().map(|c| [*a, *b, *c]));
            }
        }
        Self { possible }
    }

    fn narrow(&mut self, snapshot: &Snapshot) {
        for (place, cell) in snapshot.cells.iter() {
            if let Cell::Open { count } = cell {
                self.possible.retain(|mines| {
                    let around = mines.iter().filter(|mine| mine.touches(place)).count();
                    around as u64 == count && !mines.contains(&place)
                });
            }
        }
    }

    /// The covered cell that is a mine in the fewest layouts, and whether it is one in any.
    fn safest(&self, snapshot: &Snapshot) -> Option<(Place, bool)> {
        let risk = |place| self.possible.iter().filter(|mines| mines.contains(&place)).count();
        let (risk, place) = snapshot.cells.covered().map(|place| (risk(place), place)).min()?;
        Some((place, risk > 0))
    }
}
