//! Playing one game to its end, and giving it up if the bot cannot go on.

use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde_json::json;

use super::engine::Engine;
use super::replies::{ArenaGame, Seated};
use crate::cli::client::{Client, on_the_way_out};
use crate::cli::refused::Refused;
use crate::cli::remarks::tell;
use crate::games::yote::Colour;

const WAIT_SECONDS: u32 = 20;

/// The seat that is in use. Left alone, a waiting game would cost whoever joins it their time, and
/// us a rated loss.
static CURRENT: Mutex<Option<Seat>> = Mutex::new(None);

#[derive(Clone)]
struct Seat {
    client: Arc<Client>,
    path: String,
    secret: String,
    side: Colour,
}

pub(super) fn play(client: &Arc<Client>, seated: Seated, engine: &mut Engine) -> Result<ArenaGame> {
    let Seated { game, side, seat: secret } = seated;
    let path = format!("/v1/arena/games/{}", game.id);
    let seat = Seat { client: Arc::clone(client), path, secret, side };
    *CURRENT.lock() = Some(seat.clone());
    let played = seat.play(game, engine);
    match played {
        Ok(_) => *CURRENT.lock() = None,
        Err(_) => drop(give_up()),
    }
    played
}

/// Resigns the game in hand, if there is one. No game can follow while the result is held.
///
/// Ctrl-C ends the engine too, and the lock also keeps the thread that notices that from exiting
/// while the other is still resigning.
pub(super) fn give_up() -> impl Sized {
    let mut current = CURRENT.lock();
    if let Some(Seat { client, path, secret, .. }) = current.take() {
        let request = json!({ "seat": secret });
        on_the_way_out(move || {
            client.post::<IgnoredAny>(&format!("{path}/resign"), &request, None)
        });
    }
    current
}

impl Seat {
    fn play(&self, mut game: ArenaGame, engine: &mut Engine) -> Result<ArenaGame> {
        engine.play_by(game.rules.into())?;
        if game.is_waiting() {
            tell(game.player(self.side), "waiting for an opponent");
        }
        while !game.is_over() {
            let ply = game.moves.len();
            let is_our_ply = ply % 2 == self.side as usize;
            game = if is_our_ply && !game.is_waiting() {
                self.send_move(ply, &engine.choose(&game, self.side)?)?
            } else {
                self.wait_for(ply + usize::from(!is_our_ply))?
            };
        }
        Ok(game)
    }

    fn wait_for(&self, ply: usize) -> Result<ArenaGame> {
        self.client.get(&format!("{}?ply={ply}&wait={WAIT_SECONDS}", self.path))
    }

    fn send_move(&self, ply: usize, played: &str) -> Result<ArenaGame> {
        let request = json!({ "seat": self.secret, "ply": ply, "move": played });
        let sent = self.client.post(&format!("{}/moves", self.path), &request, None);
        match sent.as_ref().err().and_then(Refused::status_of) {
            // The flag has fallen, or the opponent has resigned.
            Some(409) => self.wait_for(ply + 1),
            Some(422) => sent.with_context(|| {
                format!("the engine's move was refused in {}{}", self.client.url(), self.path)
            }),
            _ => sent,
        }
    }
}
