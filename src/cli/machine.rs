//! How much memory the machine, or the container, lets the process have.

use std::fs::read_to_string;
use std::path::Path;

use crate::search::MEGABYTE;

const USUAL_CAP_MB: usize = 4096;
const LEAST_CAP_MB: usize = 32;
/// What the process may use beyond its cap.
const HEADROOM_MB: usize = 256;

/// The cap in megabytes: the one that was asked for, or else one that fits.
pub(super) fn memory_cap(asked: Option<usize>) -> usize {
    let root = Path::new("/");
    let cap = asked.unwrap_or_else(|| default_cap(root));
    if let Some(limit) = container_mb(root)
        && cap.saturating_add(HEADROOM_MB) > limit
    {
        tracing::warn!(
            "the process may use {HEADROOM_MB} MB more than its cap of {cap} MB, \
             but its container has only {limit} MB"
        );
    }
    cap
}

fn default_cap(root: &Path) -> usize {
    let in_container = container_mb(root).map(|limit| limit.saturating_sub(HEADROOM_MB));
    // A machine has other things to run, such as the database.
    let on_machine = machine_mb(root).map(|all| all / 2);
    let least = [in_container, on_machine].into_iter().flatten().min();
    least.unwrap_or(USUAL_CAP_MB).clamp(LEAST_CAP_MB, USUAL_CAP_MB)
}

fn machine_mb(root: &Path) -> Option<usize> {
    let table = read_to_string(root.join("proc/meminfo")).ok()?;
    let total = table.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    let kilobytes: usize = total.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024)
}

/// The tightest limit of the process's control group and those above it, in version 1 or 2.
fn container_mb(root: &Path) -> Option<usize> {
    let mut limits = Vec::new();
    for line in read_to_string(root.join("proc/self/cgroup")).ok()?.lines() {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let text = read_to_string(root.join(mount).join(group).join(file)).unwrap_or_default();
            // A group with no limit says `max`.
            limits.extend(text.trim().parse::<usize>());
        }
    }
    limits.into_iter().min().map(|bytes| bytes / MEGABYTE)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn default_with(files: &[(&str, &str)]) -> usize {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        default_cap(root.path())
    }

    #[test]
    fn the_default_fits_the_container_and_the_machine() {
        assert_eq!(default_with(&[]), 4096);
        assert_eq!(default_with(&[("proc/meminfo", "MemTotal:   2097152 kB\n")]), 1024);
        let version_2 = [
            ("proc/self/cgroup", "0::/pods/ours\n"),
            ("sys/fs/cgroup/pods/ours/memory.max", "max\n"),
            ("sys/fs/cgroup/pods/memory.max", "1073741824\n"),
        ];
        assert_eq!(default_with(&version_2), 768);
        // Docker names the host's group, but mounts it as the root.
        let version_1 = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/docker/1\n4:memory:/docker/1\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n"),
        ];
        assert_eq!(default_with(&version_1), 256);
    }
}
