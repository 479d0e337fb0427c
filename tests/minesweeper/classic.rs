use gridhall::internal::games::minesweeper::{Face, Minesweeper, Move, Tile};
use gridhall::{Game, Phase, Seat, Viewer};

use crate::field::during;
use crate::field::{Field, LOST, OVER, WON};

#[test]
fn a_flagged_cell_can_be_visited_or_flooded() {
    let mut field = Field::drawn_under("classic", "ff#F.");
    field.reveal((0, 0));
    assert_eq!(field.state(Phase::Playing).rows, ["001F1"]);

    let mut field = Field::drawn_under("classic", "#F.");
    field.reveal((1, 0));
    assert_eq!(field.game.outcome(), LOST);
    assert_eq!(field.game.view(during(OVER)).remaining_mines(), 1);
}

#[test]
fn a_win_needs_every_cell_visited_and_every_mine_flagged_in_either_order() {
    let (visit, flag) = (Move::Reveal { x: 2, y: 0 }, Move::Flag { x: 1, y: 0 });
    for [first, second] in [[visit, flag], [flag, visit]] {
        let mut field = Field::drawn_under("classic", ".Q#");
        field.play(first);
        assert_eq!(field.game.outcome(), None);
        field.play(second);
        assert_eq!(field.game.outcome(), WON);
    }
}

#[test]
fn a_flag_placed_before_the_first_visit_counts() {
    let mut field = Field::new(Minesweeper::classic(2, 1, 1).unwrap(), 0);
    assert!(field.game.view(Viewer::playing(Seat::FIRST)).is_untouched());
    field.play(Move::Flag { x: 1, y: 0 });
    field.play(Move::Flag { x: 0, y: 0 });
    let view = field.game.view(Viewer::playing(Seat::FIRST));
    assert_eq!((view.is_untouched(), view.remaining_mines()), (false, -1));
    field.reveal((0, 0));
    assert_eq!(field.game.outcome(), WON);
}

#[test]
fn marked_cells_tell_their_mines_only_at_the_end() {
    let game = Field::drawn_under("classic", ".FQf").game;
    let tiles = |phase| game.view(during(phase)).rows().flatten().copied().collect::<Vec<_>>();
    let faces = [Face::Open(1), Face::Flag, Face::Question, Face::Flag];
    assert_eq!(tiles(Phase::Playing), faces.map(|face| Tile { face, mine: None }));
    let mines: Vec<_> = tiles(OVER).iter().map(|tile| tile.mine).collect();
    assert_eq!(mines, [false, true, true, false].map(Some));
}

#[test]
fn sizes_have_the_usual_limits() {
    assert_eq!(Minesweeper::classic(0, 9, 1).unwrap_err().0, "width must be 1 to 200, not 0");
}
