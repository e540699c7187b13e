//! The folder that holds the tables, and those of them that this process has open.

use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;

use super::file::{self, Table, Unusable};
use super::kind::TableKind;

/// How long a table that could not be used is left alone, before its file is looked at again.
const LOOK_AGAIN_AFTER: Duration = Duration::from_secs(1);

/// A folder that `solvery tables build` has filled. Give it to
/// [`Budget::with_tables`](crate::Budget::with_tables).
///
/// A table is opened when a search first needs it, and clones share what is open. A search goes on
/// without a table that is missing or damaged.
#[derive(Clone)]
pub struct Tables(Arc<Folder>);

struct Folder {
    path: PathBuf,
    warn: fn(&str),
    looked_at: Mutex<HashMap<TableKind, Look>>,
}

/// What was found of one table.
struct Look {
    at: Instant,
    stamp: Option<Stamp>,
    /// The fault may pass with no change to the file, as a lack of file handles does.
    was_unreadable: bool,
    table: Option<Arc<Table>>,
}

/// Tells a file that has been replaced from the one that was found wanting.
#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    /// Two files written within one tick of the clock have the same time.
    #[cfg(unix)]
    inode: u64,
}

impl Look {
    fn usable(&self) -> Option<Arc<Table>> {
        self.table.clone().filter(|table| !table.is_damaged())
    }
}

impl Tables {
    /// The tables in this folder, which need not exist.
    pub fn in_folder(path: impl Into<PathBuf>) -> Self {
        Self::with_warnings(path.into(), |_| {})
    }

    /// `warn` hears of each file that is there but cannot be used.
    pub(crate) fn with_warnings(path: PathBuf, warn: fn(&str)) -> Self {
        Self(Arc::new(Folder { path, warn, looked_at: Mutex::default() }))
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.0.path
    }

    /// A table that is built or mended while the process runs is found within a second.
    pub(crate) fn get(&self, kind: &TableKind) -> Option<Arc<Table>> {
        let mut looked_at = self.0.looked_at.lock();
        let mut has_warned = false;
        if let Some(look) = looked_at.get_mut(kind) {
            let usable = look.usable();
            if usable.is_some() || look.at.elapsed() < LOOK_AGAIN_AFTER {
                return usable;
            }
            look.at = Instant::now();
            if !look.was_unreadable && look.stamp == self.stamp(kind) {
                return None;
            }
            has_warned = look.was_unreadable;
        }
        let look = self.look(kind, has_warned);
        let usable = look.usable();
        looked_at.insert(kind.clone(), look);
        usable
    }

    /// Whether the file is there, with the right size and header.
    pub(crate) fn glance_at(&self, kind: &TableKind) -> Result<(), Unusable> {
        Table::open(&self.path(kind), kind, || {}).map(drop)
    }

    /// Whether every byte of the file is sound.
    pub(crate) fn verify(&self, kind: &TableKind) -> Result<(), Unusable> {
        let table = Table::open(&self.path(kind), kind, || {})?;
        table.read_all(|| true).map(drop).ok_or(Unusable::Damaged)
    }

    /// Waits until no other process is building here, calling `on_wait` first if one is. The turn
    /// lasts until the file is dropped.
    pub(crate) fn take_turn_to_build(&self, on_wait: impl FnOnce()) -> io::Result<File> {
        fs::create_dir_all(self.folder())?;
        let lock = File::create(self.folder().join("build.lock"))?;
        if lock.try_lock().is_err() {
            on_wait();
            lock.lock()?;
        }
        Ok(lock)
    }

    /// Readers see the old file or the whole new one. Only who has the turn to build may call it,
    /// so the draft has one name, and one that a killed build left behind is used again.
    pub(crate) fn store(&self, kind: &TableKind, contents: &[u8]) -> io::Result<()> {
        let draft = self.folder().join("unfinished");
        let written = File::create(&draft).and_then(|mut out| {
            file::write(&mut out, kind, contents)?;
            out.sync_all()?;
            fs::rename(&draft, self.path(kind))
        });
        if written.is_err() {
            _ = fs::remove_file(&draft);
        }
        self.0.looked_at.lock().remove(kind);
        written
    }

    fn path(&self, kind: &TableKind) -> PathBuf {
        self.folder().join(kind.file_name())
    }

    fn stamp(&self, kind: &TableKind) -> Option<Stamp> {
        let file = self.path(kind).metadata().ok()?;
        Some(Stamp {
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(&file),
        })
    }

