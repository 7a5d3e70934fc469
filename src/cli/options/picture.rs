//! The options that give a picture its size and its look.

use std::time::Duration;

use clap::{
    Args,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use super::quantity;
use crate::{
    Error, Size,
    error::Result,
    raster::{Framing, Layout},
    render::{Margin, RenderOptions, Sizing, Theme},
};

/// GIF has 16 bits for hundredths of a second.
pub const LONGEST_GIF_DELAY: Duration = Duration::from_secs(655);

const THEMES: [(Theme, &str, &str); 3] = [
    (Theme::Light, "light", "Dead white, born blue, survivors black"),
    (Theme::Dark, "dark", "Dead black, born light blue, survivors white"),
    (Theme::Mono, "mono", "No colour: black on white, or the terminal's own"),
];

#[derive(Args)]
pub struct PictureOptions {
    /// Room on each side, in cells, or `auto` [default: auto, but 0 with --cell-size, a viewport of
    /// WxH cells, or a whole finite grid]
    #[arg(long, value_name = "CELLS", value_parser = margin, allow_hyphen_values = true)]
    pub margin: Option<Margin>,

    /// Draw each cell this wide; from 8 up, there are grid lines [default: what fits --size]
    #[arg(long, value_name = "PIXELS", value_parser = quantity::count_in::<u32>(1..=u32::MAX.into()))]
    #[arg(allow_negative_numbers = true)]
    pub cell_size: Option<u32>,

    /// Fit the picture into a square this wide, or make it exactly WxH, as in 1920x1080; a pixel has
    /// several cells if need be [default: 1024]
    #[arg(long, value_name = "PIXELS|WxH", value_parser = size, allow_negative_numbers = true)]
    pub size: Option<Sizing>,

    /// The colours [default: light]
    #[arg(long, value_parser = themes())]
    pub theme: Option<Theme>,

    /// Leave out the lines between cells
    #[arg(long)]
    pub no_grid_lines: bool,

    /// Write the generation under the cells
    #[arg(long)]
    pub label: bool,
}

impl PictureOptions {
    pub fn check(&self, is_picture: bool) -> Result<()> {
        let given = [
            ("--cell-size", self.cell_size.is_some()),
            ("--size WxH", matches!(self.size, Some(Sizing::Exact { .. }))),
            ("--margin", self.margin.is_some()),
            ("--theme", self.theme.is_some()),
            ("--no-grid-lines", self.no_grid_lines),
            ("--label", self.label),
        ];
        match (given.into_iter().find(|&(_, is_given)| is_given && !is_picture), self.size) {
            (_, Some(Sizing::Fit(_))) if self.cell_size.is_some() => Err(Error::usage(
                "--size PIXELS cannot be used with --cell-size; a fixed size can, as in --size 1920x1080",
            )),
            (Some((name, _)), _) => {
                Err(Error::usage(format!("{name} needs a picture: -o FILE.png, .svg or .gif")))
            }
            (None, Some(Sizing::Exact { size, .. })) => Layout::check_size(size).map(drop),
            _ => Ok(()),
        }
    }

    /// The other options are the defaults.
    pub fn for_the_library(&self, framing: &Framing) -> RenderOptions {
        let usual = RenderOptions::default();
        // Whoever names the cells, or the pixels of each, may count on where they are.
        let is_free = framing.needs_the_extent() && self.cell_size.is_none();
        RenderOptions {
            margin: self.margin.unwrap_or(if is_free { Margin::Auto } else { usual.margin }),
            sizing: match (self.size, self.cell_size) {
                (Some(Sizing::Exact { size, .. }), cell) => Sizing::Exact { size, cell },
                (size, cell) => cell.map(Sizing::Cell).or(size).unwrap_or(usual.sizing),
            },
            theme: self.theme.unwrap_or(usual.theme),
            grid_lines: !self.no_grid_lines,
            label: self.label,
            view: framing.view.clone(),
            follow: framing.follows,
            core: framing.core.is_some(),
            ..usual
        }
    }
}

pub fn themes() -> impl TypedValueParser<Value = Theme> {
    let names = THEMES.map(|(_, name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|name| theme_named(&name))
}

pub fn theme_named(chosen: &str) -> Result<Theme, &'static str> {
    let theme = THEMES.into_iter().find(|&(_, name, _)| name == chosen);
    theme.map(|(theme, ..)| theme).ok_or("expected light, dark or mono")
}

pub fn gif_delay(delay: Duration) -> Result<Duration, &'static str> {
    (delay <= LONGEST_GIF_DELAY).then_some(delay).ok_or("the delay of a GIF is limited to 655s")
}

pub fn margin(text: &str) -> Result<Margin, &'static str> {
    if text == "auto" {
        return Ok(Margin::Auto);
    }
    let cells = quantity::count_in(0..=u64::MAX)(text);
    cells.map(Margin::Cells).or(Err("expected `auto`, or fewer than 2^64 cells, as in 4"))
}

pub fn size(text: &str) -> Result<Sizing, &'static str> {
    let exact = || text.parse::<Size>().map(|size| Sizing::Exact { size, cell: None });
    let sizing = quantity::count_in(1..=8192)(text).map(Sizing::Fit).or_else(|_| exact());
    sizing.or(Err("expected a number from 1 to 8192, or WxH as in 1920x1080"))
}
