//! How much memory this process may have. The system lends more than that, and kills a process that
//! goes on to use it.

use std::{fs, path::Path, sync::LazyLock};

/// The least of the machine's memory and the limits of the process's control groups, in MiB; `None`
/// if none of them can be read.
pub(crate) static LIMIT_MIB: LazyLock<Option<usize>> = LazyLock::new(|| {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let bytes =
        machine.into_iter().chain(cgroup_limit(Path::new("/sys/fs/cgroup"), &groups)).min()?;
    usize::try_from(bytes >> 20).ok()
});

/// The least limit on the groups that `/proc/self/cgroup` lists, and on those above them: Slurm and
/// systemd limit a job, and run each of its processes further down.
fn cgroup_limit(mount: &Path, groups: &str) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                (mount.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        // Version 2 writes `max` for no limit.
        let read =
            |group| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "500\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("other/memory.max", "1\n"),
            ("memory/memory.limit_in_bytes", "8000\n"),
            ("memory/job/memory.limit_in_bytes", "700\n"),
            ("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        let limit = |groups| cgroup_limit(mount.path(), groups);
        assert_eq!(limit("0::/slurm/job/step/task\n"), Some(500));
        assert_eq!(limit("5:cpu:/other\n4:blkio,memory:/job/step\n0::/\n"), Some(700));
        assert_eq!(limit("4:memory:/docker/mounted-as-the-root\n"), Some(8000));
        assert_eq!((limit("0::/\n"), limit("")), (None, None));
    }
}
