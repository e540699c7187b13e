//! Ending the descendants that have left their program's process group, as a daemon does.
//!
//! On Linux this process is a subreaper: it becomes the parent of every orphan below it, and so can
//! find them. Elsewhere there are no children to list, and such a process lives on.

use std::fs;
use std::path::PathBuf;

use rustix::process::{Pid, Signal, WaitOptions, getpgid, getpgrp, kill_process, waitpid};

/// Each run has its own value of this variable, which tells whose a stray is.
pub(super) const MARK: &str = "SOLVERY_RUN";

/// A program that has not been ended.
pub(super) struct Running {
    pub group: Pid,
    pub mark: u64,
    pub temporary_file: PathBuf,
}

pub(super) struct Strays {
    /// Our own group, and those of any children that a shell left to us, which are no program's.
    spared_groups: Vec<Pid>,
}

impl Strays {
    /// Call it before any program starts.
    pub fn adopt() -> Self {
        // If this is refused, only the process groups are ended.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        let inherited = children().into_iter().filter_map(|child| getpgid(Some(child)).ok());
        Self { spared_groups: inherited.chain([getpgrp()]).collect() }
    }

    /// Ends and reaps every child that does not belong to one of the `running` programs.
    pub fn end_all_but(&self, running: &[Running]) {
        // Each that ends leaves its own children to us, for the next round.
        loop {
            let mut strays = children();
            strays.retain(|&child| !self.is_spared(child, running));
            strays.retain(|&stray| kill_process(stray, Signal::KILL).is_ok());
            if strays.is_empty() {
                return;
            }
            for stray in strays {
                _ = waitpid(Some(stray), WaitOptions::empty());
            }
        }
    }

    fn is_spared(&self, child: Pid, running: &[Running]) -> bool {
        let Ok(group) = getpgid(Some(child)) else { return true };
        self.spared_groups.contains(&group)
            || running.iter().any(|program| program.group == group)
            || mark_of(child).is_some_and(|mark| running.iter().any(|program| program.mark == mark))
    }
}

fn mark_of(process: Pid) -> Option<u64> {
    let environment = fs::read(format!("/proc/{}/environ", process.as_raw_nonzero())).ok()?;
    let environment = String::from_utf8_lossy(&environment);
    environment
        .split('\0')
        .find_map(|entry| entry.strip_prefix(MARK)?.strip_prefix('=')?.parse().ok())
}

fn children() -> Vec<Pid> {
    let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let ids: String = lists.collect();
    ids.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
}
