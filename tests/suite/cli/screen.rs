//! The real binary in a pseudo-terminal, and the screen that it draws there.

use std::{
    io::{Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::Folder;

/// Only a failing test waits so long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Screen {
    parser: vt100::Parser,
    output: Receiver<Vec<u8>>,
    input: Box<dyn Write + Send>,
    terminal: Box<dyn MasterPty + Send>,
    first_modes: String,
    pub child: Box<dyn Child + Send + Sync>,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

impl Folder {
    /// 80 by 24. Words with `=` set the environment.
    pub fn open(&self, words: &str) -> Screen {
        self.open_program(env!("CARGO_BIN_EXE_sparselife"), words)
    }

    pub fn open_program(&self, program: &str, words: &str) -> Screen {
        let mut command = CommandBuilder::new(program);
        command.cwd(self.path(""));
        command.env_remove("NO_COLOR");
        for word in words.split(' ') {
            match word.split_once('=') {
                Some((name, value)) => command.env(name, value),
                None => command.arg(word),
            }
        }
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let first_modes = format!("{:?}", pair.master.get_termios().unwrap());
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let (parser, input) = (vt100::Parser::new(24, 80, 0), pair.master.take_writer().unwrap());
        Screen { parser, output, input, terminal: pair.master, first_modes, child }
    }
}

impl Screen {
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.input.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Presses a button (0 left, 1 middle, 2 right) at the first column and row, and drags it on.
    pub fn drag(&mut self, button: u8, places: &[(u16, u16)]) -> &mut Self {
        let mut report = |button, (x, y), end| {
            self.send(&format!("\x1b[<{button};{};{}{end}", x + 1u16, y + 1u16));
        };
        report(button, places[0], 'M');
        places[1..].iter().for_each(|&place| report(button + 32, place, 'M'));
        report(button, places[places.len() - 1], 'm');
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.parser.screen_mut().set_size(rows, columns);
        self.terminal.resize(size(columns, rows)).unwrap();
    }

    /// A frame comes in pieces, so a test waits for all that it expects.
    #[track_caller]
    pub fn wait_until(&mut self, is_right: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_right(self.parser.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) if Instant::now() < deadline => self.parser.process(&bytes),
                _ => panic!("the screen stays\n{}", self.text()),
            }
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// The program ends with this code, and leaves the terminal as it found it.
    #[track_caller]
    pub fn assert_ends(&mut self, code: u32) {
        self.wait_until(|screen| !screen.alternate_screen());
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        assert_eq!(self.child.wait().unwrap().exit_code(), code, "{}", self.text());
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.terminal.get_termios().unwrap()), self.first_modes);
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
