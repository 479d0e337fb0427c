use gridhall::games::minesweeper::{Face, Minesweeper, Move, Tile};
use gridhall::games::{Game, Phase};

use crate::table::{LOST, OVER, Table, WON};

#[test]
fn a_flagged_cell_can_be_visited_or_flooded() {
    let mut table = Table::drawn_under("classic", "ff#F.");
    table.reveal((0, 0));
    assert_eq!(table.state(Phase::Playing).rows, ["001F1"]);

    let mut table = Table::drawn_under("classic", "#F.");
    table.reveal((1, 0));
    assert_eq!(table.game.outcome(), LOST);
    assert_eq!(table.game.view(OVER).remaining_mines(), 1);
}

#[test]
fn a_win_needs_every_cell_visited_and_every_mine_flagged_in_either_order() {
    let (visit, flag) = (Move::Reveal { x: 2, y: 0 }, Move::Flag { x: 1, y: 0 });
    for [first, second] in [[visit, flag], [flag, visit]] {
        let mut table = Table::drawn_under("classic", ".Q#");
        table.play(first);
        assert_eq!(table.game.outcome(), None);
        table.play(second);
        assert_eq!(table.game.outcome(), WON);
    }
}

#[test]
fn a_flag_placed_before_the_first_visit_counts() {
    let mut table = Table::new(Minesweeper::classic(2, 1, 1).unwrap(), 0);
    assert!(table.game.view(Phase::Playing).is_untouched());
    table.play(Move::Flag { x: 1, y: 0 });
    table.play(Move::Flag { x: 0, y: 0 });
    let view = table.game.view(Phase::Playing);
    assert_eq!((view.is_untouched(), view.remaining_mines()), (false, -1));
    table.reveal((0, 0));
    assert_eq!(table.game.outcome(), WON);
}

#[test]
fn marked_cells_tell_their_mines_only_at_the_end() {
    let game = Table::drawn_under("classic", ".FQf").game;
    let tiles = |phase| game.view(phase).rows().flatten().copied().collect::<Vec<_>>();
    let faces = [Face::Open(1), Face::Flag, Face::Question, Face::Flag];
    assert_eq!(tiles(Phase::Playing), faces.map(|face| Tile { face, mine: None }));
    let mines: Vec<_> = tiles(OVER).iter().map(|tile| tile.mine).collect();
    assert_eq!(mines, [false, true, true, false].map(Some));
}

#[test]
fn sizes_have_the_usual_limits() {
    assert_eq!(Minesweeper::classic(0, 9, 1).unwrap_err().0, "width must be 1 to 200, not 0");
}
