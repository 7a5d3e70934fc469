//! One engine's figures on one pattern.

use std::num::NonZeroUsize;

use serde::{Serialize, Serializer};

use super::comparison::{Comparison, Timing};
use crate::{
    base::{Stop, UBig},
    kernel::VectorPath,
    pattern::Pattern,
    platform::cores,
    strings::{Digits, json},
};

#[derive(Serialize)]
pub(crate) struct Score<'a> {
    pub pattern: &'a str,
    pub engine: String,
    #[serde(serialize_with = "json::exact")]
    pub generations: UBig,
    pub population: Digits,
    pub seconds: Digits,
    #[serde(serialize_with = "rate")]
    pub generations_per_second: Option<f64>,
    /// Those of a plain array, so that they mean the same for every engine.
    #[serde(serialize_with = "rate")]
    pub cell_updates_per_second: Option<f64>,
    pub peak_memory_bytes: u64,
    pub vector_path: &'static str,
    pub threads: usize,
    pub gave_up: Option<&'static str>,
    pub agrees: Option<bool>,
}

impl<'a> Score<'a> {
    pub fn new(
        name: &'a str,
        Comparison { start, settings, .. }: &Comparison,
        timing: &Timing,
    ) -> Self {
        let (generations, seconds) =
            (timing.result.generation() - start.generation(), timing.time.as_secs_f64());
        let area = |pattern: &Pattern| match pattern.topology().size() {
            Some(grid) => grid.area().into(),
            None => pattern.bounding_box().map_or(UBig::ZERO, |at| at.width() * at.height()),
        };
        let per_second =
            |count: &UBig| Some(count.to_f64().value() / seconds).filter(|rate| rate.is_finite());
        Self {
            pattern: name,
            engine: timing.engine.map_or("auto".to_owned(), |engine| engine.to_string()),
            population: Digits(timing.result.population().to_string()),
            seconds: Digits(format!("{seconds:.6}")),
            generations_per_second: per_second(&generations),
            cell_updates_per_second: per_second(
                &((area(start) + area(&timing.result)) * &generations / 2u8),
            ),
            generations,
            peak_memory_bytes: timing.peak_bytes,
            vector_path: settings.vector_path.unwrap_or_else(VectorPath::best).name(),
            threads: settings.threads.map_or_else(cores, NonZeroUsize::get),
            gave_up: timing.stop.map(|stop| match stop {
                Stop::OutOfMemory => "memory",
                Stop::OutOfRange => "range",
                _ => "time",
            }),
            agrees: timing.agrees,
        }
    }
}

fn rate<S: Serializer>(rate: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    rate.map(|rate| Digits(format!("{rate:.5e}"))).serialize(serializer)
}
