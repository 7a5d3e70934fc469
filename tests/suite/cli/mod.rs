//! The real binary, run in a folder of its own.

mod bench;
mod catagolue;
mod census;
mod census_files;
mod checkpoints;
mod convert;
mod errors;
mod families;
mod fate;
mod files;
mod identify;
mod image;
mod info;
mod library;
mod loops;
mod manual;
mod pictures;
mod plots;
mod released;
mod reports;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod screen;
mod server;
mod shipping;
mod ships;
mod soups;
mod step;
#[cfg(unix)]
mod stops;
mod text_frames;
#[cfg(unix)]
mod viewer;

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

#[derive(Debug)]
struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sparselife"));
        command.args(words.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(unix)]
        hear_every_signal(&mut command);
        command
    }

    /// Runs it from a shell, after a line such as `ulimit -f 4`.
    #[cfg(unix)]
    fn command_after(&self, line: &str, words: &str) -> Command {
        let script = format!("{line}; exec '{}' {words}", env!("CARGO_BIN_EXE_sparselife"));
        let mut command = Command::new("sh");
        command.args(["-c", &script]).current_dir(self.0.path());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        hear_every_signal(&mut command);
        command
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|at| at.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    fn run(&self, words: &str) -> Outcome {
        self.pipe("", words)
    }

    fn pipe(&self, input: &str, words: &str) -> Outcome {
        let mut child = self.command(words).spawn().unwrap();
        // A command that is refused may end before it is given its input.
        let given = child.stdin.take().unwrap().write_all(input.as_bytes());
        assert!(given.err().is_none_or(|error| error.kind() == std::io::ErrorKind::BrokenPipe));
        Outcome::of(child)
    }

    /// Runs a line of the manual or the help, with no shell to take its quotes off. A viewer is made to end.
    #[track_caller]
    fn run_example(&self, words: &str) -> Outcome {
        let words = words.replace('\'', "");
        if words.starts_with("watch") {
            return self.run(&format!("{words} -g 0"));
        } else if !words.starts_with("view") {
            return self.run(&words);
        }
        // Its port may be taken here.
        let words = words.replace(" --no-open", "").replace("--port 8000", "--port 0");
        let mut child = self.command(&format!("{words} --no-open")).spawn().unwrap();
        let mut stdout = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut stdout).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(stdout.starts_with("http://127.0.0.1:"), "{words}");
        Outcome { code: 0, stdout, stderr: String::new() }
    }

    /// Runs the command that the last line of a stopped run gives.
    #[track_caller]
    fn resume(&self, stopped: &Outcome) -> Outcome {
        let (_, command) = stopped.stderr.trim_end().rsplit_once("to resume: ").unwrap();
        self.run(command.split_once(' ').unwrap().1)
    }
}

impl Outcome {
    fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

/// The tests themselves may run under `nohup`, or in the background.
#[cfg(unix)]
fn hear_every_signal(command: &mut Command) {
    // SAFETY: `signal` may be called between `fork` and `exec`.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        });
    }
}

fn run(words: &str) -> Outcome {
    Folder::new().run(words)
}

impl Outcome {
    /// Standard output, of a command that succeeded and had nothing else to say.
    #[track_caller]
    fn quiet(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (0, ""));
        self.stdout
    }

    #[track_caller]
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// An error, and below it a note on how to go on.
    #[track_caller]
    fn assert_stops(&self, code: i32, error: &str, note: &str) {
        let lines: Vec<_> = self.stderr.lines().filter(|line| !line.contains("going on")).collect();
        assert!(self.code == code && lines.len() == 2, "{self:?}");
        assert!(lines[0].contains(error) && lines[1].contains(note), "{self:?}");
    }

    #[track_caller]
    fn assert_says(&self, code: i32, words: &str) {
        assert!(self.code == code && self.stderr.contains(words), "{self:?}");
        assert_eq!(self.stderr.lines().count(), 1, "{self:?}");
    }
}
