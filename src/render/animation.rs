//! Frames as a GIF that loops. Each is written as it comes, so memory does not grow with their number.

use std::{
    borrow::Cow,
    io::{self, Write},
    time::Duration,
};

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::{
    Layout, Raster,
    palette::{paint, palette},
};

/// GIF counts time in these.
const JIFFY: Duration = Duration::from_millis(10);

pub struct Animation<W: Write> {
    encoder: Encoder<W>,
    layout: Layout,
    jiffies: u16,
    pixels: Vec<u8>,
}

impl<W: Write> Animation<W> {
    pub fn new(output: W, layout: Layout, delay: Duration) -> io::Result<Self> {
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder =
            Encoder::new(output, width, height, palette().as_flattened()).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        let jiffies = delay.div_duration_f64(JIFFY).round() as u16;
        Ok(Self { encoder, layout, jiffies, pixels: Vec::new() })
    }

    pub fn add(&mut self, raster: &Raster) -> io::Result<()> {
        self.pixels.clear();
        paint(raster, &self.layout, |row| self.pixels.write_all(row))?;
        let frame = Frame {
            width: self.layout.width() as u16,
            height: self.layout.height() as u16,
            delay: self.jiffies,
            buffer: Cow::Borrowed(&self.pixels),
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
