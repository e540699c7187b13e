//! Starting a program such that it can be ended with all its children.

use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Instant;

/// A program and its descendants. Dropping this ends those that are left.
pub(super) struct ProcessTree {
    root: u32,
    pub started: Instant,
}

impl ProcessTree {
    /// `temporary_file` is removed if a signal ends us meanwhile, since nothing is dropped then.
    pub fn start(command: &mut Command, temporary_file: &Path) -> io::Result<(Child, Self)> {
        let (child, started) = system::start(command, temporary_file)?;
        let tree = Self { root: child.id(), started };
        Ok((child, tree))
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        system::end(self.root);
    }
}

/// Each program leads a process group of its own.
#[cfg(unix)]
mod system {
    use std::fs;
    use std::io::{self, IsTerminal};
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
    use std::thread;
    use std::time::Instant;

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    use crate::cli::programs::strays::{MARK, Running, Strays};

    struct Groups {
        running: Vec<Running>,
        strays: Strays,
    }

    /// It is held while a program starts, or that could be taken for a stray before it is listed.
    fn groups() -> MutexGuard<'static, Groups> {
        static GROUPS: LazyLock<Mutex<Groups>> = LazyLock::new(|| {
            end_all_on_a_signal();
            Mutex::new(Groups { running: Vec::new(), strays: Strays::adopt() })
        });
        GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    impl Groups {
        fn end(&mut self, is_ended: impl Fn(Pid) -> bool) {
            for Running { group, .. } in
                self.running.extract_if(.., |program| is_ended(program.group))
            {
                // It fails if the whole group has gone already.
                _ = kill_process_group(group, Signal::KILL);
            }
            self.strays.end_all_but(&self.running);
        }
    }

    pub fn start(command: &mut Command, temporary_file: &Path) -> io::Result<(Child, Instant)> {
        let mut groups = groups();
        let mark = fastrand::u64(..);
        let started = Instant::now();
        let child = command.process_group(0).env(MARK, mark.to_string()).spawn()?;
        let group = Pid::from_child(&child);
        groups.running.push(Running { group, mark, temporary_file: temporary_file.into() });
        Ok((child, started))
    }

    pub fn end(root: u32) {
        groups().end(|group| Some(group) == Pid::from_raw(root as i32));
    }

    /// A hang-up must then stay ignored. Where the system does not say, a terminal rules it out.
    fn is_under_nohup() -> bool {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        match ignored.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()) {
            Some(mask) => mask & (1 << (SIGHUP - 1)) != 0,
            None => !io::stderr().is_terminal(),
        }
    }

    /// Ctrl-C reaches only our own group, and would leave the programs running.
    fn end_all_on_a_signal() {
        let hang_up = (!is_under_nohup()).then_some(SIGHUP);
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) else {
            return;
        };
        thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // Held to the end, so that no other program starts.
                let mut groups = groups();
                for program in &groups.running {
                    _ = fs::remove_file(&program.temporary_file);
                }
                groups.end(|_| true);
                _ = emulate_default_handler(signal);
            }
        });
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::time::Instant;

    pub fn start(command: &mut Command, _: &Path) -> io::Result<(Child, Instant)> {
        let started = Instant::now();
        Ok((command.spawn()?, started))
    }

    pub fn end(root: u32) {
        _ = Command::new("taskkill").args(["/T", "/F", "/PID", &root.to_string()]).output();
    }
}
