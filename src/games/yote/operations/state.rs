//! Game states as requests and results spell them.

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::{ObjectBuilder, OneOfBuilder, Ref, RefOr, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::switches::{Switches, WireRules};
use crate::games::yote::rules::{Colour, Game, MAX_MOVES, Rules};
use crate::games::yote::text::{PositionString, Record, Records};
use crate::input::{Invalid, StringList, read_all, schemas, string_or_object};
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

    pub(super) fn to_game(&self, rules: Rules) -> Result<Game, Invalid> {
        let reserves = [self.reserve.o.into(), self.reserve.x.into()];
        let game = Game::from_rows(rules, &self.board, self.to_move, reserves)?;
        Ok(game.with_quiet_plies(self.quiet))
    }
}

impl From<PositionString> for Setup {
    fn from(PositionString { rows, to_move, reserves: [o, x], quiet }: PositionString) -> Self {
        Self { board: rows, to_move, reserve: Reserve { o, x }, quiet }
    }
}

/// The `position` of a request: an object, or a position's string.
pub(crate) struct WrittenSetup(Setup);

impl<'de> Deserialize<'de> for WrittenSetup {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let read = |text: &str| PositionString::read_whole(text).map(Setup::from);
        string_or_object(from, "a position's string", read).map(Self)
    }
}

impl PartialSchema for WrittenSetup {
    fn schema() -> RefOr<Schema> {
        let description = "A position's string, such as 6/2O3/2X3/6/6 O 11 11 0.";
        let string = ObjectBuilder::new().schema_type(Type::String).description(Some(description));
        let object = Ref::from_schema_name(Setup::name());
        Schema::from(OneOfBuilder::new().item(object).item(string)).into()
    }
}

impl ToSchema for WrittenSetup {
    fn name() -> std::borrow::Cow<'static, str> {
        "YoteWrittenPosition".into()
    }

    fn schemas(all: &mut Vec<(String, RefOr<Schema>)>) {
        schemas::register::<Setup>(all);
    }
}

/// The game that a request's `rules`, `position` and `moves` lead to.
pub(super) fn replay(
    rules: &Switches,
    position: Option<&WrittenSetup>,
    moves: &[String],
) -> Result<Game, Invalid> {
    start(rules, position, moves)?.replay(moves)
}

/// The game before the `moves`, which are only counted.
pub(super) fn start(
    rules: &Switches,
    position: Option<&WrittenSetup>,
    moves: &[String],
) -> Result<Game, Invalid> {
    let rules = rules.resolve()?;
    let start = match position {
        Some(WrittenSetup(setup)) => setup.to_game(rules).map_err(|fault| fault.at("/position"))?,
        None => Game::new(rules),
    };
    if moves.len() > MAX_MOVES {
        let detail = format!("a request may replay up to {MAX_MOVES} moves; send a position");
        return Err(Invalid::new("out-of-range", detail).at("/moves"));
    }
    Ok(start)
}

/// The listed moves, and whether there are more.
pub(super) fn legal_moves(game: &Game) -> (StringList, bool) {
    let mut listed = StringList::default();
    let truncated = game.list_moves(|legal| listed.push(game.on_board(legal)));
    (listed, truncated)
}

/// At least the length of those as JSON.
pub(super) fn legal_moves_bytes(game: &Game) -> usize {
    const QUOTING: &str = r#""","#;
    let mut bytes = 0;
    game.list_moves(|legal| bytes += game.on_board(legal).most_letters() + QUOTING.len());
    bytes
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

fn record_as_fields(Record { rules, start, moves }: Record) -> Fields {
    let mut fields = Fields::new();
    if let Some(rules) = rules {
        fields.extend(fields_of("rules", &WireRules::from(&rules)));
    }
    if let Some(start) = start {
        fields.extend(fields_of("position", &Setup::from(start)));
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
