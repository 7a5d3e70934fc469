//! Advances a pattern: at one go, as a universe, or as a run that watches for events.

use std::{
    cell::RefCell,
    ops::ControlFlow::{Break, Continue},
    sync::{Mutex, MutexGuard, TryLockError},
};

use pyo3::prelude::*;

use super::{
    call::{Call, settings},
    keywords::{Dict, Keywords},
    pattern::PyPattern,
    questions::BYTES_PER_ROW,
    values::{Corners, Value, corners, int, natural, path},
};
use crate::{
    Error, Pattern, Run, RunOptions, Stop, UBig, Universe,
    analysis::QuickStepper,
    cli::options::quantity,
    error::Result,
    run::RunEvent,
    strings::{brief, json},
};

thread_local! {
    static STEPPER: RefCell<QuickStepper> = RefCell::default();
}

fn advance_to(universe: &mut Universe, end: &UBig, call: &Call) -> Result<()> {
    let start = universe.generation().clone();
    let generations = end - &start;
    call.expect(Some(generations.clone()), "generations");
    universe.set_limits(call.limits.clone());
    let outcome =
        universe.advance_with_progress(generations, |now| call.has_done(now.generation() - &start));
    outcome.map_err(|stop| Error::stopped(stop, universe))
}

#[pyfunction]
pub fn advance(
    py: Python,
    pattern: &PyPattern,
    generations: &Value,
    keywords: &Dict,
) -> PyResult<PyPattern> {
    let (generations, PyPattern(start)) = (natural("generations", generations)?, pattern);
    let call = Call::with_an_engine(Keywords::of(keywords))?;
    let (end, path) = (&start.generation + &generations, call.settings.chosen_vector_path());
    let quickly = |stepper: &mut QuickStepper| {
        Some((stepper.towards(start, &generations, path)?, stepper.has_seen_a_gun()))
    };
    let further = call.settings.engine.is_none().then(|| STEPPER.with_borrow_mut(quickly));
    let (start, is_a_gun) = further.flatten().unwrap_or_else(|| (start.clone(), false));
    if start.generation == end {
        return Ok(PyPattern(start));
    }
    call.run_keeping(py, |reached| {
        let mut universe = Universe::with_settings(start, call.settings)?;
        universe.is_a_gun = is_a_gun;
        let outcome = advance_to(&mut universe, &end, &call);
        *reached = is_wanted(&outcome).then(|| PyPattern(universe.snapshot()));
        outcome
    })
}

/// Whoever presses Ctrl-C should not have to wait for a snapshot.
fn is_wanted(outcome: &Result<()>) -> bool {
    outcome.as_ref().err().and_then(Error::stopped_by) != Some(Stop::Cancelled)
}

#[pyclass(frozen, name = "Universe", module = "sparselife._native")]
pub struct PyUniverse(Mutex<Universe>);

/// It does not wait, since the other use may be this thread's own, or may have ended with a fork.
pub fn alone<'a, T>(mutex: &'a Mutex<T>, name: &str) -> Result<MutexGuard<'a, T>> {
    mutex.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => Error::usage(format!("the {name} is in use by another call")),
        TryLockError::Poisoned(_) => {
            Error::usage(format!("the {name} was broken by an earlier call"))
        }
    })
}

impl PyUniverse {
    fn get(&self) -> Result<MutexGuard<'_, Universe>> {
        alone(&self.0, "universe")
    }
}

#[pymethods]
impl PyUniverse {
    #[new]
    fn new(pattern: &PyPattern, keywords: &Dict) -> PyResult<Self> {
        let mut keywords = Keywords::of(keywords);
        let settings = settings(&mut keywords)?;
        keywords.finish()?;
        Ok(Self(Universe::with_settings(pattern.0.clone(), settings).map_err(Error::from)?.into()))
    }

    fn advance(&self, py: Python, generations: &Value, keywords: &Dict) -> PyResult<()> {
        let (generations, call) =
            (natural("generations", generations)?, Call::new(Keywords::of(keywords))?);
        let universe = &mut *self.get()?;
        let end = universe.generation() + generations;
        call.run(py, || advance_to(universe, &end, &call))
    }

