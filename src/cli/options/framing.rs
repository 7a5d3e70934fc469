//! The options that choose the cells of a frame, and frames of text.

use std::io::{self, BufWriter, Write};

use clap::Args;

use super::quantity;
use crate::{
    cli::output::{Failure, brief},
    geometry::Point,
    raster::{Framing, Layout, Region, Scene, TooLarge, View, write_text},
    strings::count,
    topology::Topology,
};

#[derive(Args)]
pub struct FramingOptions {
    /// Show W by H cells from the corner (X, Y); with no corner, around the pattern's middle
    #[arg(long, value_name = "[X,Y,]WxH", value_parser = window, allow_hyphen_values = true)]
    pub viewport: Option<View>,

    /// Keep the pattern in the middle of every frame
    #[arg(long)]
    pub follow: bool,
}

impl FramingOptions {
    pub fn on(&self, topology: Topology) -> Framing {
        Framing { window: self.viewport.clone(), follows: self.follow, topology }
    }
}

/// `X,Y,WxH` or `WxH`. A comma may stand for the `x`.
fn window(text: &str) -> Result<View, String> {
    let coordinate = |text| count::signed(text).ok();
    let parse = || {
        let (rest, height) = text.rsplit_once(['x', 'X', '×', ','])?;
        let (corner, width) = match rest.split(',').collect::<Vec<_>>()[..] {
            [width] => (None, width),
            [x, y, width] => (Some(Point::new(coordinate(x)?, coordinate(y)?)), width),
            _ => return None,
        };
        let side = |text| quantity::positive_count(text).ok();
        Some(View { corner, width: side(width)?, height: side(height)? })
    };
    parse().ok_or("expected X,Y,WxH or WxH with sides of at least 1, as in -10,0,80x40".to_owned())
}

pub fn too_large(region: &Region, limit: TooLarge, advice: &str) -> Failure {
    let (width, height) = (brief(&region.width), brief(&region.height));
    Failure::Unwritten(format!("{width}x{height} cells are too large to show: {limit}; {advice}"))
}

/// Prints frames on standard output, with an empty line between two.
pub struct TextFrames {
    framing: Framing,
    is_first: bool,
}

impl TextFrames {
    pub fn new(framing: Framing) -> Self {
        Self { framing, is_first: true }
    }

    pub fn print(&mut self, scene: &Scene) -> Result<(), Failure> {
        const ADVICE: &str =
            "choose a part with --viewport X,Y,WxH, or scale it to fit with `render -o FILE.png`";
        let region = self.framing.region(scene.pattern.bounding_box());
        let layout = Layout::of_text(&region).map_err(|limit| too_large(&region, limit, ADVICE))?;
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        (output.write_all(gap.as_bytes()))
            .and_then(|()| write_text(&scene.raster(&layout.viewport(region.corner)), &mut output))
            .and_then(|()| output.flush())
            .map_err(Failure::from_stdout)
    }
}
