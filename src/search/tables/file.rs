//! A table's file: a header, the contents, and a CRC-32 of each block of them.
//!
//! A block is checked when it is first read. Opening a table thus costs nothing however large it
//! is, and still no search ever reads a damaged byte.

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use memmap2::Mmap;

use super::kind::TableKind;

/// A page, so that a check reads no more from the disk than the look-up does.
const BLOCK: usize = 4096;
const CHECKSUM: usize = size_of::<u32>();

/// Why a table cannot be used.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unusable {
    #[error("missing")]
    Missing,
    #[error("damaged")]
    Damaged,
    #[error("unreadable: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Missing,
            _ => Self::Unreadable(error),
        }
    }
}

/// A table that is mapped into memory.
pub(crate) struct Table {
    map: Mmap,
    bytes: usize,
    /// A bit for each block that has been found sound.
    checked: Box<[AtomicU64]>,
    is_damaged: AtomicBool,
    /// Called once, by whoever first meets a damaged block.
    on_damage: Box<dyn Fn() + Send + Sync>,
}

impl Table {
    pub(super) fn open(
        path: &Path,
        kind: &TableKind,
        on_damage: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Unusable> {
        let blocks = kind.bytes.div_ceil(BLOCK);
        let file_bytes = BLOCK + kind.bytes + CHECKSUM * blocks;
        // Before it is opened, since opening a named pipe would wait for a writer.
        if path.metadata()?.len() != file_bytes as u64 {
            return Err(Unusable::Damaged);
        }
        let map = map(&File::open(path)?)?;
        if map.len() != file_bytes || map[..BLOCK] != header(kind) {
            return Err(Unusable::Damaged);
        }
        Ok(Self {
            map,
            bytes: kind.bytes,
            checked: (0..blocks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect(),
            is_damaged: AtomicBool::new(false),
            on_damage: Box::new(on_damage),
        })
    }

    /// A part of the contents, or `None` if it is damaged.
    #[inline]
    pub fn read(&self, range: Range<usize>) -> Option<&[u8]> {
        let mut blocks = range.start / BLOCK..range.end.div_ceil(BLOCK);
        blocks.all(|block| self.is_sound(block)).then(|| &self.contents()[range])
    }

    /// All the contents, or `None` if any is damaged or `may_go_on` says no first.
    pub fn read_all(&self, may_go_on: impl Fn() -> bool) -> Option<&[u8]> {
        let part = 64 * BLOCK;
        for (start, checked) in (0..self.bytes).step_by(part).zip(&self.checked) {
            if checked.load(Relaxed) != u64::MAX {
                may_go_on().then(|| self.read(start..self.bytes.min(start + part)))??;
            }
        }
        Some(self.contents())
    }

    pub(super) fn is_damaged(&self) -> bool {
        self.is_damaged.load(Relaxed)
    }

    fn contents(&self) -> &[u8] {
        &self.map[BLOCK..][..self.bytes]
    }

    #[inline]
    fn is_sound(&self, block: usize) -> bool {
        self.checked[block / 64].load(Relaxed) >> (block % 64) & 1 == 1 || self.check(block)
    }

    #[cold]
    fn check(&self, block: usize) -> bool {
        let contents = &self.contents()[block * BLOCK..self.bytes.min((block + 1) * BLOCK)];
        let stored = &self.map[BLOCK + self.bytes + CHECKSUM * block..][..CHECKSUM];
        let is_sound = stored == checksum(contents);
        if is_sound {
            self.checked[block / 64].fetch_or(1 << (block % 64), Relaxed);
        } else if !self.is_damaged.swap(true, Relaxed) {
            (self.on_damage)();
        }
        is_sound
    }
}

#[allow(unsafe_code, reason = "a file cannot be mapped without it")]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a table's file is never changed, only replaced by a rename, which leaves this
    // mapping with the old file.
    unsafe { Mmap::map(file) }
}

pub(super) fn write(out: &mut impl Write, kind: &TableKind, contents: &[u8]) -> io::Result<()> {
    assert_eq!(contents.len(), kind.bytes, "{} is not the size that it was said to be", kind.name);
    let checksums: Vec<u8> = contents.chunks(BLOCK).flat_map(checksum).collect();
    out.write_all(&header(kind))?;
    out.write_all(contents)?;
    out.write_all(&checksums)
}

fn header(TableKind { name, version, bytes }: &TableKind) -> Vec<u8> {
    let mut header =
        format!("solvery table {name}, version {version}, {bytes} bytes\n").into_bytes();
    header.resize(BLOCK, 0);
    header
}

fn checksum(block: &[u8]) -> [u8; CHECKSUM] {
    crc32fast::hash(block).to_le_bytes()
}
