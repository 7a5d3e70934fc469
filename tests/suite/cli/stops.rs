//! Signals, time and memory stop a run on a whole generation, which is reported and saved.

use std::{
    io::Read,
    process::{Child, Command},
    thread,
    time::Duration,
};

use super::{Folder, Outcome};

const EXPLOSION: &str = "x = 4, y = 4, rule = B2/S\n2o$bo$3o$o2bo!";

fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

fn wait_for(folder: &Folder, name: &str) {
    while !folder.path(name).exists() {
        thread::sleep(Duration::from_millis(2));
    }
}

/// The report and each file have one generation of the explosion, with the right cells.
#[track_caller]
fn assert_saved(folder: &Folder, stopped: &Outcome, names: &[&str]) {
    let generation = &stopped.json()["generation"];
    let cells = |words: &str| {
        let text = folder.run(&format!("run {words} -o -")).quiet();
        text.lines().filter(|line| !line.starts_with("#C ")).collect::<String>()
    };
    let right = cells(&format!("seeds.rle -g {generation}"));
    assert!(names.iter().all(|name| cells(&format!("{name} -g 0")) == right), "{stopped:?}");
}

#[test]
fn a_signal_stops_every_engine() {
    for (engine, signal, code) in [
        ("auto", "INT", 130),
        ("cells", "TERM", 143),
        ("tiles", "HUP", 129),
        ("hashlife", "INT", 130),
    ] {
        let folder = Folder::new();
        folder.write("seeds.rle", EXPLOSION);
        let words = format!(
            "run seeds.rle -g 1e9 --engine {engine} --json -o last.rle --checkpoint saved.mc --checkpoint-every 20ms"
        );
        let child = folder.command(&words).spawn().unwrap();
        wait_for(&folder, "saved.mc");
        send(signal, &child);
        let stopped = Outcome::of(child);
        stopped.assert_stops(code, "by a signal", &words);
        assert_saved(&folder, &stopped, &["last.rle", "saved.mc"]);
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    for (ignored, heard, code) in [("INT", "TERM", 143), ("HUP", "INT", 130), ("TERM", "HUP", 129)]
    {
        let folder = Folder::new();
        let words = "run acorn -g 1e9 --engine cells --checkpoint saved.mc --checkpoint-every 20ms";
        let child = folder.command_after(&format!("trap '' {ignored}"), words).spawn().unwrap();
        wait_for(&folder, "saved.mc");
        send(ignored, &child);
        send(heard, &child);
        assert_eq!(Outcome::of(child).code, code);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_of_the_system_stops_a_run_before_it_aborts() {
    for (limit, options) in [
        ("-v 60000", "--threads 64"),
        ("-d 30000", "--engine tiles"),
        ("-v 60000", "--engine hashlife"),
        ("-v 60000", "--engine cells"),
    ] {
        let folder = Folder::new();
        folder.write("seeds.rle", EXPLOSION);
        let words = format!("run seeds.rle -g 1e9 {options} --json -o last.mc");
        let stopped =
            Outcome::of(folder.command_after(&format!("ulimit {limit}"), &words).spawn().unwrap());
        stopped.assert_stops(3, "needs more memory", "last.mc");
        let saved = folder.run("bbox last.mc --json").json();
        assert!(["generation", "population"].iter().all(|&key| saved[key] == stopped.json()[key]));
    }
}

#[test]
fn a_timeout_ends_the_wait_for_input() {
    let folder = Folder::new();
    let commands = ["run - -g 1", "fate -", "render - -o a.png", "plot - -g 1 -o a.png"];
    let children = commands.map(|words| folder.command(&format!("{words} --timeout 1ms")).spawn());
    for mut child in children.map(Result::unwrap) {
        let _open = child.stdin.take();
        Outcome::of(child).assert_says(3, "stopped while reading");
    }
}

#[test]
fn only_a_run_with_no_file_says_that_nothing_was_saved() {
    let (folder, words) = (Folder::new(), "run acorn -g 1e9 --engine cells --timeout 20ms");
    folder.run(words).assert_stops(3, "--timeout", "nothing was saved");
    let stopped = folder.run(&format!("{words} --checkpoint /dev/stdout"));
    stopped.assert_says(3, "--timeout");
    assert!(stopped.stdout.contains("sparselife-checkpoint"));
}

#[test]
fn a_reader_that_takes_nothing_cannot_keep_a_search_from_stopping() {
    let folder = Folder::new();
    let mut child = folder.command("soups --seeds 0..1e9 --size 2x2 --csv").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
    // Long enough to fill the pipe.
    thread::sleep(Duration::from_millis(500));
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(143));
}

#[test]
fn time_and_memory_stop_every_engine() {
    for engine in ["auto", "cells", "tiles", "hashlife"] {
        for (limit, cause) in [("--timeout 50ms", "--timeout"), ("--max-memory 1M", "--max-memory")]
        {
            let folder = Folder::new();
            folder.write("seeds.rle", EXPLOSION);
            let stopped = folder
                .run(&format!("run seeds.rle -g 1e9 --engine {engine} {limit} --json -o last.rle"));
            stopped.assert_stops(3, cause, "--to-generation 1000000000");
            assert_saved(&folder, &stopped, &["last.rle"]);
        }
    }
}

#[test]
fn a_timeout_ends_a_picture_and_a_plot_with_what_there_is() {
    let folder = Folder::new();
    folder.write("seeds.rle", EXPLOSION);
    for (command, name) in
        [("render", "last.png"), ("render --size 64", "run.gif"), ("plot", "plot.svg")]
    {
        let stopped = folder.run(&format!("{command} seeds.rle -g 1e6 --timeout 50ms -o {name}"));
        stopped.assert_says(3, "--timeout");
        assert!(folder.path(name).metadata().unwrap().len() > 100);
    }
}

#[test]
fn a_reader_that_takes_nothing_cannot_keep_a_run_from_saving() {
    let folder = Folder::new();
    let mut child = folder.command("run glider -g 1e30 --every 1 -o last.rle").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().code(), Some(143));
    assert_eq!(folder.run("bbox last.rle --json").json()["population"], 5);
}

#[test]
fn a_second_ctrl_c_quits_at_once() {
    // Nobody reads the pipe, so the save would never end.
    let folder = Folder::new();
    assert!(Command::new("mkfifo").arg(folder.path("pipe.rle")).status().unwrap().success());
    let mut child = folder.command("run glider -g 1e30 --every 1 -o pipe.rle").spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    send("INT", &child);
    thread::sleep(Duration::from_millis(300));
    assert!(child.try_wait().unwrap().is_none());
    send("INT", &child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn the_command_that_resumes_is_one_for_the_shell() {
    let folder = Folder::new();
    let mut command = folder.command("run acorn -g 2000 --engine cells --max-memory 100K --csv");
    let stopped = Outcome::of(command.arg("--checkpoint=-it's $HOME;.rle").spawn().unwrap());
    let (_, script) = stopped.stderr.split_once("to resume: ").unwrap();
    let resumed =
        Command::new("sh").args(["-c", script]).current_dir(folder.path(".")).output().unwrap();
    assert!(String::from_utf8_lossy(&resumed.stderr).contains("going on"), "{resumed:?}");
    assert_eq!(resumed.stdout, folder.run("bbox acorn -g 2000 --csv").quiet().as_bytes());
}
