//! The config, in YAML or JSON: a grid, a rule, a list of cells, and patterns to place.

mod document;
mod heading;
mod parse;
mod placement;
mod rehearsal;
mod repetition;
mod write;
mod yaml_check;

use self::{
    document::{Key, Mapping, may_list_cells, point_of},
    placement::{Placement, Site},
};
pub(crate) use self::{
    document::{is_prose, may_be_yaml, starts_with_a_key},
    placement::{Ledger, Placer},
    write::{draft_json, draft_yaml},
};
use super::common::{
    Cause, Format, Limit, Loaded, Parsed, ReadOptions, Warning, expected, keep_comment, number,
    text, world,
};
use crate::{
    base::{Dynamics, Rule, RuleError, Size, SizeError, Topology, UBig, rule},
    pattern::{Notes, Pattern},
    quadtree::{CellSet, Gatherer, Union},
    strings::excerpt,
};

/// The most memory that parsing takes for each byte of text.
const YAML_GROWTH: u64 = 70;
const JSON_GROWTH: u64 = 20;

pub(super) fn read<'a>(
    text: &'a str,
    format: Format,
    options: &ReadOptions,
    placer: &mut dyn Placer,
) -> Parsed<'a, Loaded> {
    if format == Format::Json {
        let (options, warnings) = (&options.holding(JSON_GROWTH * text.len() as u64)?, Vec::new());
        let mapping = &parse::json(text)?;
        return Config { mapping, options, placer, warnings }.read(format, Notes::default());
    }
    let (options, warnings) = (&holding_yaml(text, options)?, Vec::new());
    let yaml_check::Checked { text: copy, notes } = yaml_check::check(text)?;
    let read =
        |mapping| Config { mapping: &mapping, options, placer, warnings }.read(format, notes);
    parse::yaml(&copy).and_then(read).map_err(|fault| fault.moved(&copy, text))
}

fn holding_yaml(text: &str, options: &ReadOptions) -> Result<ReadOptions, Limit> {
    if text.len() as u64 > Limit::YAML_BYTES {
        return Err(Limit::YamlSize);
    }
    options.holding(YAML_GROWTH * text.len() as u64)
}

/// The format in which the whole text is a config with cells, whatever its values may look like.
pub(super) fn format_of_whole(text: &str, options: &ReadOptions) -> Option<Format> {
    let find_key = |bytes: &[u8]| memchr::memchr2(b':', b'?', bytes);
    let has_cells = |mapping: Mapping| mapping.has(Key::Cells) || mapping.has(Key::Patterns);
    if !text::lines_with(text, find_key).any(|line| may_list_cells(line.text)) {
        None
    } else if options.holding(JSON_GROWTH * text.len() as u64).is_ok()
        && parse::json(text).is_ok_and(has_cells)
    {
        Some(Format::Json)
    } else {
        holding_yaml(text, options).ok()?;
        let checked = yaml_check::check(text).ok()?;
        parse::yaml(&checked.text).is_ok_and(has_cells).then_some(Format::Yaml)
    }
}

/// Gives a mapping's values their meaning.
struct Config<'t, 'a> {
    mapping: &'t Mapping<'a>,
    options: &'t ReadOptions,
    placer: &'t mut dyn Placer,
    warnings: Vec<Warning>,
}

