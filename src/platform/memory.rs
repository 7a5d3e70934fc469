//! How much memory the system lets this process have.

use std::{fs, path::Path, sync::LazyLock};

use sysinfo::{MemoryRefreshKind, System};

/// The program itself, and the margin by which a run may pass its limit besides a quarter.
const OVERHEAD: u64 = 30 << 20;

/// With its guard pages and the allocator's share.
const ADDRESSES_PER_THREAD: u64 = 3 << 20;

/// The default limit.
pub(crate) fn usual_memory() -> u64 {
    static MEMORY: LazyLock<u64> = LazyLock::new(|| {
        limit_within(installed().min(group_limit().unwrap_or(u64::MAX)), address_limit())
    });
    *MEMORY
}

/// Whether the process has so little that what the allocator keeps back would matter.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn is_restricted() -> bool {
    const LITTLE: u64 = 2 << 30;
    group_limit().into_iter().chain(address_limit()).any(|limit| limit < LITTLE)
}

/// So many stacks take an eighth of the addresses.
pub(crate) fn most_threads() -> usize {
    address_limit().map_or(usize::MAX, |limit| (limit / 8 / ADDRESSES_PER_THREAD).max(1) as usize)
}

/// Addresses are also taken by what a growing list has reserved and not yet touched, which may be as
/// much again.
fn limit_within(resident: u64, addresses: Option<u64>) -> u64 {
    let with_margin = (resident.saturating_sub(OVERHEAD) / 5 * 4).max(resident / 8);
    let of_addresses = addresses.map(|limit| (limit.saturating_sub(OVERHEAD) / 3).max(limit / 16));
    (resident / 4 * 3).min(with_margin).min(of_addresses.unwrap_or(u64::MAX))
}

fn installed() -> u64 {
    const WHEN_UNKNOWN: u64 = 4 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(WHEN_UNKNOWN)
}

/// The lowest of `ulimit -v` and `-d`.
pub(crate) fn address_limit() -> Option<u64> {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit};
        static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
            [Resource::As, Resource::Data].into_iter().filter_map(|at| getrlimit(at).current).min()
        });
        *LIMIT
    }
    #[cfg(not(unix))]
    None
}

fn group_limit() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| {
        limit_of_groups(&fs::read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
    });
    *LIMIT
}

/// The lowest limit of this process's control groups and all above them. `sysinfo` looks only at the
/// top one, which in a job of Slurm or systemd has none.
fn limit_of_groups(groups: &str, mounts: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (top, files) = if controllers.is_empty() {
            (mounts.to_owned(), ["memory.max", "memory.high"].as_slice())
        } else if controllers.split(',').any(|name| name == "memory") {
            (mounts.join(controllers), ["memory.limit_in_bytes"].as_slice())
        } else {
            return None;
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors().map(|at| top.join(at));
        let paths = folders.flat_map(|folder| files.iter().map(move |file| folder.join(file)));
        paths.filter_map(|path| fs::read_to_string(path).ok()?.trim().parse().ok()).min()
    };
    groups.lines().filter_map(limit).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_on_the_way_to_the_top_holds() {
        let mounts = tempfile::tempdir().unwrap();
        for (path, limit) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "5000\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("slurm/slowed/memory.high", "700\n"),
            ("memory/memory.limit_in_bytes", "8000\n"),
            ("memory/job/memory.limit_in_bytes", "3000\n"),
        ] {
            let path = mounts.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        let limit = |groups| limit_of_groups(groups, mounts.path());
        assert_eq!(limit("0::/slurm/job/step\n"), Some(5000));
        assert_eq!(limit("0::/slurm/slowed\n"), Some(700));
        assert_eq!(limit("5:cpu,cpuacct:/slurm\n4:memory:/job/task\n0::/\n"), Some(3000));
        // A container sees its own group at the top, under the host's name for it.
        assert_eq!(limit("4:memory:/docker/1f2e\n"), Some(8000));
        assert_eq!([limit("0::/\n"), limit("")], [None, None]);
    }

    #[test]
    fn the_default_leaves_room_for_the_margin() {
        assert_eq!(limit_within(16 << 30, None), 12 << 30);
        for megabytes in [64, 100, 500] {
            assert!(limit_within(megabytes << 20, None) / 4 * 5 + OVERHEAD <= megabytes << 20);
        }
        assert_eq!(limit_within(16 << 30, Some(150 << 20)), 40 << 20);
    }
}
