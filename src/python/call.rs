//! One long call: it runs without the GIL and within its limits, shows progress, and ends on Ctrl-C.
//!
//! The work stays on the calling thread, so a short call costs no hand-over. Whenever it looks at its
//! [`CancelToken`] and some time has passed, the token lets Python run its signal handlers.

use std::{
    fmt::Display,
    panic,
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use clap::ValueEnum;
use pyo3::{
    prelude::*,
    types::{PyBool, PyDict},
};

use super::{
    keywords::Keywords,
    values::{int, of_another_type},
};
use crate::{
    CancelToken, Error, ErrorKind, Limits, Pattern, Settings, Stop, UBig,
    base::Budget,
    cli::options::{EngineChoice, quantity},
    error::Result,
    platform::sync::{Mutex, lock},
};

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// After a stop, the time that work on another thread gets to end by itself.
const LAST_MOMENT: Duration = Duration::from_millis(400);

/// To list or sort more takes a good part of a second, without a look at the time.
const FEW_TO_ASK_ABOUT: u32 = 500_000;

#[derive(Clone)]
pub struct Call {
    pub limits: Limits,
    pub settings: Settings,
    /// As it was given. Above 1 GiB it raises the limits on files.
    pub max_memory: Option<u64>,
    pub token: CancelToken,
    lookout: Arc<Lookout>,
}

struct Lookout {
    caller: ThreadId,
    state: Mutex<LookoutState>,
}

struct LookoutState {
    due: Instant,
    /// The keyword `progress`.
    choice: Option<Py<PyAny>>,
    /// It is made at the first look.
    reporter: Option<Py<PyAny>>,
    done: UBig,
    total: Option<UBig>,
    unit: &'static str,
    /// By a signal handler or by the reporter.
    raised: Option<PyErr>,
}

/// The keywords `engine` and `threads`.
pub fn settings(keywords: &mut Keywords) -> PyResult<Settings> {
    let engine = keywords.parse_with("engine", |name| {
        EngineChoice::from_str(name, true).or(Err("expected auto, cells, tiles or hashlife"))
    })?;
    let threads = keywords.count_with("threads", quantity::positive_usize)?;
    Ok(Settings { engine: engine.and_then(EngineChoice::kind), threads, ..Settings::default() })
}

impl Call {
    /// Reads the keywords of the limits, which are the last.
    pub fn new(mut keywords: Keywords) -> PyResult<Self> {
        let timeout = keywords.parse_with("timeout", quantity::duration)?;
        let max_memory = keywords.parse_with("max_memory", quantity::memory)?;
        let choice = keywords.read("progress", |name, value| {
            match value.is_instance_of::<PyBool>() || value.is_callable() {
                true => Ok(value.clone().unbind()),
                false => Err(of_another_type(name, value, "expected True, False or a function")),
            }
        })?;
        keywords.finish()?;

        let (due, (reporter, done, total, unit, raised)) =
            (Instant::now() + LOOK_EVERY, Default::default());
        let state = LookoutState { due, choice, reporter, done, total, unit, raised };
        let lookout =
            Arc::new(Lookout { caller: thread::current().id(), state: Mutex::new(state) });
        // A universe keeps its limits after the call.
        let (mut token, asked) = (CancelToken::new(), Arc::downgrade(&lookout));
        token.question = Some(Arc::new(move || asked.upgrade().is_some_and(|at| at.must_stop())));
        let limits = Limits::default().with_cancel_token(&token);
        let limits = max_memory.into_iter().fold(limits, Limits::with_memory);
        let limits = timeout.into_iter().fold(limits, Limits::with_timeout);
        Ok(Self { limits, settings: Settings::default(), max_memory, token, lookout })
    }

    /// With the default limits.
    pub fn plain(py: Python) -> PyResult<Self> {
        Self::new(Keywords::of(&PyDict::new(py)))
    }

    /// For work that advances a pattern.
    pub fn with_an_engine(mut keywords: Keywords) -> PyResult<Self> {
        Ok(Self { settings: settings(&mut keywords)?, ..Self::new(keywords)? })
    }

    /// Says what the progress counts.
    pub fn expect(&self, total: Option<UBig>, unit: &'static str) {
        let mut state = lock(&self.lookout.state);
        (state.total, state.unit) = (total, unit);
    }

    pub fn has_done(&self, done: impl Into<UBig>) {
        lock(&self.lookout.state).done = done.into();
    }

    /// Whether there is time to go on.
    pub fn check(&self) -> Result<()> {
        Budget::of(&self.limits).check().map_err(|stop| Error::stop(stop, ""))
    }

    /// Refuses what would take more memory than the limit.
    pub fn afford(&self, bytes: UBig, what: impl Display) -> Result<usize> {
        let bytes = usize::try_from(bytes).ok().filter(|&bytes| bytes as u64 <= self.limits.memory);
        bytes
            .filter(|&bytes| isize::try_from(bytes).is_ok())
            .ok_or_else(|| Error::stop(Stop::OutOfMemory, what))
    }

    /// For work that heeds the limits.
    pub fn run<T: Send>(&self, py: Python, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
        let outcome = py.detach(work);
        let (reporter, raised) = {
            let mut state = lock(&self.lookout.state);
            (state.reporter.take(), state.raised.take())
        };
        let closed = reporter.map(|reporter| reporter.call_method0(py, "close"));
        match (raised, outcome) {
            // Such as a checkpoint that could not be saved.
            (Some(raised), Err(error)) if error.stopped_by().is_none() => {
                raised.set_cause(py, Some(error.into()));
                Err(raised)
            }
            (Some(raised), _) => Err(raised),
            (None, outcome) => closed.transpose().and(outcome.map_err(PyErr::from)),
        }
    }

    /// The work leaves its result, or else what it had come to, which then goes with the error.
    pub fn run_keeping<'py, T: IntoPyObject<'py> + Send>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut Option<T>) -> Result<()> + Send,
    ) -> PyResult<T> {
        let mut kept = None;
        match (self.run(py, || work(&mut kept)), kept) {
            (Err(error), Some(partial)) => {
                error.value(py).setattr("_partial", partial)?;
                Err(error)
            }
            (outcome, kept) => outcome.map(|()| kept.expect("work that ends has a result")),
        }
    }

    /// The same for a question about a pattern, which for a large one is put on another thread.
    pub fn ask<'py, T: IntoPyObject<'py> + Send + 'static>(
        &self,
        py: Python<'py>,
        pattern: &Pattern,
        work: impl FnOnce(&Self, &Pattern, &mut Option<T>) -> Result<()> + Send + 'static,
    ) -> PyResult<T> {
        self.run_keeping(py, |kept| {
            if pattern.population() <= FEW_TO_ASK_ABOUT.into() {
                return work(self, pattern, kept);
            }
            let (call, pattern, mut own) = (self.clone(), pattern.clone(), None);
            let outcome;
            (outcome, *kept) =
                self.wait_for(LAST_MOMENT, move || Ok((work(&call, &pattern, &mut own), own)))?;
            outcome
        })
    }

    /// For work that does not look at the time. It gets a thread of its own, which after a stop is left to finish.
    pub fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.wait_for(Duration::ZERO, work)
    }

    fn wait_for<T: Send + 'static>(
        &self,
        last_moment: Duration,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (working, ending) = mpsc::channel::<()>();
        let thread = thread::Builder::new().spawn(move || (work(), working).0);
        let thread = thread.map_err(|error| Error::new(ErrorKind::System, error))?;
        let outlasts = |time| ending.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while outlasts(LOOK_EVERY) {
            if let Err(stop) = self.check()
                && outlasts(last_moment)
            {
                self.token.cancel();
                return Err(stop);
            }
        }
        thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    }

    pub fn run_aside<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.run(py, || self.aside(work))
    }

    /// The same for work that is most often too brief to be worth a thread, or even letting go of the GIL.
    pub fn run_aside_unless<T: Send + 'static>(
        &self,
        py: Python,
        is_brief: bool,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if is_brief { Ok(work()?) } else { self.run_aside(py, work) }
    }
}

impl Lookout {
    fn must_stop(&self) -> bool {
        if thread::current().id() != self.caller {
            return false;
        }
        // Python's code cannot reach this lock, so it may be held while that runs.
        let mut state = lock(&self.state);
        if state.raised.is_none() && Instant::now() >= state.due {
            state.raised = Python::try_attach(|py| state.look(py).err()).flatten();
            state.due = Instant::now() + LOOK_EVERY;
        }
        state.raised.is_some()
    }
}

impl LookoutState {
    fn look(&mut self, py: Python) -> PyResult<()> {
        py.check_signals()?;
        let reporter = match self.reporter.take() {
            Some(reporter) => reporter,
            None => py
                .import("sparselife._progress")?
                .call_method1("Reporter", (&self.choice,))?
                .unbind(),
        };
        let total = self.total.clone().map(|total| int(py, total)).transpose()?;
        let progress = (int(py, self.done.clone())?, total, self.unit);
        self.reporter.insert(reporter).call_method1(py, "show", progress).map(drop)
    }
}
