//! The options that choose the cells of a frame.

use clap::Args;

use super::quantity;
use crate::{
    Point, Topology,
    raster::{Framing, View},
    strings::count,
};

#[derive(Args)]
pub struct FramingOptions {
    /// Show W by H cells from the corner (X, Y); with no corner, around the pattern's middle
    #[arg(long, value_name = "[X,Y,]WxH", value_parser = view, allow_hyphen_values = true)]
    pub viewport: Option<View>,

    /// Keep the pattern in the middle of every frame
    #[arg(long)]
    pub follow: bool,
}

impl FramingOptions {
    pub fn on(&self, topology: Topology) -> Framing {
        Framing { view: self.viewport.clone(), follows: self.follow, topology }
    }
}

/// `X,Y,WxH` or `WxH`. A comma may stand for the `x`.
fn view(text: &str) -> Result<View, String> {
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
