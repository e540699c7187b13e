//! The files that a command's arguments name, directly or by their folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::inputs::Source;
use super::remarks::tell;

const MOST_FILES_IN_A_FOLDER: usize = 1_000_000;

pub(super) struct Files {
    paths: Vec<PathBuf>,
    pub has_folder: bool,
}

impl Files {
    /// `-` is standard input, as is no argument at all.
    pub fn named_by<'a>(arguments: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let mut files = Self { paths: Vec::new(), has_folder: false };
        for path in arguments {
            if path != "-" && path.is_dir() {
                files.has_folder = true;
                files.paths.extend(files_in(path).with_context(|| path.display().to_string())?);
            } else {
                files.paths.push(path.clone());
            }
        }
        if files.paths.is_empty() {
            files.paths.push("-".into());
        }
        Ok(files)
    }

    pub fn count(&self) -> usize {
        self.paths.len()
    }

    /// Reads each only when it is reached.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        self.paths.iter().map(|path| Source::read(path))
    }
}

/// In the order of their names. Hidden files are the system's or an editor's, and are passed over.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
        ensure!(
            paths.len() <= MOST_FILES_IN_A_FOLDER,
            "a folder may hold up to {MOST_FILES_IN_A_FOLDER} files"
        );
    }
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    paths.retain(|path| {
        // A broken link is kept, to be reported as a file that cannot be read.
        let is_file = path.metadata().map_or(true, |metadata| metadata.is_file());
        if !is_file {
            tell(&path.display().to_string(), "skipped, as it is not a file");
        }
        is_file
    });
    ensure!(!paths.is_empty(), "this folder has no files");
    Ok(paths)
}
