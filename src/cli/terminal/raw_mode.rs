//! Takes over the terminal, and gives it back on every way out: quit, error, signal and panic.

use std::{
    io::{self, BufWriter, IsTerminal, Stdout},
    mem::ManuallyDrop,
    panic, process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    time::Duration,
};

use ratatui::{
    Frame, TerminalOptions, Viewport,
    backend::CrosstermBackend,
    crossterm::{
        cursor::Show,
        event::{self, DisableMouseCapture, EnableMouseCapture},
        execute, style,
        terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen},
    },
    layout::{Rect, Size},
};

use crate::signals::{self, Signal};

/// For a terminal that does not know its size, as on a serial line.
const USUAL_AREA: Rect = Rect::new(0, 0, 80, 24);

const PANIC_EXIT_CODE: i32 = 101;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

type Screen = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal {
    /// Dropping it on a terminal that has hung up would panic.
    screen: ManuallyDrop<Screen>,
}

impl Terminal {
    pub fn open() -> io::Result<Self> {
        signals::defer();
        // The theme has had its say on NO_COLOR.
        style::force_color_output(true);
        // The first poll starts to listen for resizes, so none is lost after the size is read.
        event::poll(Duration::ZERO)?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            // Whichever thread it is, no other may draw over the message.
            let _output = io::stdout().lock();
            give_back();
            report(panic);
            process::exit(PANIC_EXIT_CODE);
        }));
        Ok(Self { screen: ManuallyDrop::new(take().inspect_err(|_| give_back())?) })
    }

    pub fn size(&mut self) -> Size {
        self.screen.get_frame().area().as_size()
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        self.screen.draw(draw).map(drop)
    }

    /// Gives a signal that has come, and fails once the terminal has hung up.
    pub fn check(&self) -> io::Result<Option<Signal>> {
        match signals::received() {
            None if !io::stdout().is_terminal() => Err(io::ErrorKind::BrokenPipe.into()),
            signal => Ok(signal),
        }
    }

    /// Ctrl-Z, which raw mode turns into a key. Returns when the shell resumes the program, and says
    /// whether it was stopped: the system does not stop a job that no shell could resume.
    pub fn suspend(&mut self) -> io::Result<bool> {
        give_back();
        let was_stopped = stop_the_job()?;
        *self.screen = take()?;
        Ok(was_stopped)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// All of it, as the terminal would: the shell may be waiting for a script around the viewer.
#[cfg(unix)]
fn stop_the_job() -> io::Result<bool> {
    /// Another thread may be the one to hear that the job goes on.
    const TIME_TO_HEAR: Duration = Duration::from_millis(20);
    let was_resumed = std::sync::Arc::default();
    let listener = signal_hook::flag::register(libc::SIGCONT, std::sync::Arc::clone(&was_resumed))?;
    rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
    std::thread::sleep(TIME_TO_HEAR);
    signal_hook::low_level::unregister(listener);
    Ok(was_resumed.load(SeqCst))
}

#[cfg(not(unix))]
fn stop_the_job() -> io::Result<bool> {
    Ok(false)
}

fn take() -> io::Result<Screen> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)?;
    let is_sized = terminal::size().is_ok_and(|(columns, rows)| columns > 0 && rows > 0);
    let viewport = if is_sized { Viewport::Fullscreen } else { Viewport::Fixed(USUAL_AREA) };
    let output = BufWriter::with_capacity(1 << 16, io::stdout());
    Screen::with_options(CrosstermBackend::new(output), TerminalOptions { viewport })
}

fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        // If the terminal is gone, there is nothing to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::{env, io::Read, thread};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// The test runs itself again in a pseudo-terminal, and panics there.
    #[test]
    fn a_panic_in_any_thread_gives_the_terminal_back() {
        const INSIDE: &str = "SPARSELIFE_TEST_PANICS";
        if env::var_os(INSIDE).is_some() {
            let _terminal = ManuallyDrop::new(Terminal::open().unwrap());
            return thread::spawn(|| panic!("on purpose")).join().unwrap_or_default();
        }
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["a_panic_in_any_thread", "--nocapture"]);
        command.env(INSIDE, "1");
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = pair.master.get_termios().unwrap();
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = String::new();
        pair.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();

        assert_eq!(child.wait().unwrap().exit_code(), 101);
        let (_, after_leaving) = output.split_once("\x1b[?1049l").unwrap();
        assert!(after_leaving.contains("on purpose"), "{output:?}");
        assert_eq!(pair.master.get_termios().unwrap(), modes);
    }
}
