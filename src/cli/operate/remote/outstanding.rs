//! The job or batch that the server is working on for us, which is cancelled if we end first.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;
use serde::de::IgnoredAny;

use crate::cli::client::{Client, on_the_way_out};
use crate::cli::remarks::tell;

pub(super) struct Outstanding {
    client: Arc<Client>,
    path: Mutex<Option<String>>,
}

impl Outstanding {
    pub fn new(client: &Arc<Client>) -> Result<Arc<Self>> {
        let outstanding = Arc::new(Self { client: Arc::clone(client), path: None.into() });
        #[cfg(unix)]
        {
            let outstanding = Arc::clone(&outstanding);
            crate::cli::signals::before_ending_on_a_signal(move || outstanding.cancel())?;
        }
        Ok(outstanding)
    }

    /// Runs `submit`, and keeps the path of what it made. A signal waits to learn that path.
    pub fn start<T>(
        &self,
        submit: impl FnOnce() -> Result<T>,
        path_of: impl FnOnce(&T) -> String,
    ) -> Result<T> {
        let mut path = self.path.lock();
        let made = submit()?;
        *path = Some(path_of(&made));
        Ok(made)
    }

    /// Never returns once the work is being cancelled, so that its results are not printed.
    pub fn ensure_wanted(&self) {
        drop(self.path.lock());
    }

    pub fn finish(&self) {
        *self.path.lock() = None;
    }

    /// It is for the end of the command: nothing can be started or finished afterwards.
    pub fn cancel(self: Arc<Self>) {
        let server = self.client.url().to_owned();
        let is_cancelled = on_the_way_out(move || {
            // The lock is never given back.
            let path = ManuallyDrop::new(self.path.lock());
            let cancel =
                |path| self.client.post::<IgnoredAny>(&format!("{path}/cancel"), &(), None);
            path.as_ref().is_none_or(|path| cancel(path).is_ok())
        });
        if is_cancelled != Some(true) {
            tell(&server, "the unfinished jobs could not be cancelled, and may still run");
        }
    }
}

/// Cancels the work when the command ends early, by an error or a closed pipe.
pub(super) struct CancelOnDrop(pub Arc<Outstanding>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        Arc::clone(&self.0).cancel();
    }
}
