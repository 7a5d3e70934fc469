//! What may end a run early, and why one ended.

use std::{
    panic::RefUnwindSafe,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::platform::usual_memory;

/// Bounds on the memory and the time of a run, and a way to cancel it.
///
/// ```
/// use std::time::Duration;
/// use sparselife::{Limits, Pattern, Stop, Universe};
///
/// let explosion = "2o$bo$3o$o2bo!".parse::<Pattern>()?.with_rule("B2/S".parse()?);
/// let mut universe = Universe::new(explosion)?;
/// universe.set_limits(Limits::default().with_memory(200_000).with_timeout(Duration::from_secs(60)));
/// assert_eq!(universe.advance(1_000_000), Err(Stop::OutOfMemory));
/// println!("it came to generation {}", universe.generation());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) memory: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancel: Option<CancelToken>,
}

/// Any time, and three quarters of the memory that the machine or the control group has. Under
/// `ulimit -v` or `-d`, a third of that.
impl Default for Limits {
    fn default() -> Self {
        Self { memory: usual_memory(), deadline: None, cancel: None }
    }
}

impl Limits {
    /// Stops a run that needs more than so many bytes, with [`Stop::OutOfMemory`].
    ///
    /// Room to take a snapshot and to save it is set aside, for which the limit may be passed by a
    /// quarter and 20 MB. Patterns that the caller keeps are not counted.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Stops a run at this moment, with [`Stop::Deadline`].
    ///
    /// A step that is under way may be given up, and must then be done again. So to show progress,
    /// use [`Universe::advance_with_progress`](crate::Universe::advance_with_progress) instead.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// As [`Limits::with_deadline`], so long from now.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(timeout), ..self }
    }

    /// Stops a run once the token is cancelled, with [`Stop::Cancelled`].
    #[must_use]
    pub fn with_cancel_token(self, token: &CancelToken) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }
}

/// Cancels runs, from any thread or from a signal handler. Its clones are the same token.
///
/// ```
/// use sparselife::{CancelToken, Limits, Pattern, Stop, Universe};
///
/// let token = CancelToken::new();
/// let mut universe = Universe::new(Pattern::builtin("acorn")?)?;
/// universe.set_limits(Limits::default().with_cancel_token(&token));
/// std::thread::spawn(move || token.cancel()).join().unwrap();
/// assert_eq!(universe.advance(5206), Err(Stop::Cancelled));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, derive_more::Debug, Default)]
pub struct CancelToken {
    is_cancelled: Arc<AtomicBool>,
    /// It is asked whenever the work looks at the token, on any thread. A yes cancels.
    #[debug(skip)]
    pub(crate) question: Option<Arc<dyn Fn() -> bool + Send + Sync + RefUnwindSafe>>,
}

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run whose [`Limits`] have this token, now and later.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::SeqCst);
    }

    /// Whether [`CancelToken::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        if self.question.as_ref().is_some_and(|ask| ask()) {
            self.cancel();
        }
        self.is_cancelled.load(Ordering::SeqCst)
    }
}

/// Pauses a [`Universe`](crate::Universe) from any thread. Unlike a cancellation or a deadline, a pause
/// throws no work away: an advance to the same generation takes up even a step that was under way.
///
/// ```
/// use sparselife::{Pattern, Stop, Universe};
///
/// let mut universe = Universe::new(Pattern::builtin("acorn")?)?;
/// let handle = universe.pause_handle();
/// let other = std::thread::spawn(move || handle.pause());
/// while universe.advance_to(5206) == Err(Stop::Paused) {
///     println!("paused at generation {}", universe.generation());
/// }
/// assert_eq!(universe.population(), 633u32.into());
/// # other.join().unwrap();
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PauseHandle(pub(crate) Arc<AtomicBool>);

impl PauseHandle {
    /// Ends the advance that is under way, or else the next one, with [`Stop::Paused`].
    pub fn pause(&self) {
        self.0.store(true, Ordering::SeqCst);
    }
}

/// Why a universe stopped short. It is on a whole generation, and can go on under other [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The deadline has passed.
    #[error("the time is up")]
    Deadline,
    /// The [`CancelToken`] was cancelled.
    #[error("the run was cancelled")]
    Cancelled,
    /// The next step needs more memory, or the limit keeps HashLife's steps so short that it would
    /// never arrive.
    #[error("the run needs more memory than its limit allows")]
    OutOfMemory,
    /// The next step could reach a cell too far from the others for the engine that the
    /// [`Settings`](crate::Settings) name.
    #[error("the engine cannot follow cells so far apart")]
    OutOfRange,
    /// The generation asked for is before the present one.
    #[error("a pattern cannot be run backwards")]
    InThePast,
    /// A [`PauseHandle`] asked for it.
    #[error("the run was paused")]
    Paused,
}
