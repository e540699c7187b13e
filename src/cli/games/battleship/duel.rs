//! A game between the player and the engine.

use anyhow::Result;

use super::engine::Engine;
use super::terminal::{Reply, Table};
use crate::games::battleship::{
    self, Cell, Culprit, Game, History, RawShot, Rules, Ship, Shot, ShotResult,
};
use crate::input::counted;
use crate::input::text::quoted;

const HELP: &str = "\
Type a cell to strike it, such as B7, or: hint, odds, undo, help, quit.
Your fleet has been placed for you. Before your first shot, shuffle places it anew, and place sets
each ship's top left cell yourself, longest first: place A1 across, C3 down, and so on.
On the boards, # is your ship, o a miss, x a hit and s a sunk ship.";

/// The two fleets, and the shots at each.
#[derive(Clone)]
struct Seas<'a> {
    engines: Game<'a>,
    players: Game<'a>,
}

pub(super) struct Duel<'a> {
    rules: &'a Rules,
    engine: Engine,
    hit_earns_a_shot: bool,
    seas: Seas<'a>,
    before_each_shot: Vec<Seas<'a>>,
}

impl<'a> Duel<'a> {
    pub fn new(rules: &'a Rules, mut engine: Engine, hit_earns_a_shot: bool) -> Result<Self> {
        let engines = Game::new(rules, engine.hide(rules)?);
        let players = Game::new(rules, engine.hide(rules)?);
        let seas = Seas { engines, players };
        Ok(Self { rules, engine, hit_earns_a_shot, seas, before_each_shot: Vec::new() })
    }

    /// What the attacker of a fleet has heard. The engine sees no more of the player's than this.
    fn heard_at(&self, sea: &Game) -> History {
        History::from_shots(self.rules.clone(), &sea.shots).expect("a referee gave the results")
    }

    fn shoot(&mut self, typed: &str) -> Reply {
        let Some(place) = battleship::read_typed_cell(typed, self.engine.spelling.letters) else {
            let last = Cell::at(self.rules.height() - 1, self.rules.width() - 1);
            return Reply::Remark(format!(
                "{} is not a cell. Type a letter and then a number, from A1 to {}, or help.",
                quoted(typed),
                self.engine.spelling.name(last)
            ));
        };
        let before = self.seas.clone();
        let shot = RawShot { place, result: None, length: None };
        if let Err(violation) = self.seas.engines.play(shot, Culprit::Shot(0)) {
            return Reply::Remark(format!("{violation}."));
        }
        self.before_each_shot.push(before);

        let mut news = vec![format!("You strike {}.", self.last_shot_at(&self.seas.engines))];
        if !self.keeps_the_turn(&self.seas.engines) {
            self.answer(&mut news);
        }
        Reply::Changed(news)
    }

    fn answer(&mut self, news: &mut Vec<String>) {
        while !self.is_over() {
            let choice = self.engine.choose(&self.heard_at(&self.seas.players));
            self.seas.players.strike(choice.expect("the player's fleet fits").cell());
            news.push(format!("The engine strikes {}.", self.last_shot_at(&self.seas.players)));
            if !self.keeps_the_turn(&self.seas.players) {
                break;
            }
        }
    }

    fn keeps_the_turn(&self, sea: &Game) -> bool {
        self.hit_earns_a_shot && last_shot(sea).result() != Some(ShotResult::Miss)
    }

    fn last_shot_at(&self, sea: &Game) -> RawShot {
        RawShot::written(last_shot(sea), self.engine.spelling.notation())
    }

    fn undo(&mut self) -> Reply {
        let Some(earlier) = self.before_each_shot.pop() else {
            return Reply::Remark("There is no shot to take back.".into());
        };
        let cell = self.engine.spelling.name(last_shot(&self.seas.engines).cell());
        self.seas = earlier;
        Reply::Changed(vec![format!("{cell} is taken back, with any answer to it.")])
    }

    fn move_fleet(&mut self, ships: Result<Vec<Ship>>) -> Reply {
        match ships {
            Ok(ships) => {
                self.seas.players = Game::new(self.rules, ships);
                Reply::Changed(vec!["Your fleet has moved.".into()])
            }
            Err(error) => Reply::Remark(format!("Your fleet stays where it is: {error:#}.")),
        }
    }

    fn outcome(&self) -> Option<String> {
        let Seas { engines, players } = &self.seas;
        let (winner, sea) = [("You win", engines), ("The engine wins", players)]
            .into_iter()
            .find(|(_, sea)| sea.is_over())?;
        let shots = counted(sea.shots.len(), "shot");
        Some(format!("{winner}, in {shots}. Type undo or quit."))
    }
}

fn last_shot(sea: &Game) -> Shot {
    *sea.shots.last().expect("a shot has just been made")
}

impl Table for Duel<'_> {
    fn help(&self) -> String {
        HELP.into()
    }

    fn show(&self) -> String {
        let draw = |title: &str, sea: &Game, shows_ships: bool| {
            let snapshot = sea.snapshot();
            let is_shown = |cell| shows_ships && (sea.ship_cells - sea.struck).contains(cell);
            let mark =
                |cell| if is_shown(cell) { '#' } else { battleship::mark_at(&snapshot, cell) };
            let rows: Vec<String> = battleship::by_rows(self.rules.size(), mark);
            let mut lines = battleship::labelled(&rows, self.engine.spelling.notation());
            lines.insert(0, format!("    {title}"));
            lines
        };
        let left = draw("The engine's fleet", &self.seas.engines, self.is_over());
        let right = draw("Your fleet", &self.seas.players, true);
        let width = left.iter().map(String::len).max().unwrap_or_default();
        let beside = |(left, right)| format!("{left:width$}    {right}\n");
        let boards: String = left.iter().zip(&right).map(beside).collect();
        boards + &self.outcome().map(|outcome| outcome + "\n").unwrap_or_default()
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn heed(&mut self, command: &str, rest: &str, line: &str) -> Reply {
        match command {
            "undo" => self.undo(),
            _ if self.is_over() => Reply::Remark("The game is over. Type undo or quit.".into()),
            "hint" => {
                let choice = self.engine.choose(&self.heard_at(&self.seas.engines));
                Reply::Remark(self.engine.suggestion(&choice.expect("the engine's fleet fits")))
            }
            "odds" => Reply::Remark(self.engine.odds(&self.heard_at(&self.seas.engines))),
            "shuffle" | "place" if !self.before_each_shot.is_empty() => {
                Reply::Remark("A fleet cannot move after the first shot.".into())
            }
            "shuffle" => {
                let ships = self.engine.hide(self.rules);
                self.move_fleet(ships)
            }
            "place" => {
                let ships = battleship::read_fleet(rest, self.rules, self.engine.spelling.letters);
                self.move_fleet(ships.map_err(anyhow::Error::msg))
            }
            _ => self.shoot(line),
        }
    }
}
