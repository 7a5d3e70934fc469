//! The standard names of still lifes, oscillators and spaceships, as Catagolue's censuses have them.

mod names;
mod wechsler;

use std::{str::FromStr, sync::Arc};

pub(crate) use self::names::nearest_name;
pub use self::wechsler::ApgcodeError;
use crate::{
    base::{Area, Lattice, Point, Position, Symmetry},
    pattern::Pattern,
    quadtree::{Block, CellSet},
};

/// An object's code, such as `xq4_153` for the glider.
///
/// It is `xs` and the population, `xp` and the period, or `xq` and the period, and then the cells. An
/// object that is too large for that has `ov_` in place of the `x`, and no cells.
///
/// ```
/// # use sparselife::Apgcode;
/// let glider: Apgcode = "xq4_153".parse()?;
/// assert_eq!(glider.name(), Some("glider"));
/// assert_eq!(glider.pattern()?.population(), 5u8.into());
/// # Ok::<(), sparselife::ApgcodeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
pub struct Apgcode(Arc<str>);

/// What is too large for a code: its box with a cell of margin, and its letters.
const LARGEST_BOX: i64 = 40_000;
const MOST_LETTERS: usize = 1280;

impl Apgcode {
    /// The code of an object with these phases, which are one under the `symmetries`.
    pub(crate) fn of(
        phases: impl Iterator<Item = impl AsRef<[Position]>>,
        period: usize,
        moves: bool,
        symmetries: &[Symmetry],
    ) -> Self {
        let mut phases = phases.peekable();
        let population = phases.peek().map_or(0, |cells| cells.as_ref().len() as u64);
        Self::of_small_phases(phases, population, period as u64, moves, symmetries)
    }

    /// Whether a phase with so many cells, some of which fill this box, may be small enough for a code.
    pub(crate) fn may_spell(population: u64, area: Area, lattice: Lattice) -> bool {
        // A turn of hexagons may make a large box thin, but none of its sides much shorter than it is.
        let extent = area.max.moved(area.min.negated());
        let area = if lattice == Lattice::Square {
            area
        } else {
            Area { max: area.min.plus(extent.x.max(extent.y) / 2, 0), ..area }
        };
        population <= wechsler::STRIP as u64 * MOST_LETTERS as u64
            && wechsler::fits(area, LARGEST_BOX)
    }

    /// As [`Apgcode::of`], but the phases that it [cannot spell](Apgcode::may_spell) may be left out.
    pub(crate) fn of_small_phases(
        phases: impl Iterator<Item = impl AsRef<[Position]>>,
        population: u64,
        period: u64,
        moves: bool,
        symmetries: &[Symmetry],
    ) -> Self {
        let prefix = match period {
            _ if moves => format!("q{period}"),
            1 => format!("s{population}"),
            _ => format!("p{period}"),
        };
        let order = |a: &String, b: &String| (a.len(), a).cmp(&(b.len(), b));
        let spelt =
            |cells: &[Position]| wechsler::spellings(cells, symmetries, LARGEST_BOX).min_by(order);
        let first = phases.filter_map(|cells| spelt(cells.as_ref())).min_by(order);
        Self(match first.filter(|letters| letters.len() <= MOST_LETTERS) {
            Some(letters) => format!("x{prefix}_{letters}").into(),
            None => format!("ov_{prefix}").into(),
        })
    }

    /// Whether these cells are the phase that the code holds, in any orientation.
    pub(crate) fn spells(&self, cells: &[Position], symmetries: &[Symmetry]) -> bool {
        let own = self.0.split_once('_').map(|(_, letters)| letters);
        wechsler::spellings(cells, symmetries, LARGEST_BOX)
            .any(|letters| Some(letters.as_str()) == own)
    }

    /// Whether the text is meant as an apgcode, valid or not, and not as the name of a file.
    pub(crate) fn is_meant(text: &str) -> bool {
        let text = text.to_ascii_lowercase();
        let Some((prefix, rest)) = text.split_once('_') else { return false };
        let is_prefixed = numbered(prefix, &["xs", "xp", "xq", "yl"]) || is_oversized(&text);
        is_prefixed && !rest.contains(['.', '/', '\\'])
    }

    /// The code of the object with this common name. Letter case, hyphens, underscores, spaces and
    /// apostrophes do not matter.
    ///
    /// ```
    /// let code = sparselife::Apgcode::named("Koks-Galaxy").unwrap();
    /// assert_eq!(code.name(), Some("Kok's galaxy"));
    /// ```
    pub fn named(name: &str) -> Option<Self> {
        names::code_of(name).map(|code| Self(code.into()))
    }

    /// The common name that it has in Life, such as `beehive`, if any.
    pub fn name(&self) -> Option<&'static str> {
        names::of(&self.0)
    }

    /// Its cells with their top left at (0, 0), under Life, on the plane.
    pub fn pattern(&self) -> Result<Pattern, ApgcodeError> {
        let letters = self.0.strip_prefix('x').and_then(|code| code.split_once('_'));
        let cells = wechsler::cells(letters.ok_or(ApgcodeError::NoCells)?.1)?;
        let cells = CellSet::from_blocks(&Point::default(), cells.into_iter().map(Block::cell));
        let corner = cells.bounding_box().map(|bounds| bounds.min).unwrap_or_default();
        let mut pattern = Pattern::of(cells.moved(&Point::default().minus(&corner)));
        pattern.notes.name = Some(self.name().unwrap_or(&self.0).to_owned());
        Ok(pattern)
    }
}

/// Whether the text is one of these, and then a number.
fn numbered(text: &str, starts: &[&str]) -> bool {
    let mut numbers = starts.iter().filter_map(|start| text.strip_prefix(start));
    numbers.any(|number| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_oversized(text: &str) -> bool {
    numbered(text, &["ov_s", "ov_p", "ov_q"])
}

impl FromStr for Apgcode {
    type Err = ApgcodeError;

    /// Any phase and orientation is taken, and kept as it is written.
    fn from_str(text: &str) -> Result<Self, ApgcodeError> {
        let text = text.trim().to_ascii_lowercase();
        match text.split_once('_') {
            _ if is_oversized(&text) => {}
            Some((prefix, letters)) if numbered(prefix, &["xs", "xp", "xq"]) => {
                let population = wechsler::cells(letters)?.len();
                if prefix.strip_prefix("xs").is_some_and(|said| said.parse() != Ok(population)) {
                    return Err(ApgcodeError::Population(population));
                }
            }
            Some((prefix, _)) if numbered(prefix, &["yl"]) => return Err(ApgcodeError::NoCells),
            _ => return Err(ApgcodeError::Prefix),
        }
        Ok(Self(text.into()))
    }
}
