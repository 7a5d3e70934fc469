//! Run-length encoding: comments, a header, and runs such as `bo$2bo$3o!`.

mod alphabet;
mod body;
mod header;
mod write;

use dashu_int::IBig;

use self::{
    alphabet::Alphabet,
    body::{Body, Ending},
    header::{Preamble, RuleLine},
};
pub(super) use self::{alphabet::is_data, header::is_header, write::write};
use super::{Cause, Loaded, ReadError, ReadOptions, Warning, printable::Excerpt, text};
use crate::{
    geometry::{Point, Size},
    pattern::Pattern,
    rule::{self, Rule},
    topology::Topology,
};

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let mut warnings = Vec::new();
    let mut preamble = Preamble::read(text)?;
    let World { rule, topology, alphabet } = World::of(&preamble, options, &mut warnings)?;
    let origin = origin(&preamble, topology);
    let topology = if options.ignore_grid { Topology::Plane } else { topology };

    let body = Body::new(origin, topology, alphabet, &mut preamble.notes);
    let (cells, ending) = body.read(preamble.data, preamble.data_line)?;
    match ending {
        Ending::Mark { rest } => {
            for line in text::lines(rest) {
                if is_header(line.text) && !warnings.contains(&Warning::SecondPattern) {
                    warnings.push(Warning::SecondPattern);
                }
                header::keep_note(line.text, &mut preamble.notes);
            }
        }
        Ending::EndOfText { rows, line } if rows < preamble.height => {
            return Err(Cause::MissingRows { rows, height: preamble.height }.at(line));
        }
        Ending::EndOfText { .. } => warnings.push(Warning::NoEnd),
    }
    let Preamble { generation, notes, .. } = preamble;
    Ok(Loaded { pattern: Pattern { cells, rule, topology, generation, notes }, warnings })
}

/// What the file's rule comes to, once the options have had their say.
struct World {
    rule: Rule,
    topology: Topology,
    alphabet: Alphabet,
}

impl World {
    fn of(
        preamble: &Preamble,
        options: &ReadOptions,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, ReadError> {
        let RuleLine { text, line } = preamble.rule.unwrap_or(RuleLine { text: "Life", line: 1 });
        let refuse = |error| Cause::Rule(Excerpt::of(text), error).at(line);
        let (name, suffix) = rule::split_suffix(text);

        let (rule, alphabet) = if name.trim().eq_ignore_ascii_case("LifeHistory") {
            warnings.push(Warning::LifeHistory);
            (Rule::LIFE, Alphabet::History { boundary_is_dead: options.rule.is_some() })
        } else {
            match (name.parse(), options.rule) {
                (Ok(rule), _) => (rule, Alphabet::for_two_states(preamble.data)),
                (Err(_), Some(rule)) => (rule, Alphabet::Strict),
                (Err(error), None) => return Err(refuse(error)),
            }
        };
        let topology = match suffix.map(rule::parse_suffix).transpose() {
            Ok(topology) => topology.unwrap_or_default(),
            Err(_) if options.ignore_grid => Topology::Plane,
            Err(_) if options.rule.is_some() => {
                warnings.push(Warning::GridDropped);
                Topology::Plane
            }
            Err(error) => return Err(refuse(error)),
        };
        if options.rule.is_none() && !options.ignore_grid {
            rule.check_on(topology).map_err(refuse)?;
        }
        Ok(Self { rule: options.rule.unwrap_or(rule), topology, alphabet })
    }
}

/// Where the first run starts.
fn origin(preamble: &Preamble, topology: Topology) -> Point {
    let Some(grid) = topology.size() else { return preamble.position.clone().unwrap_or_default() };
    let fits = |size: &Size| size.width() <= grid.width() && size.height() <= grid.height();
    match (&preamble.position, Size::new(preamble.width, preamble.height).ok().filter(fits)) {
        (Some(position), _) => middle(grid).plus(position.x.clone(), position.y.clone()),
        (None, Some(size)) => middle(grid).minus(&middle(size)),
        (None, None) => Point::default(),
    }
}

/// The cell of a finite grid that Golly calls (0, 0).
fn middle(grid: Size) -> Point {
    Point::new(IBig::from(grid.width() / 2), IBig::from(grid.height() / 2))
}
