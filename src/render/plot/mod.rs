//! The population and the bounding box over time.

mod axis;
mod chart;

use std::io::{self, Write};

use dashu_int::{UBig, ops::BitTest};
use plotters::prelude::{BitMapBackend, SVGBackend};

use super::picture::finish_png;
use crate::{format::printable::printable, universe::Universe};

/// In pixels.
const WIDTH: u32 = 1000;
const HEIGHT: u32 = 840;

/// More than a plot has pixels, so a run no longer than this has every generation.
const LINEAR_SAMPLES: u32 = 2000;
const LOGARITHMIC_SAMPLES: usize = 500;

/// Ages are rounded to so many, because HashLife reaches a round generation in few leaps.
const BINARY_PLACES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Logarithmic,
}

impl Scale {
    /// The ages to sample in a run of so many generations, in order. The last is its end.
    pub fn ages(self, length: &UBig) -> Vec<UBig> {
        let mut ages: Vec<UBig> = match self {
            Self::Linear => {
                let step = round_up(&((length + (LINEAR_SAMPLES - 1)) / LINEAR_SAMPLES));
                (0..LINEAR_SAMPLES).map(|sample| &step * sample).collect()
            }
            Self::Logarithmic => {
                let bits = length.bit_len();
                let octaves = |sample| (sample * bits) as f64 / LOGARITHMIC_SAMPLES as f64;
                (0..LOGARITHMIC_SAMPLES).map(|sample| two_to(octaves(sample))).collect()
            }
        };
        ages.retain(|age| age < length);
        ages.dedup();
        ages.push(length.clone());
        ages
    }
}

fn round_up(number: &UBig) -> UBig {
    let zeros = number.bit_len().saturating_sub(BINARY_PLACES + 1);
    (number + (UBig::ONE << zeros) - 1u8) >> zeros << zeros
}

fn two_to(exponent: f64) -> UBig {
    let digits = (exponent.fract() + BINARY_PLACES as f64).exp2() as u8;
    UBig::from(digits) << exponent as usize >> BINARY_PLACES
}

struct Sample {
    /// Generations since the start.
    age: UBig,
    population: UBig,
    width: UBig,
    height: UBig,
}

pub struct Plot {
    title: String,
    time_label: String,
    scale: Scale,
    start: UBig,
    samples: Vec<Sample>,
}

impl Plot {
    /// The universe is at the start of its run. `time_label` names the axis of generations since.
    pub fn new(universe: &Universe, scale: Scale, title: &str, time_label: &str) -> Self {
        let [title, time_label] = [title, time_label].map(|text| printable(text).to_string());
        Self { title, time_label, scale, start: universe.generation().clone(), samples: Vec::new() }
    }

    /// When nothing lives, the box counts as 0 by 0.
    pub fn sample(&mut self, universe: &Universe) {
        let bounds = universe.bounding_box();
        let (width, height) = bounds.map(|at| (at.width(), at.height())).unwrap_or_default();
        let (age, population) = (universe.generation() - &self.start, universe.population());
        self.samples.push(Sample { age, population, width, height });
    }

    pub fn write_png(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut pixels = vec![0; (3 * WIDTH * HEIGHT) as usize];
        chart::draw(self, BitMapBackend::with_buffer(&mut pixels, (WIDTH, HEIGHT)))?;
        let mut encoder = png::Encoder::new(output, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        finish_png(encoder, &pixels)
    }

    pub fn write_svg(&self, output: &mut dyn Write) -> io::Result<()> {
        let mut text = String::new();
        chart::draw(self, SVGBackend::with_string(&mut text, (WIDTH, HEIGHT)))?;
        output.write_all(text.as_bytes())
    }
}