    fn look(&self, kind: &TableKind, has_warned: bool) -> Look {
        let path = self.path(kind);
        let stamp = self.stamp(kind);
        let warn = self.0.warn;
        let damaged = warning(&path, &Unusable::Damaged);
        let opened = Table::open(&path, kind, move || warn(&damaged));
        let was_unreadable = matches!(opened, Err(Unusable::Unreadable(_)));
        let table = match opened {
            Ok(table) => Some(Arc::new(table)),
            Err(Unusable::Missing) => None,
            Err(Unusable::Unreadable(_)) if has_warned => None,
            Err(why) => {
                warn(&warning(&path, &why));
                None
            }
        };
        Look { at: Instant::now(), stamp, was_unreadable, table }
    }
}

fn warning(path: &Path, why: &Unusable) -> String {
    format!("searches go without {path:?}, which is {why}; `solvery tables build` replaces it")
}

impl Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tables").field(&self.0.path).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    fn sample() -> (TableKind, Vec<u8>) {
        let contents: Vec<u8> = (0..10_000).map(|index| (index % 251) as u8).collect();
        (TableKind { name: "sample".into(), version: 1, bytes: contents.len() }, contents)
    }

    #[test]
    fn a_change_to_any_part_of_the_file_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let (kind, contents) = sample();
        assert!(matches!(tables.verify(&kind), Err(Unusable::Missing)));
        tables.store(&kind, &contents).unwrap();
        assert!(tables.verify(&kind).is_ok());

        let sound = fs::read(tables.path(&kind)).unwrap();
        let flipped = (0..sound.len()).rev().step_by(97).map(|index| {
            let mut bytes = sound.clone();
            bytes[index] ^= 4;
            bytes
        });
        for bytes in flipped.chain([Vec::new(), sound[..5000].to_vec()]) {
            fs::write(tables.path(&kind), bytes).unwrap();
            assert!(matches!(tables.verify(&kind), Err(Unusable::Damaged)));
        }
    }

    #[test]
    fn a_damaged_block_is_never_read_and_is_reported_once_until_it_is_mended() {
        static WARNINGS: AtomicUsize = AtomicUsize::new(0);
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::with_warnings(folder.path().into(), |_| {
            WARNINGS.fetch_add(1, Relaxed);
        });
        let (kind, contents) = sample();
        tables.store(&kind, &contents).unwrap();
        let mut bytes = fs::read(tables.path(&kind)).unwrap();
        bytes[4096 + 5000] ^= 1;
        fs::write(tables.path(&kind), bytes).unwrap();

        let table = tables.get(&kind).unwrap();
        assert_eq!(table.read(10..20), Some(&contents[10..20]));
        assert_eq!((table.read(4000..4100), table.read(5001..5002)), (None, None));
        assert!(tables.get(&kind).is_none());
        assert_eq!(WARNINGS.load(Relaxed), 1);

        // As another process would.
        Tables::in_folder(folder.path()).store(&kind, &contents).unwrap();
        std::thread::sleep(LOOK_AGAIN_AFTER);
        assert_eq!(tables.get(&kind).unwrap().read(0..kind.bytes), Some(&contents[..]));
    }

    #[test]
    #[cfg(unix)]
    fn a_table_that_cannot_be_read_is_reported_once_and_tried_again() {
        static WARNINGS: AtomicUsize = AtomicUsize::new(0);
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("tables");
        fs::write(&folder, "not a folder").unwrap();
        let tables = Tables::with_warnings(folder.clone(), |_| {
            WARNINGS.fetch_add(1, Relaxed);
        });
        let (kind, contents) = sample();
        for _ in 0..2 {
            assert!(tables.get(&kind).is_none());
            std::thread::sleep(LOOK_AGAIN_AFTER);
        }
        assert_eq!(WARNINGS.load(Relaxed), 1);

        fs::remove_file(&folder).unwrap();
        fs::create_dir(&folder).unwrap();
        Tables::in_folder(folder).store(&kind, &contents).unwrap();
        assert!(tables.get(&kind).is_some());
    }

    #[test]
    fn another_version_is_another_table() {
        let folder = tempfile::tempdir().unwrap();
        let tables = Tables::in_folder(folder.path());
        let (old, contents) = sample();
        let new = TableKind { version: 2, ..old.clone() };
        tables.store(&old, &contents).unwrap();
        assert!(tables.get(&new).is_none());
        fs::copy(tables.path(&old), tables.path(&new)).unwrap();
        assert!(matches!(tables.verify(&new), Err(Unusable::Damaged)));
    }
}
