//! How a state is split: each penguin's spot goes into a key, and its kit and points into a
//! diagram's labels.

use crate::games::penguins::rules::{
    Card, Cards, Cell, Condition, Direction, Penguin, Rules, SEATS, State,
};
use crate::games::penguins::search::formula::Fact;

/// What the other penguins can see of one: its cell, and whether it is stunned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spot(u8);

impl Spot {
    const STUNNED: u8 = 0x80;
    const OFF_BOARD: u8 = 0x7f;
    const ROW: u8 = 9;

    pub fn all(side: u8) -> impl Iterator<Item = Self> {
        let cells = (0..side).flat_map(move |row| (0..side).map(move |at| row * Self::ROW + at));
        cells.chain([Self::OFF_BOARD]).flat_map(|at| [Self(at), Self(at | Self::STUNNED)])
    }

    pub fn of(penguin: Penguin) -> Self {
        let cell = penguin.cell.map_or(Self::OFF_BOARD, |cell| cell.row * Self::ROW + cell.column);
        Self(cell | if penguin.stunned { Self::STUNNED } else { 0 })
    }

    pub fn with(self, Kit { health, cards }: Kit) -> Penguin {
        let at = self.0 & !Self::STUNNED;
        let stunned = self.0 & Self::STUNNED != 0;
        let cell = Cell { row: at / Self::ROW, column: at % Self::ROW };
        let cell = (at != Self::OFF_BOARD).then_some(cell);
        Penguin { cell, facing: Direction::North, health, stunned, cards }
    }
}

/// Every seat's spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Spots(u32);

impl Spots {
    pub fn of(penguins: [Penguin; SEATS]) -> Self {
        Self(u32::from_le_bytes(penguins.map(|penguin| Spot::of(penguin).0)))
    }

    pub fn all(self) -> [Spot; SEATS] {
        self.0.to_le_bytes().map(Spot)
    }

    /// Which of so many shards has these states. It goes by the first seat's cell alone.
    pub fn owner(self, board: usize, shards: usize) -> usize {
        let at = usize::from(self.all()[0].0 & !Spot::STUNNED);
        let row = usize::from(Spot::ROW);
        (at / row * board + at % row) % shards
    }

    pub fn with(self, seat: usize, spot: Spot) -> Self {
        let mut bytes = self.0.to_le_bytes();
        bytes[seat] = spot.0;
        Self(u32::from_le_bytes(bytes))
    }
}

/// A penguin's health and cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Kit {
    pub health: i8,
    pub cards: Cards,
}

impl Kit {
    pub fn of(Penguin { health, cards, .. }: Penguin) -> Self {
        let only_a_slingshot_is_armed =
            !cards.is_armed(Card::Earmuffs) && !cards.is_armed(Card::Snowshoes);
        let most_health = Penguin::FULL_HEALTH + i8::from(cards.earmuffs == Condition::Used);
        assert!(only_a_slingshot_is_armed && health <= most_health, "the rules outgrow the labels");
        Self { health, cards }
    }

    /// Every kit that a penguin can have between two phases. Only a slingshot stays armed past
    /// the walk, and only earmuffs raise health above the full.
    pub fn all() -> impl Iterator<Item = Self> {
        use Condition::{Armed, Held, Used};
        let pairs = [(Held, Held), (Held, Used), (Used, Held), (Used, Used)];
        pairs.into_iter().flat_map(|(earmuffs, snowshoes)| {
            (0..=Penguin::FULL_HEALTH + i8::from(earmuffs == Used)).flat_map(move |health| {
                [Held, Armed, Used].map(|slingshot| Self {
                    health,
                    cards: Cards { earmuffs, snowshoes, slingshot },
                })
            })
        })
    }

    /// Below 60. Health under 0 counts as 0, which no rule tells from it.
    pub fn label(self) -> usize {
        let Cards { earmuffs, snowshoes, slingshot } = self.cards;
        let used = |card| usize::from(card == Condition::Used);
        self.health.max(0) as usize * 12
            + used(earmuffs) * 6
            + used(snowshoes) * 3
            + slingshot as usize
    }

    pub fn of_label(label: usize) -> Self {
        use Condition::{Armed, Held, Used};
        let cards = Cards {
            earmuffs: [Held, Used][label / 6 % 2],
            snowshoes: [Held, Used][label / 3 % 2],
            slingshot: [Held, Armed, Used][label % 3],
        };
        Self { health: (label / 12) as i8, cards }
    }
}

/// The order of the diagram's levels: everyone's points, then everyone's kit. Kits are the
/// densest labels, so they gain most from the last level being a mask.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub penguins: usize,
}

impl Layout {
    pub fn levels(self) -> usize {
        2 * self.penguins
    }

    pub fn points(self, seat: usize) -> usize {
        seat
    }

    pub fn kit(self, seat: usize) -> usize {
        self.penguins + seat
    }

    /// What a label stands for on the level at `depth`.
    pub fn fact(self, depth: usize, label: usize) -> Fact {
        match depth.checked_sub(self.penguins) {
            None => Fact::Points { seat: depth, points: label as u8 },
            Some(seat) => {
                let Kit { health, cards } = Kit::of_label(label);
                Fact::Kit { seat, health, cards }
            }
        }
    }

    /// The state with a label for each level, and the facings of the start.
    pub fn unpack(self, rules: &Rules, spots: Spots, labels: &[usize]) -> State {
        let mut state = State::start(rules);
        for seat in rules.seats() {
            let penguin = spots.all()[seat].with(Kit::of_label(labels[self.kit(seat)]));
            state.penguins[seat] = penguin.turned(state.penguins[seat].facing);
            state.points[seat] = labels[self.points(seat)] as u8;
        }
        state
    }
}
