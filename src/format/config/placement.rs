//! An entry of a config's `patterns`: what to place, where, which way round, when, and how often.

use std::{num::NonZeroUsize, path::Path};

use super::{
    document::{Key, Mapping, Scalar, point_of},
    heading::orientation_for,
    rehearsal::{Rehearsal, Stamina},
    repetition::RowOfCopies,
};
use crate::{
    base::{Axis, Dynamics, IBig, Limits, Point, Rule, Topology, UBig},
    format::{
        common::{
            Allowance, Cause, Limit, Loaded, Parsed, ReadOptions, Warning, expected, number, world,
        },
        rle,
    },
    pattern::{Orientation, quarter_turns},
    quadtree::CellSet,
};

/// Reads the patterns that a config names, which may be configs too.
pub(crate) trait Placer {
    fn place(
        &mut self,
        name: &Path,
        options: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<CellSet, Cause>;

    fn ledger(&mut self) -> &mut Ledger;
}

/// What the entries of a config, and of those inside it, have taken together.
#[derive(Default)]
pub(crate) struct Ledger {
    /// Those of all the patterns placed so far, each as often as it was placed.
    nodes: usize,
    /// Those that `repeat` has made on the way, of which few are kept.
    repeated_nodes: usize,
    stamina: Stamina,
}

impl Ledger {
    fn hold(&mut self, cells: CellSet, allowance: Allowance) -> Result<CellSet, Limit> {
        self.nodes += cells.tree().node_count();
        let held = allowance.room_for_nodes().hold_nodes(self.nodes);
        held.map(|()| cells).map_err(|overflow| allowance.limit_of(overflow))
    }
}

/// What the entries of one config share.
pub(super) struct Site {
    /// From the config's generation.
    pub dynamics: Dynamics,
    pub topology: Topology,
    pub allowance: Allowance,
}

impl Site {
    /// Its engine has the memory that the placed patterns may not take.
    fn rehearsal<'s>(&self, ledger: &'s mut Ledger) -> Rehearsal<'s> {
        let memory = self.allowance.room_for_nodes().bytes;
        let limits = Limits { memory, deadline: None, cancel: None };
        ledger.stamina.add_an_entry();
        Rehearsal { dynamics: self.dynamics, limits, stamina: &mut ledger.stamina }
    }
}

pub(super) struct Placement<'t, 'a> {
    entry: &'t Mapping<'a>,
    cells: CellSet,
    flip: Option<Axis>,
    turns: Option<u8>,
    at: Option<Point>,
    advance: Option<IBig>,
    repetition: Option<RowOfCopies>,
}

impl<'t, 'a> Placement<'t, 'a> {
    /// Finds the pattern, and leaves the work on its cells to [`Placement::cells_on`].
    pub fn read(
        entry: &'t Mapping<'a>,
        options: &ReadOptions,
        placer: &mut dyn Placer,
        warnings: &mut Vec<Warning>,
    ) -> Parsed<'a, Self> {
        let flip = entry.parse(Key::Flip, |axis| match axis {
            "x" | "X" => Ok(Axis::X),
            "y" | "Y" => Ok(Axis::Y),
            _ => Err(expected("`x` or `y`", axis)),
        })?;
        let turns = entry.parse(Key::Rotate, |text| {
            let turns = quarter_turns(&number::typed_integer(text)?);
            turns.ok_or_else(|| expected("0, 90, 180 or 270 degrees", text))
        })?;
        let at = entry.point.as_ref().map(point_of).transpose()?;
        let advance = entry.parse(Key::Advance, number::typed_integer)?;
        let repetition = entry.repeat.as_ref().map(|repeat| RowOfCopies::read(repeat, entry));
        let repetition = repetition.transpose()?;
        let index = entry.parse(Key::Index, |text| {
            let index = number::typed_natural(text)?.try_into().unwrap_or(usize::MAX);
            NonZeroUsize::new(index).ok_or_else(|| expected("a number from 1", text))
        })?;

