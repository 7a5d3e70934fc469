//! The population and the bounding box over time.

mod axis;
mod chart;
mod sample;
mod sampler;

use std::io::{self, Write};

use plotters::prelude::{BitMapBackend, SVGBackend};

pub use self::{
    chart::Plot,
    sample::{Sample, Scale},
    sampler::Sampler,
};
use super::picture::finish_png;
use crate::strings::printable;

/// In pixels.
const WIDTH: u32 = 1000;
const HEIGHT: u32 = 840;

impl Plot {
    /// `time_label` names the axis of ages.
    pub fn new(samples: Vec<Sample>, scale: Scale, title: &str, time_label: &str) -> Self {
        let [title, time_label] = [title, time_label].map(|text| printable(text).to_string());
        Self { title, time_label, scale, samples }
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
