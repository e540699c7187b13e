//! What `setoption` sets.

use anyhow::{Context, Result, anyhow, bail};

use crate::games::yote::{Level, Player, Rules, Switches};
use crate::input::text::quoted;
use crate::search::Budget;

const USUAL_TABLE_MEGABYTES: usize = 64;
const MOST_THREADS: usize = Budget::MOST_THREADS;

pub(super) struct Options {
    level: Level,
    table_megabytes: usize,
    pub threads: usize,
    pub rules: Rules,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            level: Level::FULL,
            table_megabytes: USUAL_TABLE_MEGABYTES,
            threads: 1,
            rules: Rules::STANDARD,
        }
    }
}

impl Options {
    /// As the reply to `ugi` lists them.
    pub fn declarations() -> [String; 4] {
        let full = Level::FULL.number();
        [
            format!("option name Level type spin default {full} min 1 max {full}"),
            format!("option name Threads type spin default 1 min 1 max {MOST_THREADS}"),
            format!("option name Hash type spin default {USUAL_TABLE_MEGABYTES} min 1 max 1024"),
            "option name Rules type string default standard".into(),
        ]
    }

    /// `words` are `name NAME value VALUE`. An option that is refused stays as it was.
    pub fn set(&mut self, words: &[&str]) -> Result<()> {
        let (name, value) = match words {
            ["name", name, "value", value @ ..] => (*name, value.join(" ")),
            _ => bail!("write setoption name NAME value VALUE"),
        };
        let number = || value.parse::<u32>().with_context(|| format!("{name} takes a number"));
        match name {
            "level" => self.level = Level::new(number()?).map_err(|fault| anyhow!(fault.detail))?,
            "threads" => match number()? as usize {
                threads @ 1..=MOST_THREADS => self.threads = threads,
                _ => bail!("threads must be from 1 to {MOST_THREADS}"),
            },
            "hash" => {
                let megabytes = number()? as usize;
                let checked = self.player().with_table_megabytes(megabytes);
                checked.ok().context("hash must be from 1 to 1024")?;
                self.table_megabytes = megabytes;
            }
            "rules" => {
                // The fault itself speaks of the flag --rules.
                let switches = Switches::from_flag(&value)
                    .map_err(|fault| anyhow!("{}", anyhow!(fault).root_cause()))?;
                self.rules = switches.resolve()?;
            }
            _ => bail!("there is no option {}", quoted(name)),
        }
        Ok(())
    }

    pub fn player(&self) -> Player {
        let player = Player::of_level(self.level).with_table_megabytes(self.table_megabytes);
        player.expect("it was checked when it was set")
    }
}