impl<'a> Config<'_, 'a> {
    fn read(mut self, format: Format, mut notes: Notes) -> Parsed<'a, Loaded> {
        let mapping = self.mapping;
        // A config that is placed gives the cells that it has alone, and those that run depend on its grid.
        let needs_its_grid =
            self.options.is_placed && mapping.patterns.iter().any(|entry| entry.has(Key::Advance));
        let is_on_the_plane = self.options.ignore_grid && !needs_its_grid;
        let topology = if is_on_the_plane { Topology::Plane } else { self.topology()? };
        let rule = if self.options.rule.is_some() { self.options.rule } else { self.rule()? };
        let generation = mapping.parse(Key::Generation, number::typed_natural)?.unwrap_or_default();
        [notes.name, notes.author] =
            [Key::Name, Key::Author].map(|key| mapping.get(key).map(|note| note.text.to_string()));
        for comment in &mapping.comments {
            comment.parse(|text| keep_comment(text, &mut notes))?;
        }
        if !mapping.has(Key::Cells) && !mapping.has(Key::Patterns) {
            self.warnings.push(Warning::NoCells);
        }
        let cells = self.placed(rule, topology, &generation)?;
        let pattern =
            Pattern { cells, rule: rule.unwrap_or_default(), topology, generation, notes };
        Ok(Loaded::new(pattern, format, self.warnings))
    }

    fn rule(&self) -> Parsed<'a, Option<Rule>> {
        self.mapping.parse(Key::Rule, |text| {
            rule::split_suffix(text)
                .0
                .parse()
                .map_err(|error| Cause::Rule(excerpt(text), error).into())
        })
    }

    fn size(&self) -> Parsed<'a, Option<Size>> {
        fn side(text: &str) -> Parsed<'_, Size> {
            let side = number::typed_natural(text)?.try_into().map_err(|_| SizeError::TooLarge);
            Ok(side.and_then(|side| Size::new(side, side)).map_err(Cause::Size)?)
        }
        match (self.mapping.parse(Key::Width, side)?, self.mapping.parse(Key::Height, side)?) {
            (Some(across), Some(down)) => Ok(Size::new(across.width(), down.height()).ok()),
            (None, None) => Ok(None),
            _ => {
                let cause =
                    Cause::Config("give both `width` and `height`, or neither for the plane");
                Err(self.mapping.blame(&[Key::Width, Key::Height], cause))
            }
        }
    }

    fn topology(&mut self) -> Parsed<'a, Topology> {
        let suffix = self.mapping.parse(Key::Rule, |text| {
            rule::parse_grid_of(text).map_err(|error| Cause::Rule(excerpt(text), error).into())
        });
        let suffix = suffix?.flatten();
        let size = self.size()?.or(suffix.and_then(Topology::size));
        let named = self.mapping.parse(Key::Topology, |kind| {
            match (kind.trim().to_lowercase().as_str(), size) {
                ("plane", _) => Ok(Topology::Plane),
                ("torus", Some(size)) => Ok(Topology::Torus(size)),
                ("bounded", Some(size)) => Ok(Topology::Bounded(size)),
                ("torus" | "bounded", None) => {
                    Err(Cause::Config("a finite grid needs `width` and `height`").into())
                }
                _ => kind.parse().map_err(|error| match error {
                    RuleError::MalformedGrid => {
                        expected("`plane`, `torus`, `bounded`, or one like `golly:K30*,20`", kind)
                    }
                    error => Cause::Grid(excerpt(kind), error).into(),
                }),
            }
        })?;
        let topology = named.or(suffix).or(size.map(Topology::Torus)).unwrap_or_default();
        if suffix.is_some_and(|suffix| suffix != topology || suffix.size() != size) {
            let cause = Cause::Config("the rule's suffix and the other keys name different grids");
            return Err(self.mapping.blame(&[Key::Rule], cause));
        }
        if topology != Topology::Plane && size.is_some() && topology.size() != size {
            let cause =
                Cause::Config("`width` and `height` are not those of the grid; leave them out");
            return Err(self.mapping.blame(&[Key::Width, Key::Topology], cause));
        } else if topology == Topology::Plane && size.is_some() {
            self.warnings.push(Warning::SizeIgnored);
        }
        Ok(topology)
    }

    fn cells(&self, topology: Topology) -> Parsed<'a, CellSet> {
        let mut cells = Gatherer::new(self.options.allowance().room_for_cells());
        for pair @ [x, _] in &self.mapping.cells {
            let cell = point_of(pair)?;
            cells.add_cell(&cell).map_err(|overflow| x.blame(Limit::of_far_cells(overflow)))?;
            world::check_cell(cell, topology).map_err(|cause| x.blame(cause))?;
        }
        Ok(cells.finish().map_err(Limit::of_far_cells)?)
    }

    /// The cells and the patterns. All are read and counted first, so that a mistake or a limit shows at once.
    fn placed(
        &mut self,
        rule: Option<Rule>,
        topology: Topology,
        generation: &UBig,
    ) -> Parsed<'a, CellSet> {
        let cells = self.cells(topology)?;
        let options = ReadOptions {
            rule,
            ignore_grid: true,
            is_placed: true,
            index: None,
            ..self.options.clone()
        };
        let read = |entry| Placement::read(entry, &options, self.placer, &mut self.warnings);
        let placements: Vec<_> =
            self.mapping.patterns.iter().map(read).collect::<Result<_, _>>()?;

        let allowance = options.allowance();
        let mut union = Union::new(allowance.room_for_nodes());
        let rule = rule.unwrap_or_default();
        let (dynamics, ledger) = (Dynamics::new(rule, topology, generation), self.placer.ledger());
        let site = Site { dynamics, topology, allowance };
        let placed = placements.into_iter().map(|placement| placement.cells_on(&site, ledger));
        for cells in placed.chain([Ok(cells)]) {
            union.add(cells?).map_err(|overflow| allowance.limit_of(overflow))?;
        }
        Ok(union.finish().map_err(|overflow| allowance.limit_of(overflow))?)
    }
}
