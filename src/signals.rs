//! Ctrl-C, SIGTERM and SIGHUP. They end the program at once, unless it has something to finish.

use std::{
    sync::{
        LazyLock,
        atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::SeqCst},
    },
    time::Instant,
};

use signal_hook::{consts, low_level};

use crate::base::CancelToken;

/// `timeout` sends its signal to the child and to its group, and that is not a second Ctrl-C.
const ECHO_MILLISECONDS: u64 = 30;

/// With its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Hangup = 129,
    Interrupt = 130,
    Terminate = 143,
}

struct Listener {
    token: CancelToken,
    started: Instant,
    is_deferred: AtomicBool,
    /// The exit code of the first signal, or 0.
    first: AtomicU8,
    /// In milliseconds from the start.
    first_at: AtomicU64,
}

static LISTENER: LazyLock<Listener> = LazyLock::new(|| Listener {
    token: CancelToken::new(),
    started: Instant::now(),
    is_deferred: AtomicBool::new(false),
    first: AtomicU8::new(0),
    first_at: AtomicU64::new(u64::MAX),
});

impl Listener {
    fn hear(&self, signal: Signal) {
        let now = self.started.elapsed().as_millis() as u64;
        let is_second =
            now.saturating_sub(self.first_at.fetch_min(now, SeqCst)) > ECHO_MILLISECONDS;
        if !self.is_deferred.load(SeqCst) || (is_second && signal == Signal::Interrupt) {
            low_level::exit(signal as i32);
        }
        record(signal);
        self.token.cancel();
    }
}

pub fn listen() {
    let listener: &'static Listener = &LISTENER;
    let register = |number, signal| {
        if !is_ignored(number) {
            // SAFETY: `hear` only reads the clock, uses atomics and calls `_exit`, as a handler may. If
            // it cannot be set, the signal still ends the program.
            _ = unsafe { low_level::register(number, move || listener.hear(signal)) };
        }
    };
    register(consts::SIGINT, Signal::Interrupt);
    register(consts::SIGTERM, Signal::Terminate);
    #[cfg(unix)]
    {
        register(consts::SIGHUP, Signal::Hangup);
        // SAFETY: to ignore a signal runs no code of ours. A file past `ulimit -f` is then a failed
        // write like any other.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
    }
}

/// What the parent ignores stays ignored: SIGHUP under `nohup`, and SIGINT in a script's `&` job.
#[cfg(unix)]
fn is_ignored(number: i32) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}

/// From now on a signal only cancels the [`token`], and a second Ctrl-C ends the program.
pub fn defer() {
    LISTENER.is_deferred.store(true, SeqCst);
}

pub fn token() -> &'static CancelToken {
    &LISTENER.token
}

/// For Ctrl-C in raw mode, where it is only a key.
pub fn record(signal: Signal) {
    _ = LISTENER.first.compare_exchange(0, signal as u8, SeqCst, SeqCst);
}

/// The first signal, if there has been one.
pub fn received() -> Option<Signal> {
    let code = LISTENER.first.load(SeqCst);
    [Signal::Hangup, Signal::Interrupt, Signal::Terminate]
        .into_iter()
        .find(|&signal| signal as u8 == code)
}
