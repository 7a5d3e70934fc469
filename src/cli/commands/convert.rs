//! `sparselife convert`.

use std::path::PathBuf;

use clap::Args;

use crate::{
    Axis, BoundingBox, Error, Pattern, PatternError, Point, Stop,
    base::budget,
    cli::{
        options::{
            Memory, PatternOptions,
            choices::{axis_named, format_named, turns_in},
            rectangle,
        },
        output::console,
    },
    error::Result,
    format::Format,
    pattern::Orientation,
    run::Destination,
    strings::count,
};

const EDITS: &str = "Edits, in this order";

/// Write a pattern in another format, or crop, flip, turn or move it
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife convert gun.rle gun.cells
  sparselife convert huge.rle huge.mc.gz
  sparselife convert experiment.yaml - --to rle
  sparselife convert huge.mc part.rle --crop -50,-50,100x100 --rotate 90
  sparselife convert glider glider.lif --to life106")]
pub struct ConvertArgs {
    #[command(flatten)]
    source: PatternOptions,

    /// A .rle, .cells, .lif, .mc, .yaml or .json file, gzipped if .gz follows, or `-` for standard output
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// rle, plaintext, life105, life106, macrocell, yaml or json [default: by OUT's extension]
    #[arg(long, value_name = "FORMAT", value_parser = format_named, help_heading = "Output")]
    to: Option<Format>,

    /// Keep only the cells in this box
    #[arg(long, value_name = "X,Y,WxH", value_parser = rectangle, allow_hyphen_values = true)]
    #[arg(help_heading = EDITS)]
    crop: Option<BoundingBox>,

    /// Mirror it: x swaps left and right, and y top and bottom
    #[arg(long, value_name = "x|y", value_parser = axis_named, help_heading = EDITS)]
    flip: Option<Axis>,

    /// Turn it clockwise by a multiple of 90; the top left corner stays where it is
    #[arg(long, value_name = "DEGREES", value_parser = turns_in, allow_negative_numbers = true)]
    #[arg(help_heading = EDITS)]
    rotate: Option<u8>,

    /// Move it right by DX and down by DY
    #[arg(long, value_name = "DX,DY", value_parser = offset, allow_hyphen_values = true)]
    #[arg(help_heading = EDITS)]
    shift: Option<Point>,

    #[command(flatten)]
    memory: Memory,
}

impl ConvertArgs {
    pub fn execute(&self) -> Result<()> {
        let output = Destination::check(&self.output, self.to, self.memory.max_memory)?;
        let mut warnings = output.save(&self.edited(self.source.load(&self.memory)?.pattern)?)?;
        self.source.drop_what_is_heeded(&mut warnings);
        console::warnings(output.name(), &warnings);
        Ok(())
    }

    fn edited(&self, mut pattern: Pattern) -> Result<Pattern> {
        if let Some(to) = &self.crop {
            let before = pattern.bounding_box();
            pattern = pattern.crop(to);
            if let (Some(before), None) = (before, pattern.bounding_box()) {
                console::warning(format_args!(
                    "--crop keeps no cell; the pattern lies in {before}"
                ));
            }
        }
        // Only the result must fit a finite grid.
        let orientation = Orientation { flip: self.flip, turns: self.rotate.unwrap_or(0) };
        let cells =
            orientation.of_cells(&pattern.cells).moved(&self.shift.clone().unwrap_or_default());
        let bytes = Pattern::of(cells.clone()).bytes_to_place_on(pattern.topology);
        if bytes > budget::ceiling(self.memory.bytes()).max(cells.bytes()).into() {
            return Err(Error::stop(Stop::OutOfMemory, "wrapping the pattern round the torus"));
        }
        pattern.with_cells(cells).map_err(|error| match error {
            PatternError::OutsideGrid => Error::usage(format!("{error}; --plane drops the grid")),
            error => Error::usage(error),
        })
    }
}

fn offset(text: &str) -> Result<Point, &'static str> {
    let numbers: Vec<_> = text.split(',').map(count::signed).collect();
    match &numbers[..] {
        [Ok(x), Ok(y)] => Ok(Point::new(x.clone(), y.clone())),
        _ => Err("expected DX,DY, as in -10,5 or 1e30,0"),
    }
}
