//! Sequences of moves, and the cancelling of moves within them.

use super::moves::Move;
use super::shape::Shape;

/// The moves that undo `moves`.
pub(crate) fn inverse(moves: &[Move]) -> impl Iterator<Item = Move> + '_ {
    moves.iter().rev().map(|step| step.reversed())
}

/// Adds a move to a sequence, merging it with the parallel moves at the end, which commute: no
/// line goes both ways among them, or the long way round.
pub(crate) fn append(shape: Shape, moves: &mut Vec<Move>, step: Move) {
    let mut repeats = 0;
    let mut start = moves.len();
    while start > 0 && moves[start - 1].axis == step.axis {
        start -= 1;
        if moves[start] == step.reversed() {
            moves.remove(start);
            return;
        }
        repeats += usize::from(moves[start] == step);
    }
    let length = shape.length(step.axis);
    if 2 * (repeats + 1) <= length {
        moves.push(step);
        return;
    }
    let parallel = moves.split_off(start);
    moves.extend(parallel.into_iter().filter(|&other| other != step));
    // Moves that did not come through here may already go right round.
    let net = (repeats + 1) % length;
    if 2 * net <= length {
        moves.extend(std::iter::repeat_n(step, net));
    } else {
        moves.extend(std::iter::repeat_n(step.reversed(), length - net));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tile_loop::rules::{Axis, Board};

    /// The same permutation, without the moves that cancel.
    fn simplified(shape: Shape, moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
        let mut kept = Vec::new();
        moves.into_iter().for_each(|step| append(shape, &mut kept, step));
        kept
    }

    #[test]
    fn simplifying_keeps_the_permutation() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let shape = Shape::new(rng.usize(2..6), rng.usize(2..6)).unwrap();
            let mut pick =
                |_| Move::new(Axis::BOTH[rng.usize(..5) / 4], rng.usize(..2), rng.bool());
            let moves: Vec<Move> = (0..30).map(&mut pick).collect();
            let short = simplified(shape, moves.iter().copied());
            assert!(short.len() <= moves.len());
            assert_eq!(Board::solved(shape).after(&short), Board::solved(shape).after(&moves));
        }
    }

    #[test]
    fn a_move_can_be_added_to_any_number_of_its_own_kind() {
        let right = Move::new(Axis::Row, 0, true);
        for width in 2..6 {
            let shape = Shape::new(3, width).unwrap();
            for before in 0..3 * width {
                let mut moves = vec![right; before];
                append(shape, &mut moves, right);
                let solved = Board::solved(shape);
                assert_eq!(solved.after(&moves), solved.after(&vec![right; before + 1]));
                assert!(2 * moves.len() <= width);
            }
        }
    }

    #[test]
    fn a_line_goes_the_short_way_round() {
        let right = Move::new(Axis::Row, 0, true);
        let other = Move::new(Axis::Row, 1, true);
        let moves = [right, other, right, other.reversed(), right, right];
        assert_eq!(simplified(Shape::new(2, 5).unwrap(), moves), [right.reversed()]);
    }
}
