//! The population and the bounding box over time.

mod chart;
mod sampler;

use std::{cell::RefCell, iter, path::Path};

use plotters::prelude::{BitMapBackend, SVGBackend};

pub use self::sampler::Scale;
use self::{
    chart::Plot,
    sampler::{Sample, Sampler},
};
use super::{
    destination::{PictureFile, PictureKind},
    picture::finish_png,
};
use crate::{
    base::UBig,
    error::{Error, ErrorKind, Result},
    pattern::Pattern,
    render::options::RenderOptions,
    strings::{brief, printable, shortened},
    universe::{OnProgress, generations_every},
};

/// In pixels.
const WIDTH: u32 = 1000;
const HEIGHT: u32 = 840;

const MOST_PLOT_STEPS: u32 = 100_000;

/// Plots the population and the bounding box's width and height over time, as `.png` or `.svg`. The
/// title is the pattern's name. It treats files and limits as [`save`](crate::render::save) does.
///
/// ```
/// use sparselife::{Pattern, render::{self, RenderOptions, Scale}};
/// # let folder = tempfile::tempdir()?;
///
/// let mut options = RenderOptions::default();
/// options.generations = 1500u32.into();
/// let path = folder.path().join("r-pentomino.svg");
/// render::plot(&Pattern::builtin("r-pentomino")?, &options, Scale::Linear, path)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plot(
    pattern: &Pattern,
    options: &RenderOptions,
    scale: Scale,
    path: impl AsRef<Path>,
) -> Result<()> {
    let file = PictureFile::check(path.as_ref(), PictureKind::OF_ONE_FRAME)?;
    save_plot(pattern, options, scale, &file, &mut |_| {})
}

pub(crate) fn save_plot(
    pattern: &Pattern,
    options: &RenderOptions,
    scale: Scale,
    file: &PictureFile,
    progress: OnProgress,
) -> Result<()> {
    let (start, length, playback) =
        (&pattern.generation, &options.generations, options.playback(pattern)?);
    let sampler = RefCell::new(match &options.every {
        Some(every) if *length > every * MOST_PLOT_STEPS => {
            let fault = "a plot is limited to 100,000 steps; raise --every or leave it out";
            return Err(Error::new(ErrorKind::Write, fault));
        }
        Some(every) => Sampler::at(generations_every(&UBig::ZERO, every, Some(length)).collect()),
        None => Sampler::new(scale, length),
    });
    let generations = iter::from_fn(|| sampler.borrow_mut().next_age()).map(|age| start + age);
    let ended = playback.play(generations, None, progress, |now| {
        sampler.borrow_mut().add(Sample::of(now.universe(), start));
        Ok::<_, Error>(())
    })?;

    let name = shortened(pattern.notes.name.as_deref().unwrap_or_default(), 40);
    let grid =
        pattern.topology.surface().map(|_| format!(", {}", pattern.topology)).unwrap_or_default();
    let title = printable(&format!("{name} ({}{grid})", pattern.rule));
    let time_label = match start.is_zero() {
        true => "generation".to_owned(),
        false => format!("generations after generation {}", brief(start)),
    };
    let plot = Plot { title, time_label, scale, samples: sampler.into_inner().finish() };
    file.write(|output| {
        if file.kind == PictureKind::Svg {
            let mut text = String::new();
            chart::draw(&plot, SVGBackend::with_string(&mut text, (WIDTH, HEIGHT)))?;
            return output.write_all(text.as_bytes());
        }
        let mut pixels = vec![0; (3 * WIDTH * HEIGHT) as usize];
        chart::draw(&plot, BitMapBackend::with_buffer(&mut pixels, (WIDTH, HEIGHT)))?;
        let mut encoder = png::Encoder::new(output, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        finish_png(encoder, &pixels)
    })?;
    ended.outcome.map(drop)
}
