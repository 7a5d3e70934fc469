//! Frames as a GIF that loops. Each is written as it comes, so memory does not grow with their number.

use std::{
    borrow::Cow,
    io::{self, Write},
    time::Duration,
};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::raster::{Ink, Layout, Raster, UNCHANGED, paint, palette};

/// GIF counts time in these.
const JIFFY: Duration = Duration::from_millis(10);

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
        Ok(Self {
            encoder,
            layout,
            jiffies,
            shown: vec![UNCHANGED; layout.width() * layout.height()],
        })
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
