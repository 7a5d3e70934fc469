//! The options that choose the cells of a frame.

use clap::Args;

use super::rectangle::view;
use crate::{
    Limits, Topology,
    raster::{Framing, View},
};

#[derive(Args)]
pub struct FramingOptions {
    /// Show W by H cells from the corner (X, Y); with no corner, around the pattern's middle; `core`
    /// shows all but the ships that have escaped
    #[arg(long, value_name = "[X,Y,]WxH|core", value_parser = choice, allow_hyphen_values = true)]
    pub viewport: Option<ViewChoice>,

    /// Keep the pattern in the middle of every frame
    #[arg(long)]
    pub follow: bool,
}

#[derive(Clone)]
pub enum ViewChoice {
    Cells(View),
    Core,
}

impl FramingOptions {
    pub fn on(&self, topology: Topology, limits: &Limits) -> Framing {
        let (view, core) = match &self.viewport {
            Some(ViewChoice::Cells(view)) => (Some(view.clone()), None),
            Some(ViewChoice::Core) => (None, Some(limits.clone())),
            None => (None, None),
        };
        Framing { view, follows: self.follow, topology, core }
    }
}

pub fn choice(text: &str) -> Result<ViewChoice, String> {
    match text.trim().eq_ignore_ascii_case("core") {
        true => Ok(ViewChoice::Core),
        false => view(text).map(ViewChoice::Cells).map_err(|fault| format!("{fault}, or `core`")),
    }
}
