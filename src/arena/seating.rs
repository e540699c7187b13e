//! Giving a player a game: one that is waiting, one against the house, or a new one to wait in.

use std::sync::Arc;

use super::game::{Game, read_stored};
use super::handle::Arena;
use super::limits::{MOST_HOUSE_GAMES, MOST_UNFINISHED_GAMES};
use super::play::found;
use super::round_robin::{Host, Next, RoundRobin, seated};
use super::table::Table;
use super::wish::{Casual, Occasion, Wish};
use crate::games::{Bout, Level, Side};
use crate::jobs::Refusal;
use crate::rejection::Rejection;
use crate::store::{GameRow, IdempotencyKey, Json, Lobby, Seat};

pub(crate) struct Seated {
    pub game: Game,
    pub side: Side,
    pub seat: Seat,
}

impl Arena {
    /// The player may have up to `most_games` that are unfinished.
    pub async fn seat(
        self: &Arc<Self>,
        wish: &Wish,
        key: Option<&IdempotencyKey>,
        most_games: u32,
    ) -> Result<Seated, Rejection> {
        let mut lobby = self.store().enter_lobby().await?;
        let outcome = find_game(&mut lobby, wish, key, most_games).await;
        let game = leave(lobby, outcome).await?;
        self.prompt_house(&game);

        let is_own = |side: &Side| game.row.players()[*side as usize] == Some(&wish.player);
        let side = Bout::SIDES.into_iter().find(is_own).expect("the player was seated");
        let seat = game.row.seats()[side as usize].expect("a guest has a seat").clone();
        Ok(Seated { game, side, seat })
    }

    /// Begins a tournament's game between two house levels, unless another process just has.
    pub(super) async fn start_house_game(self: &Arc<Self>) -> Result<(), Rejection> {
        let mut lobby = self.store().enter_lobby().await?;
        let begun = begin_house_game(&mut lobby).await;
        if let Some(game) = leave(lobby, begun).await? {
            self.prompt_house(&game);
        }
        Ok(())
    }
}

/// Commits what was done in the lobby if that went well.
pub(super) async fn leave<T>(lobby: Lobby<'_>, done: Result<T, Rejection>) -> Result<T, Rejection> {
    match &done {
        Ok(_) => lobby.commit().await?,
        // The connection is closed instead, as it may be in any state.
        Err(Rejection::Store(_)) => {}
        Err(_) => lobby.roll_back().await?,
    }
    done
}

async fn find_game(
    lobby: &mut Lobby<'_>,
    Wish { player, occasion }: &Wish,
    key: Option<&IdempotencyKey>,
    most_games: u32,
) -> Result<Game, Rejection> {
    if let Some(key) = key
        && let Some(earlier) = lobby.earlier_use(key).await?
    {
        if earlier.request_hash != key.request_hash {
            return Err(Refusal::KeyReused.into());
        }
        return found(lobby.game(&earlier.target).await?);
    }

    let table = match occasion {
        Occasion::Casual(casual) => casual_table(lobby, player, casual).await?,
        Occasion::Tournament(name) => tournament_table(lobby, player, name).await?,
    };
    let (of_all, of_player) = lobby.count_unfinished(player).await?;
    if of_player >= most_games.into() {
        return Err(Refusal::TooManyGames(most_games).into());
    }
    if table.is_new && of_all >= MOST_UNFINISHED_GAMES {
        return Err(Refusal::ArenaFull(MOST_UNFINISHED_GAMES).into());
    }
    if let Some(key) = key
        && !lobby.take_key(key, &table.row.id).await?
    {
        return Err(Refusal::KeyReused.into());
    }
    table.save(lobby).await
}

async fn casual_table(
    lobby: &mut Lobby<'_>,
    player: &str,
    Casual { opponent, side, terms }: &Casual,
) -> Result<Table, Rejection> {
    let opponent = opponent.as_deref();
    let house = opponent.filter(|name| Level::named(name).is_some());
    if house.is_none() {
        let sides = Bout::SIDES.map(|one| side.is_none_or(|wanted| wanted == one));
        let suitable = lobby.oldest_suitable(&Json::of(terms), player, opponent, sides).await?;
        if let Some(waiting) = suitable {
            return Table::joining(waiting, player);
        }
    }
    let side = side.unwrap_or_else(|| Bout::SIDES[fastrand::usize(..2)]);
    let mut table = Table::new(*terms, seated(Some(player), side, house), None);
    table.row.invited = opponent.map(String::from);
    Ok(table)
}

async fn tournament_table(
    lobby: &mut Lobby<'_>,
    player: &str,
    name: &str,
) -> Result<Table, Rejection> {
    let tournament = lobby.tournament(name).await?.ok_or(Rejection::NotFound("tournament"))?;
    let entrants = lobby.entrants(name).await?;
    if entrants.iter().all(|entrant| entrant != player) {
        return Err(Rejection::forbidden(
            "not-entered",
            format!("{player} is not entered in {name}"),
        ));
    }
    let none_left = |detail| Err(Rejection::conflict("no-games-left", detail));
    if tournament.is_closed.0 {
        return none_left("the tournament has been closed");
    }

    let pairings = lobby.pairings(name, &[player]).await?;
    let waiting = lobby.waiting_in(name).await?;
    let hosts: Vec<Host> = waiting.iter().filter_map(|game| host_of(&game.row)).collect();
    let robin = RoundRobin::new(&entrants, tournament.games_per_pair, &pairings);
    let players = match robin.next_for(player, &hosts) {
        Next::Join(index) => return Table::joining(waiting[index].clone(), player),
        Next::PlayHouse(side, level) => seated(Some(player), side, Some(level)),
        Next::Wait(side) => seated(Some(player), side, None),
        Next::AllAskedFor => {
            let detail = "you are waiting already for each game that you have left";
            return Err(Rejection::conflict("all-games-asked-for", detail));
        }
        Next::NoneLeft => return none_left("you have no game left to begin in this tournament"),
    };
    Ok(Table::new(read_stored(&tournament.terms)?, players, Some(name)))
}

fn host_of(waiting: &GameRow) -> Option<Host<'_>> {
    waiting.players().into_iter().zip(Bout::SIDES).find_map(|(name, side)| Some((name?, side)))
}

async fn begin_house_game(lobby: &mut Lobby<'_>) -> Result<Option<Game>, Rejection> {
    let Some(tournament) = lobby.next_for_house_game(MOST_HOUSE_GAMES).await? else {
        return Ok(None);
    };
    let name = &tournament.name;
    let entrants = lobby.entrants(name).await?;
    let levels: Vec<_> = Level::all().map(Level::name).collect();
    let pairings = lobby.pairings(name, &levels).await?;
    let robin = RoundRobin::new(&entrants, tournament.games_per_pair, &pairings);
    let Some(players) = robin.next_between_levels() else { return Ok(None) };
    let table = Table::new(read_stored(&tournament.terms)?, players.map(Some), Some(name));
    table.save(lobby).await.map(Some)
}