        let options = &ReadOptions { index, ..options.clone() };
        let given = |key| entry.get(key).filter(|value| !value.text.is_empty());
        let refuse = |words| Err(entry.blame(&[], Cause::Config(words)));
        let (source, cells) = match (given(Key::Pattern), given(Key::Rle)) {
            (Some(name), None) => {
                let cells = placer.place(Path::new(&*name.text), options, warnings);
                (name, cells.map_err(|cause| name.blame(cause))?)
            }
            (None, Some(runs)) => (runs, cells_of(runs, options, warnings)?),
            (Some(_), Some(_)) => return refuse("give `pattern` or `rle`, not both"),
            (None, None) => {
                return refuse(
                    "an entry of `patterns` needs `pattern`: a name or a file; or `rle`",
                );
            }
        };
        let cells = placer.ledger().hold(cells, options.allowance());
        let cells = cells.map_err(|limit| source.blame(limit))?;
        Ok(Self { entry, cells, flip, turns, at, advance, repetition })
    }

    pub fn cells_on(self, site: &Site, ledger: &mut Ledger) -> Parsed<'a, CellSet> {
        let (entry, Site { topology, allowance, .. }) = (self.entry, site);
        let orientation = match entry.get(Key::Heading) {
            Some(heading) => {
                self.aimed(&heading.text, site, ledger).map_err(|cause| heading.blame(cause))?
            }
            None => Orientation { flip: self.flip, turns: self.turns.unwrap_or(0) },
        };
        let mut cells = orientation.of_cells(&self.cells);
        if let Some((at, bounds)) = self.at.zip(cells.bounding_box()) {
            cells = cells.moved(&at.minus(&bounds.min));
        }
        let start = cells.bounding_box();
        world::check_box(start.as_ref(), *topology).map_err(|cause| match &entry.point {
            Some([x, _]) => x.blame(cause),
            None => entry.blame(&[Key::Pattern, Key::Rle], cause),
        })?;

        if let Some(generations) = &self.advance {
            if site.dynamics.alternates() && generations % 2i8 != 0 {
                let cause = Cause::Config(
                    "under this rule the background alternates, so `advance` must be even",
                );
                return Err(entry.blame(&[Key::Advance], cause));
            }
            let advanced = site.rehearsal(ledger).advanced(&cells, *topology, generations);
            let advanced = advanced.and_then(|cells| {
                number::check_digits(cells.bounding_box().as_ref(), &UBig::ZERO)?;
                Ok(ledger.hold(cells, *allowance)?)
            });
            cells = advanced.map_err(|cause| entry.blame(&[Key::Advance], cause))?;
        }
        let Some(repetition) = self.repetition else { return Ok(cells) };
        let (start, nodes) = (self.advance.and(start), &mut ledger.repeated_nodes);
        let copies = repetition.copies(&cells, start, *topology, *allowance, nodes);
        let copies = copies.and_then(|copies| Ok(ledger.hold(copies, *allowance)?));
        copies.map_err(|cause| entry.blame_key(Key::Repeat, cause))
    }

    /// A ship flies as it would on the plane, unless its rule needs a grid.
    fn aimed(&self, heading: &str, site: &Site, ledger: &mut Ledger) -> Result<Orientation, Cause> {
        let space = if site.dynamics.is_void_calm() { Topology::Plane } else { site.topology };
        let corner = self.cells.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        let cells = self.cells.moved(&Point::default().minus(&corner));
        world::check_box(cells.bounding_box().as_ref(), space)?;
        let space = space.size().map_or(space, Topology::Torus);
        let recurrence = match site.rehearsal(ledger).recurrence(&cells, space) {
            Err(Cause::Limit(Limit::Work)) => {
                return Err(Cause::NoShip("does not repeat in the short run that it gets".into()));
            }
            outcome => outcome?,
        };
        orientation_for(heading, recurrence, self.flip, self.turns, &site.dynamics.rule)
    }
}

/// The value of `rle`, which is read as a file of RLE is.
fn cells_of<'a>(
    runs: &Scalar<'a>,
    options: &ReadOptions,
    warnings: &mut Vec<Warning>,
) -> Parsed<'a, CellSet> {
    options.check_index(1).map_err(|cause| runs.blame(cause))?;
    let Loaded { pattern, warnings: mut own, .. } = runs.parse(|text| rle::read(text, options))?;
    if options.rule.is_none() && pattern.rule != Rule::LIFE {
        own.push(Warning::RuleReplaced(pattern.rule));
    }
    for warning in own {
        let warning = Warning::Placed { pattern: Key::Rle.name().into(), warning: warning.into() };
        warnings.extend((!warnings.contains(&warning)).then_some(warning));
    }
    Ok(pattern.cells)
}
