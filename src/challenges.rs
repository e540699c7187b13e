//! Timed challenges: a fresh puzzle, a clock on the server, and a ranking of the players' times.

use std::time::Instant;

use crate::games::GAMES;
use crate::input::text::quoted;
use crate::input::{Fault, Invalid, Size};
use crate::jobs::{Client, Jobs, Refusal};
use crate::operation::{Fields, NoPuzzle, Options, RaceEntry};
use crate::rejection::Rejection;
use crate::search::Budget;
use crate::store::{Arrived, ChallengeRow, Division, KeyText, NewChallenge, Standing};

/// A game that has challenges.
#[derive(Clone, Copy)]
pub(crate) struct RacedGame {
    pub name: &'static str,
    pub race: &'static RaceEntry,
}

impl RacedGame {
    pub fn all() -> impl Iterator<Item = Self> {
        GAMES.iter().filter_map(|game| Some(Self { name: game.name, race: game.race.as_ref()? }))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|game| game.name.eq_ignore_ascii_case(name))
    }
}

/// The challenge that a player asks for.
pub(crate) struct Wish {
    pub game: RacedGame,
    pub height: Option<usize>,
    pub width: Option<usize>,
    pub difficulty: Option<String>,
    pub submitter: Option<String>,
}

pub(crate) enum Verdict {
    Right(Standing),
    Wrong(Vec<Fault>),
}

/// Makes the puzzle, and only then starts the clock.
pub(crate) async fn set(
    jobs: &Jobs,
    wish: Wish,
    client: Client,
) -> Result<ChallengeRow, Rejection> {
    let Wish { game, height, width, difficulty, submitter } = wish;
    let submitter = Options::read_name(submitter.as_deref(), "/submitter")?;
    let height = height.or(width).unwrap_or(game.race.usual_side);
    let size = Size { height, width: width.unwrap_or(height) };

    let make = move |budget: &Budget| (game.race.set)(size, difficulty.as_deref(), budget);
    let fresh = match jobs.offload.search(&client.identity, make).await? {
        Some(Ok(fresh)) => fresh,
        Some(Err(NoPuzzle::Invalid(fault))) => return Err(fault.into()),
        Some(Err(NoPuzzle::Stopped)) | None => return Err(Refusal::PuzzleNotMade.into()),
    };

    let challenge = NewChallenge {
        division: Division {
            game: game.name.into(),
            size: size.to_string(),
            difficulty: KeyText(fresh.difficulty.map(String::from)),
        },
        submitter: KeyText(client.name.or(submitter)),
        owner: client.owner,
        puzzle: fresh.puzzle.into(),
    };
    Ok(jobs.store.create_challenge(&challenge).await?)
}

/// A challenge of this client's, for a request that `arrived` then.
pub(crate) async fn find(
    jobs: &Jobs,
    id: &str,
    client: &Client,
    arrived: Instant,
) -> Result<Arrived<ChallengeRow>, Rejection> {
    jobs.store
        .challenge(id, &client.visibility(), arrived)
        .await?
        .ok_or(Rejection::NotFound("challenge"))
}

/// A challenge of this client's that was still open when an answer `arrived`.
pub(crate) async fn find_open(
    jobs: &Jobs,
    id: &str,
    client: &Client,
    arrived: Instant,
) -> Result<Arrived<ChallengeRow>, Rejection> {
    let answered = find(jobs, id, client, arrived).await?;
    if answered.is_late() {
        let detail = format!("this challenge expired at {}", answered.row.expires_at);
        return Err(Invalid::new("challenge-expired", detail).into());
    }
    Ok(answered)
}

/// What finds the faults of an answer to this challenge.
pub(crate) fn judge_of(
    challenge: &ChallengeRow,
) -> Result<impl FnOnce(Fields) -> Result<Vec<Fault>, Invalid> + use<>, Invalid> {
    // A newer release may have set it.
    let game = RacedGame::named(&challenge.division.game).ok_or_else(|| {
        let detail = format!("{} has no challenges", quoted(&challenge.division.game));
        Invalid::new("invalid-value", detail)
    })?;
    let puzzle = challenge.puzzle.clone();
    Ok(move |answer| (game.race.judge)(puzzle.raw(), answer))
}

/// The first right answer stops the clock; after a wrong one it runs on.
pub(crate) async fn verdict(
    jobs: &Jobs,
    answered: &Arrived<ChallengeRow>,
    faults: Vec<Fault>,
) -> Result<Verdict, Rejection> {
    if faults.is_empty() {
        Ok(Verdict::Right(jobs.store.solve_challenge(answered).await?))
    } else {
        Ok(Verdict::Wrong(faults))
    }
}
