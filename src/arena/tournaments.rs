//! Making, reading and closing tournaments.

use super::game::read_stored;
use super::handle::Arena;
use super::limits::{MOST_ENTRANTS, MOST_OPEN_TOURNAMENTS, MOST_TOURNAMENT_GAMES};
use super::names::{read_player, read_tournament};
use super::seating::leave;
use crate::games::{BoutClock, Level, RulesRequest, Terms};
use crate::input::text::quoted;
use crate::input::{Invalid, within};
use crate::rejection::Rejection;
use crate::store::{Json, Lobby, NewTournament, StandingRow, Tally, TournamentRow};

/// As it was sent.
pub(crate) struct TournamentDefinition {
    pub name: String,
    pub players: Vec<String>,
    pub games_per_pair: Option<i64>,
    pub rules: Option<RulesRequest>,
    pub clock: Option<BoutClock>,
}

impl TournamentDefinition {
    pub fn validate(self) -> Result<NewTournament, Invalid> {
        let name = read_tournament(&self.name, "/name")?;
        let players = read_players(&self.players)?;
        let games_per_pair = self.games_per_pair.unwrap_or(2);
        within(games_per_pair, 2..=MOST_TOURNAMENT_GAMES, "/games_per_pair")?;
        if games_per_pair % 2 == 1 {
            let detail = "games_per_pair must be even, so that each takes each side as often";
            return Err(Invalid::new("invalid-value", detail).at("/games_per_pair"));
        }

        let games_among =
            |count: usize| (count * count.saturating_sub(1) / 2) as i64 * games_per_pair;
        let games = games_among(players.len());
        if games > MOST_TOURNAMENT_GAMES {
            let detail =
                format!("a tournament has up to {MOST_TOURNAMENT_GAMES} games, not {games}");
            return Err(Invalid::new("out-of-range", detail).at("/games_per_pair"));
        }
        let house_games = games_among(players.iter().filter_map(|name| Level::named(name)).count());
        let terms = Json::of(&Terms::new(self.rules, self.clock)?);
        Ok(NewTournament { name, players, games_per_pair, games, house_games, terms })
    }
}

fn read_players(written: &[String]) -> Result<Vec<String>, Invalid> {
    if !(2..=MOST_ENTRANTS).contains(&written.len()) {
        let detail =
            format!("a tournament has 2 to {MOST_ENTRANTS} players, not {}", written.len());
        return Err(Invalid::new("out-of-range", detail).at("/players"));
    }
    let mut players = Vec::new();
    for (index, name) in written.iter().enumerate() {
        let pointer = format!("/players/{index}");
        let name = read_player(name, &pointer)?;
        if players.contains(&name) {
            let detail = format!("{} is entered twice", quoted(&name));
            return Err(Invalid::new("invalid-value", detail).at(pointer));
        }
        players.push(name);
    }
    Ok(players)
}

pub(crate) struct Tournament {
    pub row: TournamentRow,
    pub terms: Terms,
}

impl TryFrom<TournamentRow> for Tournament {
    type Error = Rejection;

    fn try_from(row: TournamentRow) -> Result<Self, Rejection> {
        Ok(Self { terms: read_stored(&row.terms)?, row })
    }
}

pub(crate) struct Standing {
    /// Equal points share one.
    pub rank: usize,
    pub player: String,
    pub points: f64,
    pub tally: Tally,
}

impl Arena {
    pub async fn create_tournament(&self, new: &NewTournament) -> Result<(), Rejection> {
        let mut lobby = self.store().enter_lobby().await?;
        let created = create(&mut lobby, new).await;
        leave(lobby, created).await
    }

    pub async fn tournament(&self, name: &str) -> Result<Tournament, Rejection> {
        let name = read_tournament(name, "").map_err(|_| Rejection::NotFound("tournament"))?;
        self.store().tournament(&name).await?.ok_or(Rejection::NotFound("tournament"))?.try_into()
    }

    /// Read them after the tournament, so that those of a finished one are final.
    pub async fn standings(&self, tournament: &Tournament) -> Result<Vec<Standing>, Rejection> {
        let mut standings: Vec<Standing> = Vec::new();
        for StandingRow { player, tally } in self.store().standings(&tournament.row.name).await? {
            let points = tally.wins as f64 + tally.draws as f64 / 2.0;
            let rank = 1 + standings.iter().take_while(|ahead| ahead.points > points).count();
            standings.push(Standing { rank, player, points, tally });
        }
        Ok(standings)
    }

    /// The games that have begun are played to their ends.
    pub async fn close_tournament(&self, tournament: &Tournament) -> Result<(), Rejection> {
        let mut lobby = self.store().enter_lobby().await?;
        lobby.close_tournament(&tournament.row.name).await?;
        Ok(lobby.commit().await?)
    }
}

async fn create(lobby: &mut Lobby<'_>, new: &NewTournament) -> Result<(), Rejection> {
    if lobby.tournament(&new.name).await?.is_some() {
        let detail = format!("there is a tournament named {} already", new.name);
        return Err(Rejection::conflict("name-taken", detail));
    }
    if lobby.count_open_tournaments().await? >= MOST_OPEN_TOURNAMENTS {
        let detail = format!(
            "up to {MOST_OPEN_TOURNAMENTS} tournaments may have games to begin; close one first"
        );
        return Err(Rejection::conflict("too-many-tournaments", detail));
    }
    Ok(lobby.create_tournament(new).await?)
}
