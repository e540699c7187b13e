//! Game states as requests and results spell them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::switches::{Switches, WireRules};
use crate::games::yote::rules::{Colour, Game, Rules};
use crate::games::yote::text::{MAX_MOVES, PositionString, Record, Records};
use crate::input::{Invalid, read_all};
use crate::operation::{Fields, Instance, Readings, fields_of};

/// The stones that each player has yet to drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, rename_all = "UPPERCASE")]
#[schema(as = YoteReserve)]
pub(crate) struct Reserve {
    #[schema(maximum = 64)]
    o: u8,
    #[schema(maximum = 64)]
    x: u8,
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = YotePosition)]
pub(crate) struct Setup {
    /// The rows, top first, of `O`, `X` and `.` for an empty cell.
    board: Vec<String>,
    /// Whose turn it is in the position.
    to_move: Colour,
    reserve: Reserve,
    /// Plies since the position's last drop or capture.
    #[serde(default)]
    quiet: u32,
}

impl Setup {
    pub fn of(game: &Game) -> Self {
        Self {
            board: game.rows(),
            to_move: game.turn(),
            reserve: Reserve { o: game.side(Colour::O).reserve, x: game.side(Colour::X).reserve },
            quiet: game.quiet_plies(),
        }
    }

    fn to_game(&self, rules: Rules) -> Result<Game, Invalid> {
        let reserves = [self.reserve.o.into(), self.reserve.x.into()];
        let game = Game::from_rows(rules, &self.board, self.to_move, reserves)?;
        Ok(game.with_quiet_plies(self.quiet))
    }
}

/// The game that a request's `rules`, `position` and `moves` lead to.
pub(super) fn replay(
    rules: &Switches,
    position: Option<&Setup>,
    moves: &[String],
) -> Result<Game, Invalid> {
    let rules = rules.resolve()?;
    let start = match position {
        Some(setup) => setup.to_game(rules).map_err(|fault| fault.at("/position"))?,
        None => Game::new(rules),
    };
    if moves.len() > MAX_MOVES {
        let detail = format!("a request may replay up to {MAX_MOVES} moves; send a position");
        return Err(Invalid::new("out-of-range", detail).at("/moves"));
    }
    start.replay(moves)
}

/// The same position is one instance, whatever moves led to it.
pub(super) fn instance(game: &Game) -> Instance {
    #[derive(Serialize)]
    struct State {
        rules: WireRules,
        position: Setup,
    }
    Instance::of(&State { rules: game.rules().into(), position: Setup::of(game) })
}

/// A request in text is the record of a game.
pub(super) fn read_text(text: &str) -> Readings<'_> {
    Box::new(read_all::<Records>(text).map(|reading| reading.map(record_as_fields)))
}

fn record_as_fields(Record { start, moves }: Record) -> Fields {
    let mut fields = Fields::new();
    if let Some(PositionString { rows, to_move, reserves: [o, x], quiet }) = start {
        let setup = Setup { board: rows, to_move, reserve: Reserve { o, x }, quiet };
        fields = fields_of("position", &setup);
    }
    fields.insert("moves".into(), moves.into());
    fields
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::yote::testing::random_games;

    /// Stored instances are found by a hash of this text.
    #[test]
    fn an_instance_keeps_its_spelling() {
        let spelling = concat!(
            r#"{"rules":{"height":5,"width":6,"stones":12,"bonus":"required","#,
            r#""bonus_from_reserve":false,"multi_jump":false,"draw_at":3,"quiet_limit":100,"#,
            r#""quiet_result":"draw","blocked":"most_stones"},"#,
            r#""position":{"board":["......","......","..O...","......","......"],"#,
            r#""to_move":"X","reserve":{"O":11,"X":12},"quiet":0}}"#,
        );
        assert_eq!(instance(&"c3".parse().unwrap()).0, spelling);
    }

    #[test]
    fn a_position_reads_back_as_the_same_game() {
        for game in random_games(4, 20) {
            assert_eq!(Setup::of(&game).to_game(*game.rules()), Ok(game));
        }
    }
}
