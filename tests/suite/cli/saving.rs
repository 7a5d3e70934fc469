//! A file that stands in for an old one, and a result that cannot go where it was asked.

use std::{
    fs::{self, Permissions},
    io::Write,
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown},
        process::CommandExt,
    },
    process::{Command, Stdio},
};

use super::{Folder, Outcome, run};

/// Runs a command whose folder `out` goes away between its check and its save.
fn losing_the_folder(folder: &Folder, words: &str) -> Outcome {
    fs::create_dir(folder.path("out")).unwrap();
    let mut child = folder.command(words).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // No pipe holds so much, so the command has come to its reading.
    input.write_all(&[b'\n'; 2 << 20]).unwrap();
    fs::remove_dir(folder.path("out")).unwrap();
    input.write_all(b"bo$2bo$3o!").unwrap();
    drop(input);
    Outcome::of(child)
}

#[test]
fn a_result_whose_path_fails_after_the_run_is_kept() {
    for (options, words, name) in [
        ("-o out/end.rle", "The result is in end.2.mc", "end.2.mc"),
        ("--checkpoint out/end.rle", "generation 40 is in end.2.mc", "end.2.mc"),
        ("-o out/end.rle --checkpoint run.mc", "The result is in run.mc", "run.mc"),
        ("-o good.rle --checkpoint out/end.rle", "cannot write out/end.rle", "good.rle"),
    ] {
        let folder = Folder::new();
        folder.write("end.mc", "other");
        let outcome = losing_the_folder(&folder, &format!("run - -g 40 {options}"));
        assert!(outcome.code == 1 && outcome.stderr.contains(words), "{outcome:?}");
        let kept = folder.run(&format!("bbox {name} --json")).quiet();
        assert_eq!(kept, run("bbox glider -g 40 --json").quiet());
        assert!(folder.read("end.mc") == "other" && folder.names().len() == 2);
    }
}

#[test]
fn a_picture_whose_path_fails_after_the_run_is_kept() {
    for (command, name) in [("render", "a.gif"), ("render", "a.png"), ("plot", "a.svg")] {
        let folder = Folder::new();
        losing_the_folder(&folder, &format!("{command} - -g 4 -o out/{name}"))
            .assert_says(1, &format!("The result is in {name}"));
        folder.pipe("bo$2bo$3o!", &format!("{command} - -g 4 -o right-{name}")).quiet();
        let [kept, right] = [name, &format!("right-{name}")].map(|at| fs::read(folder.path(at)));
        assert_eq!(kept.unwrap(), right.unwrap());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_a_device_does_not_take_is_kept() {
    let folder = Folder::new();
    let child = folder.command_after("exec >/dev/full", "run glider -g 4 -o -").spawn().unwrap();
    Outcome::of(child).assert_says(1, "The result is in sparselife.mc");
    assert_eq!(folder.run("bbox sparselife.mc --json").json()["generation"], 4);
}

/// A folder with the sticky bit or not, a file of user 1 in it, and the command as user 2 of groups 2
/// and 7. `None` unless the tests run as a user who can arrange that.
fn as_another_user(
    folder_mode: u32,
    group: u32,
    mode: u32,
    words: &str,
) -> Option<(Folder, Outcome)> {
    let folder = Folder::new();
    folder.write("old.rle", "3o!");
    if chown(folder.path("old.rle"), Some(1), Some(group)).is_err() {
        eprintln!("not run: only root can make another user's file");
        return None;
    }
    for (name, mode) in [(".", folder_mode), ("old.rle", mode)] {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    // The build's own folder may be closed to that user. A copy made by this process could still be
    // open in another test's child.
    let copy =
        Command::new("cp").arg(env!("CARGO_BIN_EXE_sparselife")).arg(folder.path("life")).status();
    assert!(copy.unwrap().success());
    let mut command = Command::new(folder.path("life"));
    command.args(words.split(' ')).current_dir(folder.path("."));
    // SAFETY: these calls may be made between `fork` and `exec`, and the list outlives its call.
    unsafe {
        command.pre_exec(|| {
            let failed = libc::setgroups(1, [7].as_ptr()) | libc::setgid(2) | libc::setuid(2);
            if failed == 0 { Ok(()) } else { Err(std::io::Error::last_os_error()) }
        });
    }
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    Some((folder, Outcome::of(child)))
}

#[test]
fn a_replaced_file_keeps_its_group_or_gives_no_other_its_rights() {
    for (group, mode, right) in [(7, 0o660, (7, 0o660)), (8, 0o662, (2, 0o622))] {
        let words = "run glider -g 4 -o old.rle";
        let Some((folder, outcome)) = as_another_user(0o777, group, mode, words) else { return };
        outcome.quiet();
        let file = folder.path("old.rle").metadata().unwrap();
        assert_eq!((file.gid(), file.mode() & 0o777), right);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_cannot_be_replaced_is_refused_before_the_run() {
    let words = "run acorn -g 1e30 --engine cells -o old.rle";
    let Some((folder, outcome)) = as_another_user(0o1777, 7, 0o666, words) else { return };
    outcome.assert_says(1, "its folder does not let this user replace it");
    assert_eq!(folder.names(), ["life", "old.rle"]);

    let mount = "mount --bind old.rle old.rle";
    let in_own_mounts = |script: &str| {
        let mut command = Command::new("unshare");
        command.args(["--mount", "sh", "-c", script]).current_dir(folder.path("."));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map(Outcome::of)
    };
    if !in_own_mounts(mount).is_ok_and(|outcome| outcome.code == 0) {
        return eprintln!("not run: this system allows no bind mount");
    }
    in_own_mounts(&format!("{mount} && ./life {words}")).unwrap().assert_says(1, "mount point");
    assert_eq!(folder.names(), ["life", "old.rle"]);
}
