//! Playing one game to its end, and giving it up if the bot cannot go on.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use serde::de::IgnoredAny;
use serde_json::json;

use super::engine::Engine;
use super::replies::{ArenaGame, Seated};
use crate::cli::client::{Client, Refused};
use crate::cli::offline::tell;
use crate::games::yote::Colour;

const WAIT_SECONDS: u32 = 20;

#[derive(Clone)]
struct Seat {
    client: Arc<Client>,
    path: String,
    secret: String,
    side: Colour,
}

/// The seat that is in use. Left alone, a waiting game would cost whoever joins it their time, and
/// us a rated loss.
#[derive(Clone, Default)]
pub(super) struct CurrentSeat(Arc<Mutex<Option<Seat>>>);

impl CurrentSeat {
    pub fn play(
        &self,
        client: &Arc<Client>,
        seated: Seated,
        engine: &mut Engine,
    ) -> Result<ArenaGame> {
        let Seated { game, side, seat: secret } = seated;
        let path = format!("/v1/arena/games/{}", game.id);
        let seat = Seat { client: Arc::clone(client), path, secret, side };
        *self.lock() = Some(seat.clone());
        let played = seat.play(game, engine);
        match played {
            Ok(_) => *self.lock() = None,
            Err(_) => drop(self.give_up()),
        }
        played
    }

    fn lock(&self) -> MutexGuard<'_, Option<Seat>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the lock, which it has held meanwhile. Ctrl-C ends the engine too, and the thread that
    /// notices that must not exit while the other is still resigning.
    fn give_up(&self) -> MutexGuard<'_, Option<Seat>> {
        let mut current = self.lock();
        if let Some(Seat { client, path, secret, .. }) = current.take() {
            let resign = format!("{path}/resign");
            _ = client.post::<IgnoredAny>(&resign, &json!({ "seat": secret }), None);
        }
        current
    }

    #[cfg(unix)]
    pub fn give_up_on_a_signal(&self) -> Result<()> {
        use std::thread;
        use std::time::Duration;

        use signal_hook::consts::{SIGINT, SIGTERM};
        use signal_hook::iterator::Signals;
        use signal_hook::low_level::emulate_default_handler;

        /// A server that is away would be asked for a minute.
        const TIME_TO_RESIGN: Duration = Duration::from_secs(3);

        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        let current = self.clone();
        thread::spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            thread::spawn(move || {
                thread::sleep(TIME_TO_RESIGN);
                _ = emulate_default_handler(signal);
            });
            // Never unlocked, so that no further game is asked for once this one has ended.
            let _last = current.give_up();
            _ = emulate_default_handler(signal);
        });
        Ok(())
    }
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
