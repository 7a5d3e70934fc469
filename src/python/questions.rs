//! Fates, figures, objects, collisions and parts. An answer goes to Python as the command's JSON.

use std::cell::Cell;

use itertools::Itertools;
use pyo3::prelude::*;

use super::{
    call::Call,
    keywords::{Dict, Keywords},
    pattern::PyPattern,
    values::{Value, bounding_box, invalid, parsed},
};
use crate::{
    CollideError, Collider, Collision, Error, Fate, FateFinder, Identifier, ObjectFilter,
    ObjectFinder, Pattern, UBig, analysis, base::Budget, cli::options::quantity, error::Result,
    parts::PartFinder, strings::json,
};

/// A line of JSON, and the record that it becomes.
pub const BYTES_PER_ROW: usize = 2000;

/// No ship or oscillator that anyone would seek phase by phase has more.
const MOST_PHASES: u64 = 10_000;

thread_local! {
    /// For the objects that it knows.
    static FINDER: Cell<Option<FateFinder>> = const { Cell::new(None) };
}

/// The keywords that bound the search for a fate.
struct FateBounds {
    generations: Option<UBig>,
    max_population: Option<UBig>,
}

impl FateBounds {
    fn read(keywords: &mut Keywords) -> PyResult<Self> {
        let generations = keywords.count("generations")?;
        Ok(Self { generations, max_population: keywords.count("max_population")? })
    }

    fn finder(self, call: &Call) -> FateFinder {
        let mut finder = FINDER.take().unwrap_or_default();
        finder.generations = self.generations.unwrap_or(FateFinder::default().generations);
        (finder.max_population, finder.settings, finder.limits) =
            (self.max_population, call.settings, call.limits.clone());
        finder
    }

    fn collider(self, call: &Call) -> Collider {
        let generations = self.generations.unwrap_or(Collider::default().generations);
        let (limits, settings) = (call.limits.clone(), call.settings);
        Collider { generations, max_population: self.max_population, limits, settings }
    }
}

fn unless_stopped(fate: &Fate) -> Result<()> {
    fate.stopped.as_ref().and_then(Error::of_unknown_fate).map_or(Ok(()), Err)
}