    fn advance_to(&self, py: Python, generation: &Value, keywords: &Dict) -> PyResult<()> {
        let (end, call) = (natural("generation", generation)?, Call::new(Keywords::of(keywords))?);
        let universe = &mut *self.get()?;
        if end < *universe.generation() {
            let (end, now) = (brief(&end), brief(universe.generation()));
            let cause =
                format!("generation {end} is in the past: the pattern is at generation {now}");
            return Err(Error::usage(cause).into());
        }
        call.run(py, || advance_to(universe, &end, &call))
    }

    fn generation<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        int(py, self.get()?.generation().clone())
    }

    fn population<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        int(py, self.get()?.population())
    }

    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Option<Corners<'py>>> {
        corners(py, self.get()?.bounding_box())
    }

    fn engine(&self) -> PyResult<String> {
        Ok(self.get()?.engine().to_string())
    }

    fn snapshot(&self, py: Python) -> PyResult<PyPattern> {
        let universe = &*self.get()?;
        Ok(PyPattern(py.detach(|| universe.snapshot())))
    }
}

/// The reports as lines of JSON, and the pattern of the last.
type Reports = (Vec<String>, PyPattern);

#[pyfunction]
pub fn run(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<Reports> {
    let mut keywords = Keywords::of(keywords);
    let every = keywords.count_with("every", quantity::positive_count)?;
    let options = run_options(&mut keywords)?;
    let call = Call::with_an_engine(keywords)?;
    let options = RunOptions { settings: call.settings, limits: call.limits.clone(), ..options };
    let has_a_file = options.checkpoint.is_some();
    let work = move |call: &Call, pattern: &Pattern, reports: &mut Option<Reports>| {
        let (pattern, may_end_early) =
            (pattern.clone(), options.until_stale || !options.until.is_empty());
        let start = move || Run::new(pattern, &options);
        let mut run = if has_a_file { call.aside(start) } else { start() }?;
        let length = run.end.as_ref().map(|end| end - &run.first);
        if let Some((length, every)) =
            length.as_ref().zip(every.as_ref()).filter(|_| !may_end_early)
        {
            afford_reports(call, length / every)?;
        }
        call.expect(length, "generations");
        let mut lines = Vec::new();
        let outcome = report_on(&mut run, every.as_ref(), call, &mut lines);
        let outcome = run.save_after(outcome);
        *reports = is_wanted(&outcome).then(|| (lines, PyPattern(run.universe().snapshot())));
        outcome
    };
    // A checkpoint is waited for, however long it takes to save.
    match has_a_file {
        true => call.run_keeping(py, |reports| work(&call, &pattern.0, reports)),
        false => call.ask(py, &pattern.0, work),
    }
}

fn afford_reports(call: &Call, rows: UBig) -> Result<()> {
    call.afford(rows * BYTES_PER_ROW, "the table of reports").map(drop)
}

fn report_on(
    run: &mut Run,
    every: Option<&UBig>,
    call: &Call,
    lines: &mut Vec<String>,
) -> Result<()> {
    let (first, mut has_room) = (run.first.clone(), Ok(()));
    run.advance(every, &mut |event| {
        match event {
            RunEvent::Reached(run) => {
                has_room = afford_reports(call, lines.len().into());
                lines.push(json::to_string(&run.report()));
            }
            RunEvent::Tick(now) => call.has_done(now.generation() - &first),
            RunEvent::Decided(_) => {}
        }
        if has_room.is_ok() { Continue(()) } else { Break(()) }
    })?;
    has_room
}

fn run_options(keywords: &mut Keywords) -> PyResult<RunOptions> {
    let (generations, to_generation) =
        (keywords.count("generations")?, keywords.count("to_generation")?);
    if generations.is_some() && to_generation.is_some() {
        return Err(Error::usage("generations cannot be used with to_generation").into());
    }
    let (until, until_stale) = (keywords.parse_each("until")?, keywords.flag("until_stale")?);
    let usual = RunOptions::as_far_as(generations, to_generation, until, until_stale);
    Ok(RunOptions {
        envelope: keywords.flag("envelope")?,
        core: keywords.flag("core")?,
        checkpoint: keywords.read("checkpoint", path)?,
        checkpoint_every: (keywords.parse_with("checkpoint_every", quantity::duration)?)
            .unwrap_or(usual.checkpoint_every),
        ..usual
    })
}
