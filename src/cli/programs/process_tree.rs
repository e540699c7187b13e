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
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::Path;
    use std::process::{Child, Command};
    use std::sync::LazyLock;
    use std::time::Instant;

    use parking_lot::{Mutex, MutexGuard};
    use rustix::process::{Pid, Signal, kill_process_group};

    use crate::cli::programs::strays::{MARK, Running, Strays};
    use crate::cli::signals::before_ending_on_a_signal;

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
        GROUPS.lock()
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

    /// Ctrl-C reaches only our own group, and would leave the programs running.
    fn end_all_on_a_signal() {
        _ = before_ending_on_a_signal(|| {
            let mut groups = groups();
            for program in &groups.running {
                _ = fs::remove_file(&program.temporary_file);
            }
            groups.end(|_| true);
            // Held to the end, so that no other program starts.
            groups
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
