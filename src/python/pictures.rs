//! Pictures, animations and plots, as bytes.

use std::time::Duration;

use itertools::Itertools;
use pyo3::prelude::*;

use super::{
    call::Call,
    keywords::{Dict, Keywords},
    pattern::PyPattern,
    values::{Value, parsed, path},
};
use crate::{
    Error, ErrorKind, Pattern,
    cli::options::{FramingOptions, PictureOptions, framing, picture, quantity},
    error::Result,
    platform::write_whole,
    render::{PictureFile, PictureKind, RenderOptions, Scale, save_plot},
    universe::OnProgress,
};

fn kind(keywords: &mut Keywords, kinds: &[PictureKind]) -> PyResult<PictureKind> {
    Ok(keywords.parse_with("format", |name| kind_named(name, kinds))?.unwrap_or(kinds[0]))
}

fn kind_named(name: &str, kinds: &[PictureKind]) -> Result<PictureKind, String> {
    let kind = kinds.iter().find(|kind| name == kind.to_string());
    kind.copied().ok_or_else(|| format!("expected {}", kinds.iter().format(" or ")))
}

fn drawn(
    py: Python,
    pattern: &Pattern,
    call: &Call,
    kind: PictureKind,
    draw: impl FnOnce(&Pattern, &PictureFile, OnProgress) -> Result<()> + Send + 'static,
) -> PyResult<Vec<u8>> {
    call.ask(py, pattern, move |call, pattern, bytes| {
        let file = PictureFile::in_memory(kind, call.limits.memory / 2);
        let outcome =
            draw(pattern, &file, &mut |now| call.has_done(now.generation() - &pattern.generation));
        *bytes = Some(file.into_bytes()).filter(|bytes| !bytes.is_empty());
        // There is no file, so such an error says that the picture would be too large.
        outcome.map_err(|error| match error.kind() {
            ErrorKind::Write => Error::usage(error),
            _ => error,
        })
    })
}

#[pyfunction]
pub fn render(
    py: Python,
    pattern: &PyPattern,
    is_animated: bool,
    keywords: &Dict,
) -> PyResult<Vec<u8>> {
    let (mut keywords, PyPattern(pattern)) = (Keywords::of(keywords), pattern);
    let mut options = RenderOptions::default();
    let kind = if is_animated {
        options.every = keywords.count_with("every", quantity::positive_count)?;
        options.delay = keywords.parse_with("delay", gif_delay)?.unwrap_or(options.delay);
        PictureKind::Gif
    } else {
        kind(&mut keywords, PictureKind::OF_ONE_FRAME)?
    };
    let generations = keywords.count("generations")?;
    let looks = PictureOptions {
        margin: keywords.parse_with("margin", picture::margin)?,
        cell_size: keywords.count_with("cell_size", quantity::count_in(1..=u32::MAX.into()))?,
        size: keywords.parse_with("size", picture::size)?,
        theme: keywords.parse_with("theme", picture::theme_named)?,
        no_grid_lines: keywords.read("grid_lines", |_, value| value.is_truthy())? == Some(false),
        label: keywords.flag("label")?,
    };
    looks.check(true)?;
    let viewport = keywords.parse_with("viewport", framing::choice)?;
    let framing = FramingOptions { viewport, follow: keywords.flag("follow")? };
    let call = Call::with_an_engine(keywords)?;
    let options = RenderOptions {
        loops: is_animated && generations.is_none(),
        generations: generations.clone().unwrap_or_default(),
        every: options.every,
        delay: options.delay,
        settings: call.settings,
        limits: call.limits.clone(),
        ..looks.for_the_library(&framing.on(pattern.topology, &call.limits))
    };
    call.expect(generations, "generations");
    drawn(py, pattern, &call, kind, move |pattern, file, progress| {
        crate::render::save_picture(pattern, &options, file, progress)
    })
}

/// A number alone is in seconds, as for a timeout.
fn gif_delay(text: &str) -> Result<Duration, String> {
    let delay = quantity::duration(text).map_err(|error| error.to_string())?;
    Ok(picture::gif_delay(delay)?)
}

#[pyfunction]
pub fn plot(py: Python, pattern: &PyPattern, keywords: &Dict) -> PyResult<Vec<u8>> {
    let (mut keywords, PyPattern(pattern)) = (Keywords::of(keywords), pattern);
    let kind = kind(&mut keywords, PictureKind::OF_ONE_FRAME)?;
    let generations = keywords.count("generations")?.unwrap_or_default();
    let every = keywords.count_with("every", quantity::positive_count)?;
    let scale = if keywords.flag("log")? { Scale::Logarithmic } else { Scale::Linear };
    let call = Call::with_an_engine(keywords)?;
    call.expect(Some(generations.clone()), "generations");
    let (settings, limits) = (call.settings, call.limits.clone());
    let options = RenderOptions { generations, every, settings, limits, ..Default::default() };
    drawn(py, pattern, &call, kind, move |pattern, file, progress| {
        save_plot(pattern, &options, scale, file, progress)
    })
}

#[pyfunction]
pub fn save_picture(py: Python, file: &Value, format: &Value, bytes: &[u8]) -> PyResult<()> {
    let kind = parsed("format", format, |name| kind_named(name, PictureKind::ALL))?;
    let file = path("file", file)?;
    PictureFile::check(&file, &[kind])?;
    let written = py.detach(|| write_whole(&file, |output| output.write_all(bytes)));
    Ok(written.map_err(|error| Error::cannot_write(&file, error))?)
}
