//! Encodes a frame as PNG or SVG, which have the same pixels, and many as a GIF.

use std::{
    borrow::Cow,
    io::{self, Write},
    time::Duration,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::{
    raster::{Layout, MOST_RECTANGLES, Raster, TooLarge},
    render::image::{BORDER, DEAD, Ink, UNCHANGED, ink_of, paint, palette},
};

pub fn write_png(raster: &Raster, layout: &Layout, output: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, layout.width() as u32, layout.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette().into_flattened());
    // Differences between places in a palette mean nothing.
    encoder.set_filter(png::Filter::NoFilter);
    finish_png(encoder, &paint(raster, layout))
}

pub(super) fn finish_png(encoder: png::Encoder<impl Write>, pixels: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

/// Dots of one colour, side by side.
struct Stripe {
    ink: Ink,
    column: usize,
    row: usize,
    length: usize,
}

fn stripes(raster: &Raster) -> impl Iterator<Item = Stripe> {
    let stripes = raster.rows().enumerate().flat_map(|(row, dots)| {
        dots.chunk_by(|a, b| a == b).scan(0, move |next, run| {
            let column = std::mem::replace(next, *next + run.len());
            Some(Stripe { ink: ink_of(run[0]), column, row, length: run.len() })
        })
    });
    stripes.filter(|stripe| stripe.ink != DEAD)
}

pub fn check_svg(raster: &Raster) -> Result<(), TooLarge> {
    stripes(raster).nth(MOST_RECTANGLES).map_or(Ok(()), |_| Err(TooLarge::Svg))
}

pub fn write_svg(raster: &Raster, layout: &Layout, output: &mut dyn Write) -> io::Result<()> {
    let (width, height, size) = (layout.width(), layout.height(), layout.dot_size);
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let colours: Vec<String> = palette().into_iter().map(hex).collect();
    writeln!(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">"
    )?;
    let mut rectangle = |[x, y]: [usize; 2], [width, height]: [usize; 2], ink: Ink| {
        let fill = &colours[usize::from(ink)];
        writeln!(
            output,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
        )
    };
    rectangle([0, 0], [width, height], DEAD)?;
    for Stripe { ink, column, row, length } in stripes(raster) {
        rectangle([column * size, row * size], [length * size, size], ink)?;
    }
    if layout.has_borders() {
        let lines = |side: usize| (0..side).step_by(size).chain([side - 1]);
        let stroke = &colours[usize::from(BORDER)];
        write!(output, r#"<path fill="none" stroke="{stroke}" d=""#)?;
        lines(width).try_for_each(|x| write!(output, "M{x}.5 0v{height}"))?;
        lines(height).try_for_each(|y| write!(output, "M0 {y}.5h{width}"))?;
        writeln!(output, r#""/>"#)?;
    }
    writeln!(output, "</svg>")
}

/// GIF counts time in these.
const JIFFY: Duration = Duration::from_millis(10);

/// A GIF that loops. Each frame is written as it comes, so memory does not grow with their number.
pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    layout: Layout,
    jiffies: u16,
    /// The last frame. The next holds only what differs from it.
    shown: Vec<Ink>,
}

impl<W: Write> Animation<W> {
    pub fn new(output: W, layout: Layout, delay: Duration) -> io::Result<Self> {
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder =
            Encoder::new(output, width, height, palette().as_flattened()).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let jiffies = delay.div_duration_f64(JIFFY).round() as u16;
        let shown = vec![UNCHANGED; layout.width() * layout.height()];
        Ok(Self { encoder, layout, jiffies, shown })
    }

    pub fn add(&mut self, raster: &Raster) -> io::Result<()> {
        let width = self.layout.width();
        let mut pixels = paint(raster, &self.layout);
        for (pixel, shown) in pixels.iter_mut().zip(&mut self.shown) {
            (*pixel, *shown) = (if pixel == shown { UNCHANGED } else { *pixel }, *pixel);
        }
        // A frame with no change still takes its time, so it keeps one row.
        let has_changed = |row: &[Ink]| row.iter().any(|&pixel| pixel != UNCHANGED);
        let top = pixels.chunks(width).position(has_changed).unwrap_or(0);
        let end = pixels.chunks(width).rposition(has_changed).unwrap_or(0) + 1;
        let frame = Frame {
            top: top as u16,
            width: width as u16,
            height: (end - top) as u16,
            delay: self.jiffies,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Borrowed(&pixels[top * width..end * width]),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(as_io)
    }
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    }
}
