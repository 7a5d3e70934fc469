//! Encodes a frame as PNG or SVG, which have the same pixels, and many as a GIF.

use std::{
    borrow::Cow,
    io::{self, Write},
    time::Duration,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use itertools::Itertools;

use crate::{
    raster::{Layout, MOST_RECTANGLES, TooLarge},
    render::{
        hexagons::{Hexagon, Hexagons},
        image::{Image, Stripe},
        label::Baseline,
        palette::{DEAD, GRID_LINE, Ink, SURVIVOR, Theme, UNCHANGED},
    },
};

pub fn write_png(image: &Image, output: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, image.width() as u32, image.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(image.theme.palette().into_flattened());
    // Differences between places in a palette mean nothing.
    encoder.set_filter(png::Filter::NoFilter);
    finish_png(encoder, &image.paint())
}

pub(super) fn finish_png(encoder: png::Encoder<impl Write>, pixels: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}

pub fn check_svg(image: &Image) -> Result<(), TooLarge> {
    image.stripes().nth(MOST_RECTANGLES).map_or(Ok(()), |_| Err(TooLarge::Svg))
}

pub fn write_svg(image: &Image, output: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (image.width(), image.height());
    let hex = |[red, green, blue]: [u8; 3]| format!("#{red:02x}{green:02x}{blue:02x}");
    let colours: Vec<String> = image.theme.palette().into_iter().map(hex).collect();
    writeln!(
        output,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\">"
    )?;
    writeln!(
        output,
        r#"<rect x="0" y="0" width="{width}" height="{height}" fill="{}"/>"#,
        colours[usize::from(DEAD)]
    )?;
    match image.hexagons() {
        Some(hexagons) => write_hexagons(hexagons, &colours, output)?,
        None => write_squares(image, &colours, output)?,
    }
    if let Some(label) = &image.label {
        let Baseline { x, y, font } = label.baseline(&image.layout);
        let (text, fill) = (&label.text, &colours[usize::from(SURVIVOR)]);
        writeln!(
            output,
            "<text x=\"{x}\" y=\"{y}\" font-family=\"DejaVu Sans, sans-serif\" \
             font-size=\"{font}\" fill=\"{fill}\">{text}</text>"
        )?;
    }
    writeln!(output, "</svg>")
}

/// An inner picture cuts them off at the edge of the board.
fn write_hexagons(
    hexagons: Hexagons,
    colours: &[String],
    output: &mut dyn Write,
) -> io::Result<()> {
    let [width, height] = hexagons.layout.board;
    let stroke = if hexagons.has_lines { &colours[usize::from(GRID_LINE)] } else { "none" };
    writeln!(
        output,
        r#"<svg width="{width}" height="{height}" stroke="{stroke}" shape-rendering="auto">"#
    )?;
    for Hexagon { ink, corners } in hexagons.all().filter(|at| hexagons.has_lines || at.ink != DEAD)
    {
        let points =
            corners.iter().format_with(" ", |[x, y], write| write(&format_args!("{x:.1},{y:.1}")));
        writeln!(output, r#"<polygon points="{points}" fill="{}"/>"#, colours[usize::from(ink)])?;
    }
    writeln!(output, "</svg>")
}

fn write_squares(image: &Image, colours: &[String], output: &mut dyn Write) -> io::Result<()> {
    for Stripe { ink, across, down } in image.stripes() {
        let (x, y, width, height) = (across.start, down.start, across.len(), down.len());
        let fill = &colours[usize::from(ink)];
        writeln!(
            output,
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#
        )?;
    }
    let (columns, rows) = (image.grid_lines(0), image.grid_lines(1));
    if !columns.is_empty() {
        let (stroke, [width, height]) = (&colours[usize::from(GRID_LINE)], image.layout.board);
        write!(output, r#"<path fill="none" stroke="{stroke}" d=""#)?;
        columns.iter().try_for_each(|x| write!(output, "M{x}.5 0v{height}"))?;
        rows.iter().try_for_each(|y| write!(output, "M0 {y}.5h{width}"))?;
        writeln!(output, r#""/>"#)?;
    }
    Ok(())
}

/// GIF counts time in these.
const JIFFY: Duration = Duration::from_millis(10);

/// A GIF that loops. Each frame is written as it comes, so memory does not grow with their number.
pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    jiffies: u16,
    /// The last frame. The next holds only what differs from it.
    shown: Vec<Ink>,
}

impl<W: Write> Animation<W> {
    pub fn new(output: W, layout: &Layout, theme: Theme, delay: Duration) -> io::Result<Self> {
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder =
            Encoder::new(output, width, height, theme.palette().as_flattened()).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let jiffies = delay.div_duration_f64(JIFFY).round() as u16;
        let shown = vec![UNCHANGED; layout.width() * layout.height()];
        Ok(Self { encoder, jiffies, shown })
    }

    pub fn add(&mut self, image: &Image) -> io::Result<()> {
        let (width, mut pixels) = (image.width(), image.paint());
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
