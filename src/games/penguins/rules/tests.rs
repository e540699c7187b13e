use Direction::{East, North, South, West};

use super::board::Board;
use super::*;

const fn at(row: u8, column: u8) -> Cell {
    Cell { row, column }
}

/// The start, but with the penguins on these cells.
fn placed(rules: &Rules, cells: &[Option<Cell>]) -> State {
    let mut state = State::start(rules);
    for (penguin, &cell) in state.penguins.iter_mut().zip(cells) {
        let health = if cell.is_some() { penguin.health } else { 0 };
        *penguin = Penguin { cell, health, stunned: cell.is_none(), ..*penguin };
    }
    state
}

fn throwing(ways: [Direction; SEATS]) -> Turn {
    ways.map(|throw| Choice { throw, ..Choice::idle_turn()[0] })
}

fn healths(state: &State) -> [i8; SEATS] {
    state.penguins.map(|penguin| penguin.health)
}

#[test]
fn a_move_stops_at_the_edge_and_pays_for_the_drift() {
    let rows = |side: u8| {
        let board = Board { side };
        [0, 1, 2, 3, 4, 5].map(|distance| board.slide(board.home(0), North, distance).row)
    };
    assert_eq!(rows(3), [2; 6]);
    assert_eq!(rows(5), [4, 3, 3, 3, 1, 1]);
    assert_eq!(rows(7), [6, 5, 4, 4, 4, 2]);
    assert_eq!(Board { side: 5 }.slide(at(0, 1), East, 5), at(0, 4));
}

#[test]
fn snowshoes_turn_clockwise_past_what_blocks_them() {
    let steps = Direction::ALL.map(|way| Board { side: 3 }.step(at(2, 1), way));
    assert_eq!(steps, [at(2, 2), at(2, 2), at(2, 0), at(2, 0)]);
}

#[test]
fn a_ball_passes_through_penguins_but_not_the_drift() {
    let rules = Rules::of(5, 4, Variant::Original);
    let state = placed(&rules, &[at(2, 0), at(1, 0), at(0, 0), at(2, 4)].map(Some));
    let next = rules.play(&state, &throwing([North, West, West, West])).unwrap();
    assert_eq!((healths(&next), next.points), ([3, 2, 2, 3], [2, 0, 0, 0]));
}

#[test]
fn a_collision_stuns_at_once_and_a_ball_only_afterwards() {
    let rules = Rules::of(3, 4, Variant::Original);
    let mut state = placed(&rules, &[at(0, 0), at(0, 0), at(0, 1), at(0, 2)].map(Some));
    state.penguins[0].health = 1;
    state.penguins[2].health = 1;
    let next = rules.play(&state, &throwing([East, East, West, West])).unwrap();
    assert_eq!((healths(&next), next.points), ([0, 0, 0, 3], [0, 0, 1, 2]));
    assert_eq!(next.penguins.map(|penguin| penguin.cell), [None, None, None, Some(at(0, 2))]);

    let back = rules.play(&next, &Choice::idle_turn()).unwrap();
    assert_eq!(back.penguins[..3], State::start(&rules).penguins[..3]);
}

#[test]
fn the_variants_differ_on_a_blocked_slingshot_and_on_snowshoes_off_the_board() {
    let after = |variant, cells: &[Option<Cell>], card| {
        let rules = Rules::of(3, 2, variant);
        let mut turn = Choice::idle_turn();
        turn[1].card = Some(card);
        rules.play(&placed(&rules, cells), &turn).map(|next| next.penguins[1].cards[card])
    };
    let together = [Some(at(0, 0)); 2];
    let apart = [Some(at(0, 0)), None];
    assert_eq!(after(Variant::Original, &together, Card::Slingshot), Ok(Condition::Armed));
    assert_eq!(after(Variant::Repaired, &together, Card::Slingshot), Ok(Condition::Used));
    assert_eq!(after(Variant::Original, &apart, Card::Snowshoes), Err(IllegalChoice { seat: 1 }));
    assert_eq!(after(Variant::Repaired, &apart, Card::Snowshoes), Ok(Condition::Used));
}

#[test]
fn a_sole_leader_wins_and_a_shared_lead_ties_only_past_the_limit() {
    let rules = Rules::of(3, 4, Variant::Original);
    let status = |points| State { points, ..State::start(&rules) }.status(&rules);
    assert_eq!([[0, 0, 0, 0], [2, 1, 0, 0], [5, 0, 5, 4]].map(status), [Status::Playing; 3]);
    assert_eq!([[3, 2, 2, 0], [5, 5, 0, 6]].map(status), [Status::Won; 2]);
    assert_eq!(status([1, 6, 0, 6]), Status::Tied);
}

#[test]
fn a_slingshot_throws_on_the_next_diagonal_clockwise() {
    let flight = |way| Board { side: 5 }.flight(at(3, 1), way, true).collect::<Vec<_>>();
    assert_eq!([North, East, South].map(flight), [vec![], vec![at(4, 2)], vec![at(4, 0)]]);
}