#[pyfunction]
pub fn fate(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<String> {
    let mut keywords = Keywords::of(keywords);
    let bounds = FateBounds::read(&mut keywords)?;
    Call::with_an_engine(keywords)?.ask(py, &pattern.0, |call, pattern, answer| {
        let mut finder = bounds.finder(call);
        call.expect(Some(finder.generations.clone()), "generations");
        let fate = finder.find_with_progress(pattern, |now| {
            call.has_done(now.generation() - &pattern.generation)
        })?;
        FINDER.set(Some(finder));
        *answer = Some(json::to_string(&fate.report(pattern)));
        unless_stopped(&fate)
    })
}

#[pyfunction]
pub fn identify(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<String> {
    let mut keywords = Keywords::of(keywords);
    let max_work = keywords.count_with("max_work", quantity::count_in(0..=u64::MAX))?;
    let (max_work, bounds) =
        (max_work.unwrap_or(Identifier::default().max_work), FateBounds::read(&mut keywords)?);
    Call::with_an_engine(keywords)?.ask(py, &pattern.0, move |call, pattern, answer| {
        let mut identifier = Identifier { finder: bounds.finder(call), max_work };
        call.expect(None, "generations");
        let found = identifier.identify_with_progress(pattern, |now| call.has_done(now.clone()))?;
        FINDER.set(Some(identifier.finder));
        *answer = Some(json::to_string(&found.report(pattern)));
        unless_stopped(&found.fate)?;
        found.stopped().map_or(Ok(()), |stop| Err(Error::of_figures(stop)))
    })
}

#[pyfunction]
pub fn objects(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<Vec<String>> {
    let mut keywords = Keywords::of(keywords);
    let (only, each) = (keywords.parse_each("only")?, keywords.flag("each")?);
    let within = keywords.read("within", |_, corners| bounding_box(&corners.extract()?))?;
    let limit = keywords.count("limit")?.and_then(|limit| usize::try_from(limit).ok());
    Call::new(keywords)?.ask(py, &pattern.0, move |call, pattern, lines| {
        let finder = ObjectFinder { only, within, each, limits: call.limits.clone() };
        let afford = |rows: UBig| {
            call.check().and(call.afford(rows * BYTES_PER_ROW, "the table of objects"))
        };
        // Only a vast pattern has more ships than fit, and that can be told from its streams at once.
        if each && limit.is_none() && afford(pattern.population()).is_err() {
            let streams = ObjectFinder { each: false, ..finder.clone() }.find(pattern);
            streams.map_err(Error::of_a_survey)?.try_fold(UBig::ZERO, |rows, stream| {
                let rows = rows + stream.count;
                afford(rows.clone()).map(|_| rows)
            })?;
        }
        let objects = finder.find(pattern).map_err(Error::of_a_survey)?;
        let line =
            |(done, object): (usize, _)| afford(done.into()).map(|_| json::to_string(&object));
        *lines =
            Some(objects.take(limit.unwrap_or(usize::MAX)).enumerate().map(line).try_collect()?);
        Ok(())
    })
}

#[pyfunction]
pub fn core_box(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<String> {
    Call::new(Keywords::of(keywords))?.ask(py, &pattern.0, |call, pattern, answer| {
        let core = analysis::core_box(pattern, &Budget::of(&call.limits));
        *answer = Some(json::to_string(&core.map_err(Error::of_a_survey)?));
        Ok(())
    })
}

/// That of an object's name, or of any spelling of its code.
#[pyfunction]
pub fn apgcode(name: &Value) -> PyResult<String> {
    match parsed("object", name, str::parse)? {
        ObjectFilter::Apgcode(code) => Ok(code.to_string()),
        ObjectFilter::Kind(_) => {
            Err(invalid("object", name, "expected a name or an apgcode, not a kind"))
        }
    }
}

fn collider(mut keywords: Keywords) -> PyResult<(Collider, Call)> {
    let (bounds, call) = (FateBounds::read(&mut keywords)?, Call::with_an_engine(keywords)?);
    Ok((bounds.collider(&call), call))
}

#[pyfunction]
pub fn collide(
    py: Python,
    first: &PyPattern,
    second: &PyPattern,
    keywords: &Dict,
) -> PyResult<Vec<(String, PyPattern)>> {
    let mut keywords = Keywords::of(keywords);
    let makes = keywords.parse_each::<ObjectFilter>("makes")?;
    let (collider, call) = collider(keywords)?;
    call.run_keeping(py, |kept| {
        let collisions =
            collider.collide(&first.0, &second.0).map_err(|error| explained(error, 0))?;
        call.expect(Some(collisions.len().into()), "collisions");
        let kept = kept.insert(Vec::new());
        for (done, collision) in collisions.enumerate() {
            let collision = collision.map_err(|error| explained(error, done))?;
            call.has_done(done + 1);
            if makes.iter().all(|wanted| collision.makes(wanted)) {
                kept.push((json::to_string(&collision), PyPattern(collision.start)));
            }
        }
        Ok(())
    })
}

fn explained(error: CollideError, done: usize) -> Error {
    match error {
        CollideError::Stopped(stop) => Error::of_collisions(stop, done),
        error => Error::usage(error),
    }
}

/// The fates are found again, since Python has only their reports.
#[pyfunction]
pub fn side_by_side(
    py: Python,
    starts: Vec<PyRef<PyPattern>>,
    keywords: &Dict,
) -> PyResult<PyPattern> {
    let (collider, call) = collider(Keywords::of(keywords))?;
    starts.iter().try_for_each(|start| starts[0].check_world_of(start))?;
    let starts = Vec::from_iter(starts.iter().map(|start| start.0.clone()));
    let rule = starts.first().map(Pattern::rule).unwrap_or_default();
    call.run(py, || {
        let (mut collisions, total) = (Vec::new(), starts.len());
        for start in starts {
            let fate = collider.finder_for(start.population()).find(&start)?;
            unless_stopped(&fate)?;
            collisions.push(Collision { angle: None, start, fate });
        }
        let row = collider.side_by_side(&collisions);
        Ok(PyPattern(row.map_err(|stop| Error::of_collisions(stop, total))?.with_rule(rule)))
    })
}

/// The corners of the part's copies, or with a replacement the whole pattern.
#[pyfunction]
pub fn find(
    py: Python,
    pattern: &PyPattern,
    part: &PyPattern,
    dead: Option<&PyPattern>,
    replacement: Option<&PyPattern>,
    keywords: &Dict,
) -> PyResult<PyPattern> {
    let mut keywords = Keywords::of(keywords);
    let (is_isolated, in_any_orientation) =
        (keywords.flag("isolated")?, keywords.flag("any_orientation")?);
    let phases = keywords.count_with("phases", quantity::count_in(1..=MOST_PHASES))?.unwrap_or(1);
    let call = Call::new(keywords)?;
    let (part, dead, limits) =
        (part.0.clone(), dead.map(|dead| dead.0.clone()), call.limits.clone());
    let finder = PartFinder { part, dead, is_isolated, in_any_orientation, phases, limits };
    let replacement = replacement.map(|replacement| replacement.0.clone());
    call.ask(py, &pattern.0, move |_, pattern, answer| {
        let found = match replacement {
            Some(replacement) => finder.replace(pattern, &replacement),
            None => finder.corners(pattern),
        };
        found.map(|found| *answer = Some(PyPattern(found)))
    })
}
