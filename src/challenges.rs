//! Timed challenges: a fresh puzzle, a clock on the server, and a ranking of the players' times.

use crate::games::GAMES;
use crate::input::text::quoted;
use crate::input::{Fault, Invalid, Size};
use crate::jobs::{Client, Jobs, Refusal};
use crate::operation::{Body, NoPuzzle, Options, RaceEntry, Unreadable};
use crate::store::{self, ChallengeRow, Division, KeyText, NewChallenge, Standing};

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
        Self::all().find(|game| game.name == name)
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

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("there is no such challenge")]
    NotFound,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Store(#[from] store::Error),
}

/// Makes the puzzle, and only then starts the clock.
pub(crate) async fn set(jobs: &Jobs, wish: Wish, client: Client) -> Result<ChallengeRow, Error> {
    let Wish { game, height, width, difficulty, submitter } = wish;
    Options::check_name(submitter.as_deref(), "/submitter")?;
    let height = height.or(width).unwrap_or(game.race.usual_side);
    let size = Size { height, width: width.unwrap_or(height) };

    let made = jobs.offload(move |budget| (game.race.set)(size, difficulty.as_deref(), budget));
    let fresh = made.await?.map_err(NoPuzzle::into_refusal)?;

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

/// A challenge of this client's that can still be answered.
async fn find_open(jobs: &Jobs, id: &str, client: &Client) -> Result<ChallengeRow, Error> {
    let challenge = jobs.store.challenge(id, &client.visibility()).await?.ok_or(Error::NotFound)?;
    if challenge.has_expired() {
        let detail = format!("this challenge expired at {}", challenge.expires_at);
        return Err(Invalid::new("challenge-expired", detail).into());
    }
    Ok(challenge)
}

/// The first right answer stops the clock; after a wrong one it runs on.
pub(crate) async fn answer(
    jobs: &Jobs,
    id: &str,
    body: impl AsRef<[u8]> + Send + 'static,
    client: &Client,
) -> Result<Verdict, Error> {
    let challenge = find_open(jobs, id, client).await?;
    // A newer release may have set it.
    let game = RacedGame::named(&challenge.division.game).ok_or_else(|| {
        let detail = format!("{} has no challenges", quoted(&challenge.division.game));
        Invalid::new("invalid-value", detail)
    })?;
    let puzzle = challenge.puzzle.clone();
    // Read and judged on one slot, so the clock waits once, and no parsed body waits at all.
    let judged = jobs.offload(move |_| -> Result<_, Error> {
        let answer = Body::read(body.as_ref())?.into_json()?;
        Ok((game.race.judge)(puzzle.raw(), answer)?)
    });
    let faults = judged.await??;
    if faults.is_empty() {
        Ok(Verdict::Right(jobs.store.solve_challenge(&challenge).await?))
    } else {
        Ok(Verdict::Wrong(faults))
    }
}
