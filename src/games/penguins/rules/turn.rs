//! A turn: phases that each change one penguin, and the little that passes between penguins.

use fastrand::Rng;

use super::board::{Cell, Direction, SEATS};
use super::choice::{Choice, Turn, Walk};
use super::penguin::{Card, Penguin};
use super::settings::{Rules, Variant};
use super::state::State;

/// The penguin in this seat chose held snowshoes while off the board, in the original game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IllegalChoice {
    pub seat: usize,
}

/// All that the others can do to a penguin in a turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blows {
    /// The others on its cell.
    crowd: u8,
    /// The balls that hit it.
    hits: u8,
}

/// The phases of a turn. The provided methods are the game: this is a trait so that tests can
/// break a phase and see the checker notice.
pub(crate) trait Rulebook: Send + Sync {
    fn rules(&self) -> &Rules;

    /// Cards, the move and snowshoes. `None` if the choice is not legal.
    fn walk(&self, mut penguin: Penguin, walk: Walk) -> Option<Penguin> {
        let Rules { board, variant, .. } = *self.rules();
        if let Some(card) = walk.card {
            penguin.cards.arm(card);
        }
        if penguin.cards.spend(Card::Earmuffs) {
            penguin.health = penguin.health.saturating_add(1);
        }
        if !penguin.stunned {
            penguin.cell = penguin.cell.map(|at| board.slide(at, penguin.facing, walk.distance));
        }
        if penguin.cards.spend(Card::Snowshoes) {
            if penguin.cell.is_none() && variant == Variant::Original {
                return None;
            }
            penguin.cell = penguin.cell.map(|at| board.step(at, walk.step));
        }
        Some(penguin)
    }

    /// `crowd` is the number of others on its cell.
    fn collide(&self, penguin: Penguin, crowd: u8) -> Penguin {
        let hurt = penguin.hurt(crowd);
        Penguin { stunned: hurt.stunned || hurt.health <= 0, ..hurt }
    }

    /// What throwing, or not being able to, does to the thrower.
    fn release(&self, mut penguin: Penguin, crowd: u8) -> Penguin {
        if penguin.can_throw(crowd) || self.rules().variant == Variant::Repaired {
            penguin.cards.spend(Card::Slingshot);
        }
        penguin
    }

    fn clean_up(&self, penguin: Penguin, seat: usize) -> Penguin {
        if penguin.cell.is_none() {
            let home = Some(self.rules().board.home(seat));
            Penguin { cell: home, health: Penguin::FULL_HEALTH, stunned: false, ..penguin }
        } else if penguin.health <= 0 {
            Penguin { cell: None, stunned: true, ..penguin }
        } else {
            penguin
        }
    }

    /// All of a turn that follows a penguin's walk.
    fn suffer(&self, walked: Penguin, seat: usize, Blows { crowd, hits }: Blows) -> Penguin {
        let collided = self.collide(walked, crowd);
        self.clean_up(self.release(collided, crowd).hurt(hits), seat)
    }

    /// Every way that the turn could end for a penguin that has walked, whatever the others do.
    fn fates(&self, walked: Penguin, seat: usize) -> Vec<Penguin> {
        let others = self.rules().penguins as u8 - 1;
        let most = |exposed: bool| if exposed { others } else { 0 };
        let mut fates = Vec::new();
        for crowd in 0..=most(walked.cell.is_some()) {
            for hits in 0..=most(self.collide(walked, crowd).can_be_hit()) {
                fates.push(self.suffer(walked, seat, Blows { crowd, hits }));
            }
        }
        fates
    }

    fn walk_all(&self, state: &State, turn: &Turn) -> Result<[Penguin; SEATS], IllegalChoice> {
        let mut penguins = state.penguins;
        for seat in self.rules().seats() {
            let walked = self.walk(penguins[seat], turn[seat].walk());
            penguins[seat] = walked.ok_or(IllegalChoice { seat })?;
        }
        Ok(penguins)
    }

    /// The penguins as the throws find them.
    fn melee(&self, walked: [Penguin; SEATS]) -> Melee {
        let mut melee = Melee { rules: *self.rules(), penguins: walked };
        for seat in self.rules().seats() {
            melee.penguins[seat] = self.collide(walked[seat], melee.crowd(seat));
        }
        melee
    }

    fn play(&self, state: &State, turn: &Turn) -> Result<State, IllegalChoice> {
        let walked = self.walk_all(state, turn)?;
        let melee = self.melee(walked);
        let mut next = *state;
        let mut hits = [0; SEATS];
        for thrower in self.rules().seats() {
            for target in melee.targets(thrower, turn[thrower].throw) {
                hits[target] += 1;
                next.points[thrower] += 1;
            }
        }
        for seat in self.rules().seats() {
            let blows = Blows { crowd: melee.crowd(seat), hits: hits[seat] };
            next.penguins[seat] = self.suffer(walked[seat], seat, blows).turned(turn[seat].face);
        }
        Ok(next)
    }

    /// The state after each turn, or `None` if a choice is illegal or the game ends too soon.
    fn replay(&self, turns: &[Turn]) -> Option<Vec<State>> {
        let mut state = State::start(self.rules());
        let mut states = Vec::with_capacity(turns.len());
        for turn in turns {
            if !state.is_playing(self.rules()) {
                return None;
            }
            state = self.play(&state, turn).ok()?;
            states.push(state);
        }
        Some(states)
    }

    /// Random legal turns, up to `length` or the game's end, and the last state.
    fn random_game(&self, length: usize, rng: &mut Rng) -> (Vec<Turn>, State) {
        let mut turns = Vec::new();
        let mut state = State::start(self.rules());
        while turns.len() < length && state.is_playing(self.rules()) {
            let turn = std::array::from_fn(|_| Choice::random(rng));
            if let Ok(next) = self.play(&state, &turn) {
                turns.push(turn);
                state = next;
            }
        }
        (turns, state)
    }
}

impl Rulebook for Rules {
    fn rules(&self) -> &Rules {
        self
    }
}

/// The penguins once they have all moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Melee {
    pub rules: Rules,
    pub penguins: [Penguin; SEATS],
}

impl Melee {
    /// The number of others on this penguin's cell.
    pub fn crowd(&self, seat: usize) -> u8 {
        self.penguins[seat].cell.map_or(0, |cell| self.seats_on(cell).count() as u8 - 1)
    }

    /// The cells that this penguin's ball passes: none if it cannot throw.
    pub fn flight(&self, seat: usize, towards: Direction) -> impl Iterator<Item = Cell> {
        let thrower = self.penguins[seat];
        let slung = thrower.cards.is_armed(Card::Slingshot);
        let from = thrower.cell.filter(|_| thrower.can_throw(self.crowd(seat)));
        from.into_iter().flat_map(move |from| self.rules.board.flight(from, towards, slung))
    }

    /// The seats of those whom the ball hits.
    pub fn targets(&self, seat: usize, towards: Direction) -> impl Iterator<Item = usize> {
        let passed = self.flight(seat, towards).flat_map(|cell| self.seats_on(cell));
        passed.filter(|&target| self.penguins[target].can_be_hit())
    }

    /// For each seat, whether the ball hits it.
    pub fn hits(&self, seat: usize, towards: Direction) -> [bool; SEATS] {
        let mut hits = [false; SEATS];
        self.targets(seat, towards).for_each(|target| hits[target] = true);
        hits
    }

    fn seats_on(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.rules.seats().filter(move |&seat| self.penguins[seat].cell == Some(cell))
    }
}
