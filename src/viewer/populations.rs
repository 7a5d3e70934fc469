//! The population of each generation that was shown, for a plot.

use std::mem;

use serde::Serialize;

use crate::{UBig, strings::brief};

/// Beyond so many samples, those that share one of a quarter as many columns are joined.
const MOST_SAMPLES: usize = 4096;

/// Of a plot, across and down.
const STEPS: u32 = 300;
const LEAST_JUMP: u32 = 10;

#[derive(Default)]
pub struct PopulationLog {
    /// In the order of their generations.
    samples: Vec<PopulationRange>,
}

/// Over one generation, or several from that one on.
#[derive(Clone)]
struct PopulationRange {
    generation: UBig,
    least: UBig,
    most: UBig,
    follows_a_jump: bool,
}

#[derive(Serialize)]
pub struct PopulationPlot {
    /// The ends of the axes. That of the population starts at 0.
    first: String,
    last: String,
    most: String,
    columns: Vec<PlotColumn>,
}

/// Each from 0 to 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlotColumn {
    time: f32,
    least: f32,
    most: f32,
    /// Whether the generations before it were not seen, over a stretch that shows.
    follows_a_jump: bool,
}

impl PopulationLog {
    /// It replaces this generation and all later ones.
    pub fn add(&mut self, generation: &UBig, population: &UBig) {
        self.samples
            .truncate(self.samples.partition_point(|sample| sample.generation < *generation));
        if self.samples.len() == MOST_SAMPLES {
            self.samples =
                self.joined(MOST_SAMPLES as u32 / 4).into_iter().map(|(_, range)| range).collect();
        }
        let (generation, least, most) =
            (generation.clone(), population.clone(), population.clone());
        let follows_a_jump =
            self.samples.last().is_some_and(|last| &last.generation + 1u8 < generation);
        self.samples.push(PopulationRange { generation, least, most, follows_a_jump });
    }

    /// One for each column that has any.
    fn joined(&self, columns: u32) -> Vec<(u32, PopulationRange)> {
        let [first, .., last] = &self.samples[..] else {
            return Vec::from_iter(self.samples.first().map(|only| (0, only.clone())));
        };
        let length = &last.generation - &first.generation;
        let column = |sample: &PopulationRange| {
            share(&(&sample.generation - &first.generation), &length, columns)
        };
        let mut joined =
            Vec::from_iter(self.samples.iter().map(|sample| (column(sample), sample.clone())));
        joined.dedup_by(|(column, later), (kept_column, kept)| {
            if column == kept_column {
                kept.least = (&kept.least).min(&later.least).clone();
                kept.most = (&kept.most).max(&later.most).clone();
            }
            column == kept_column
        });
        joined
    }

    pub fn plot(&self) -> Option<PopulationPlot> {
        let most = self.samples.iter().map(|sample| &sample.most).max()?;
        let part = |steps: u32| steps as f32 / STEPS as f32;
        let height = |population| part(share(&population, most, STEPS));
        let mut before = 0;
        let column = |(time, range): (u32, PopulationRange)| PlotColumn {
            follows_a_jump: time - mem::replace(&mut before, time) > LEAST_JUMP
                && range.follows_a_jump,
            time: part(time),
            least: height(range.least),
            most: height(range.most),
        };
        Some(PopulationPlot {
            first: brief(&self.samples.first()?.generation),
            last: brief(&self.samples.last()?.generation),
            most: brief(most),
            columns: self.joined(STEPS).into_iter().map(column).collect(),
        })
    }
}

/// In so many steps to the whole.
pub fn share(part: &UBig, whole: &UBig, steps: u32) -> u32 {
    (part.min(whole) * steps / whole.max(&UBig::ONE)).try_into().expect("it is at most `steps`")
}
