//! Keeping SQLite going on a small disk.
//!
//! SQLite appends commits to a log, which can be many times the size of what they add. When the
//! log has filled the disk, a checkpoint frees it, but must first make the database's file longer.
//! So we hold a reserve: a file as long as the log, which is given up just before the checkpoint.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use sqlx::{Executor, SqliteConnection};

use super::error::{Error, Fault, Result};
use super::limits::{CONNECTION_WAIT, WRITERS_LOCK_WAIT, wait_for_locks};
use super::values::random_hex;

/// The length at which SQLite makes a checkpoint by itself, and starts the log over.
pub(super) const LOG_BYTES: u64 = 32_000 * 1024;
/// The reserve grows in steps of this. A disk with less room than one step counts as full.
const STEP_BYTES: u64 = 256 * 1024;

pub(super) struct Disk {
    log: PathBuf,
    /// A write has failed for space, and no room has been found since.
    is_full: AtomicBool,
    reserve: Arc<Reserve>,
}

impl Disk {
    pub fn of(database: &Path) -> Self {
        // SQLite follows links, and keeps its log beside the real file.
        let database = database.canonicalize().unwrap_or_else(|_| database.into());
        let beside = |suffix: &str| {
            let mut path = database.clone().into_os_string();
            path.push(suffix);
            PathBuf::from(path)
        };
        let reserve = Reserve {
            path: beside(&format!("-reserve-{}", random_hex::<4>())),
            file: Mutex::default(),
            bytes: AtomicU64::default(),
        };
        Self { log: beside("-wal"), is_full: AtomicBool::default(), reserve: reserve.into() }
    }

    pub fn take_note_of(&self, error: &Error) {
        if error.fault() == Fault::NoSpace {
            self.is_full.store(true, Relaxed);
        }
    }

    pub fn check_room(&self) -> Result<()> {
        if self.is_full.load(Relaxed) { Err(Error::DiskFull) } else { Ok(()) }
    }

    /// Sizes the reserve for the next write. That write is tried whatever comes of this.
    pub async fn adjust_reserve(&self) {
        let log_bytes = self.log.metadata().map_or(0, |log| log.len());
        let wanted = match self.is_full.load(Relaxed) {
            true => 0,
            false => log_bytes.min(LOG_BYTES).next_multiple_of(STEP_BYTES),
        };
        _ = self.reserve.resize(wanted).await;
    }

    /// If the disk is full, moves the log into the database and cuts it to nothing.
    pub async fn make_room(&self, writer: &mut SqliteConnection) {
        if !self.is_full.load(Relaxed) {
            return;
        }
        // The checkpoint must wait for the readers.
        _ = wait_for_locks(writer, CONNECTION_WAIT).await;
        let is_emptied = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").await.is_ok();
        _ = wait_for_locks(writer, WRITERS_LOCK_WAIT).await;
        let has_room = is_emptied && self.reserve.resize(STEP_BYTES).await.is_ok();
        _ = self.reserve.resize(0).await;
        self.is_full.store(!has_room, Relaxed);
    }
}

/// Space that is held by a file with no name, so that it is freed however the process ends.
struct Reserve {
    path: PathBuf,
    file: Mutex<Option<File>>,
    /// The file's length, to be read without waiting for the file.
    bytes: AtomicU64,
}

impl Reserve {
    /// If there is not room for all, it keeps what it could get.
    async fn resize(self: &Arc<Self>, bytes: u64) -> io::Result<()> {
        if self.bytes.load(Relaxed) == bytes {
            return Ok(());
        }
        let reserve = Arc::clone(self);
        tokio::task::spawn_blocking(move || reserve.resize_file(bytes)).await?
    }

    fn resize_file(&self, bytes: u64) -> io::Result<()> {
        let mut file = self.file.lock();
        let file = match &mut *file {
            Some(file) => file,
            none => none.insert(nameless_file(&self.path)?),
        };
        let outcome = match bytes.checked_sub(file.seek(SeekFrom::End(0))?) {
            // Written out, since `set_len` would make a hole, which takes no space.
            Some(missing) => io::copy(&mut io::repeat(0).take(missing), file).map(drop),
            None => file.set_len(bytes),
        };
        self.bytes.store(file.metadata()?.len(), Relaxed);
        outcome
    }
}

fn nameless_file(path: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    std::fs::remove_file(path)?;
    Ok(file)
}
