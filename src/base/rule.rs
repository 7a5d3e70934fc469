//! Birth and survival rules, and the ways people write them.

use std::str::FromStr;

use super::{
    geometry::{Size, SizeError},
    topology::Topology,
};

/// A two-state rule that depends on how many of a cell's eight neighbours live.
///
/// ```
/// # use sparselife::Rule;
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// # Ok::<(), sparselife::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Display, derive_more::Debug)]
#[display("B{}/S{}", digits(*birth), digits(*survival))]
#[debug("{self}")]
pub struct Rule {
    // Bit n stands for n live neighbours.
    birth: u16,
    survival: u16,
}

/// Why a rule was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// Neither B/S notation nor a known name.
    #[error("not a B/S rule such as B3/S23, nor a known name (rule tables are not supported)")]
    Unknown,
    /// The digit 9 among the neighbour counts.
    #[error("a cell has 8 neighbours, so the counts go from 0 to 8")]
    TooManyNeighbours,
    /// A family of rules or grids that is not supported, by name.
    #[error("{0} are not supported")]
    Unsupported(&'static str),
    /// The part after `:` is not a grid.
    #[error("the suffix for a grid is :T30,15 (a torus) or :P30,15 (bounded)")]
    MalformedGrid,
    /// The grid after `:` has a size out of range.
    #[error(transparent)]
    GridSize(SizeError),
    /// A B0 rule was given no finite grid.
    #[error("a rule with B0 would fill the infinite plane; run it on a finite grid (--torus WxH)")]
    FillsPlane,
}

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// The rule whose [`Rule::next_state`] this is.
    pub(crate) fn from_fn(next_state: impl Fn(bool, usize) -> bool) -> Self {
        let counts = |alive| (0..=8).map(|n| u16::from(next_state(alive, n)) << n).sum();
        Self { birth: counts(false), survival: counts(true) }
    }

    #[inline]
    pub(crate) fn next_state(self, alive: bool, neighbours: usize) -> bool {
        (if alive { self.survival } else { self.birth }) >> neighbours & 1 == 1
    }

    /// Whether cells are born in empty space (B0).
    pub(crate) fn fills_the_void(self) -> bool {
        self.next_state(false, 0)
    }

    /// The older notation, `23/3`.
    pub(crate) fn survival_first(self) -> String {
        format!("{}/{}", digits(self.survival), digits(self.birth))
    }

    pub(crate) fn check_on(self, topology: Topology) -> Result<(), RuleError> {
        if self.fills_the_void() && topology == Topology::Plane {
            return Err(RuleError::FillsPlane);
        }
        Ok(())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text: String = text.split_whitespace().collect::<String>().to_ascii_lowercase();
        let text = notation_for(&text).unwrap_or(&text);
        let (birth, survival) = split_counts(text).ok_or_else(|| name_the_family(text))?;
        Ok(Self { birth: count_set(birth)?, survival: count_set(survival)? })
    }
}

fn notation_for(name: &str) -> Option<&'static str> {
    Some(match name.replace(['-', '_', '\''], "").as_str() {
        "life" | "conway" | "conwayslife" | "gameoflife" => "b3/s23",
        "highlife" => "b36/s23",
        "seeds" => "b2/s",
        "day&night" | "dayandnight" | "daynight" => "b3678/s34678",
        _ => return None,
    })
}

/// The digits for birth and for survival.
fn split_counts(text: &str) -> Option<(&str, &str)> {
    let halves = |rest, letter| match str::split_once(rest, letter) {
        Some((first, second)) => (first.strip_suffix(['/', '_']).unwrap_or(first), second),
        None => str::split_once(rest, '/').unwrap_or((rest, "")),
    };
    let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
        halves(rest, 's')
    } else {
        let (survival, birth) = match text.strip_prefix('s') {
            Some(rest) => halves(rest, 'b'),
            None => text.split_once('/')?,
        };
        (birth, survival)
    };
    let all_digits = birth.bytes().chain(survival.bytes()).all(|byte| byte.is_ascii_digit());
    (all_digits && !matches!(text, "b" | "s")).then_some((birth, survival))
}

fn count_set(digits: &str) -> Result<u16, RuleError> {
    if digits.contains('9') {
        return Err(RuleError::TooManyNeighbours);
    }
    Ok(digits.bytes().fold(0, |set, digit| set | 1 << (digit - b'0')))
}

fn digits(set: u16) -> String {
    (0..=8).filter(|n| set >> n & 1 == 1).map(|n| char::from(b'0' + n)).collect()
}

fn name_the_family(text: &str) -> RuleError {
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let counts_then = |suffix| text.strip_suffix(suffix).and_then(split_counts).is_some();
    let without_letters = text.replace(|c| "aceijknqrtwyz-".contains(c), "");
    RuleError::Unsupported(if !has_digit && !text.starts_with("map") {
        return RuleError::Unknown;
    } else if text.starts_with('r') && text.contains(",c") {
        "Larger than Life rules"
    } else if text.matches('/').count() == 2 {
        "Generations rules"
    } else if counts_then('h') {
        "hexagonal rules"
    } else if counts_then('v') {
        "von Neumann rules"
    } else if text.starts_with("map") || split_counts(&without_letters).is_some() {
        "non-totalistic rules"
    } else {
        return RuleError::Unknown;
    })
}

/// A rule with its optional grid suffix, as in `B3/S23:T30,15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{rule}{}", suffix(topology.unwrap_or_default()))]
pub struct RuleString {
    /// The part before `:`.
    pub rule: Rule,
    /// The grid that the suffix names, if there is a suffix.
    pub topology: Option<Topology>,
}

impl FromStr for RuleString {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, suffix) = split_suffix(text);
        Ok(Self { rule: rule.parse()?, topology: suffix.map(parse_suffix).transpose()? })
    }
}

pub(crate) fn split_suffix(text: &str) -> (&str, Option<&str>) {
    text.split_once(':').map_or((text, None), |(rule, suffix)| (rule, Some(suffix)))
}

/// Reads the `T30,15` of `B3/S23:T30,15`.
pub(crate) fn parse_suffix(suffix: &str) -> Result<Topology, RuleError> {
    let mut chars = suffix.trim().chars();
    let grid = match chars.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('T') if suffix.contains(['+', '-']) => Err(RuleError::Unsupported("shifted tori")),
        Some('T') => Ok(Topology::Torus as fn(Size) -> Topology),
        Some('P') => Ok(Topology::Bounded as fn(Size) -> Topology),
        Some('K') => Err(RuleError::Unsupported("Klein bottles")),
        Some('C') => Err(RuleError::Unsupported("cross-surfaces")),
        Some('S') => Err(RuleError::Unsupported("spheres")),
        _ => Err(RuleError::MalformedGrid),
    }?;
    let sides = chars.as_str();
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    Size::from_sides(width, height).map(grid).map_err(|error| match error {
        SizeError::Zero => RuleError::Unsupported("tubes and strips (a grid size of 0)"),
        SizeError::Malformed => RuleError::MalformedGrid,
        SizeError::TooLarge => RuleError::GridSize(error),
    })
}

/// The `:T30,15` of `B3/S23:T30,15`, or nothing for the plane.
pub(crate) fn suffix(topology: Topology) -> String {
    match topology {
        Topology::Torus(size) => format!(":T{},{}", size.width(), size.height()),
        Topology::Bounded(size) => format!(":P{},{}", size.width(), size.height()),
        Topology::Plane => String::new(),
    }
}
