//! What a run waits for, as it is typed.

use std::{fmt, str::FromStr};

use dashu_int::ops::UnsignedAbs;
use strum::VariantArray;

use super::extremes::Extremes;
use crate::{
    base::{IBig, Topology, UBig},
    strings::{count, excerpt, spelling::nearest},
};

/// Something that holds in some generations: `contact`, or a comparison such as `max_x>=1e30`.
///
/// A comparison is `generation`, `population`, `min_x`, `min_y`, `max_x`, `max_y`, `width` or `height`,
/// then one of `<`, `<=`, `>`, `>=` and `=`, and an integer. When nothing lives, the width and the
/// height are 0, and no comparison of an edge holds.
///
/// `contact` holds in the first generation that is not the union of the starting objects, each run alone.
///
/// ```
/// let condition: sparselife::Condition = "Width > 1e3".parse()?;
/// assert_eq!(condition.to_string(), "width>1000");
/// # Ok::<(), sparselife::ConditionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(pub(super) Option<Inequality>);

/// Why a text is no [`Condition`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}; a condition is `contact`, or like `population=0`, `width>1000` or `max_x>=1e30`")]
pub struct ConditionError(String);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Inequality {
    pub column: Column,
    operator: Operator,
    value: IBig,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Column {
    Generation,
    Population,
    MinX,
    MinY,
    MaxX,
    MaxY,
    Width,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
enum Operator {
    #[strum(to_string = "<")]
    Below,
    #[strum(to_string = "<=", serialize = "≤")]
    AtMost,
    #[strum(to_string = ">")]
    Above,
    #[strum(to_string = ">=", serialize = "≥")]
    AtLeast,
    #[strum(to_string = "=", serialize = "==")]
    Equal,
}

/// The values that pass, both ends included.
pub(super) struct Passing {
    pub least: Option<IBig>,
    pub most: Option<IBig>,
}

impl Passing {
    pub fn holds(&self, value: &IBig) -> bool {
        self.least.iter().all(|least| least <= value) && self.most.iter().all(|most| value <= most)
    }
}

impl Column {
    /// The [`Extremes`] that it adds up.
    pub fn sides(self) -> &'static [usize] {
        match self {
            Self::Generation | Self::Population => &[],
            Self::MinX => &[0],
            Self::MinY => &[1],
            Self::MaxX => &[2],
            Self::MaxY => &[3],
            Self::Width => &[0, 2],
            Self::Height => &[1, 3],
        }
    }

    /// The sum of its sides when nothing lives.
    pub fn sum_of_nothing(self) -> Option<IBig> {
        (self.sides().len() == 2).then_some(IBig::NEG_ONE)
    }
}

impl Inequality {
    /// For a column of the box, in terms of the sum of its sides.
    pub fn passing(&self) -> Passing {
        let value = &self.value;
        let (least, most) = match self.operator {
            Operator::Below => (None, Some(value - 1)),
            Operator::AtMost => (None, Some(value.clone())),
            Operator::Above => (Some(value + 1), None),
            Operator::AtLeast => (Some(value.clone()), None),
            Operator::Equal => (Some(value.clone()), Some(value.clone())),
        };
        match self.column {
            Column::MinX | Column::MinY => {
                Passing { least: most.map(|at| -at), most: least.map(|at| -at) }
            }
            Column::Width | Column::Height => {
                Passing { least: least.map(|at| at - 1), most: most.map(|at| at - 1) }
            }
            _ => Passing { least, most },
        }
    }

    pub fn sum_of(&self, extremes: Option<&Extremes>) -> Option<IBig> {
        let sum =
            |extremes: &Extremes| self.column.sides().iter().map(|&side| &extremes.0[side]).sum();
        extremes.map(sum).or_else(|| self.column.sum_of_nothing())
    }

    /// For the generation: the first after `now` that passes.
    pub fn generation_after(&self, now: &UBig) -> Option<UBig> {
        let passing = self.passing();
        let first = passing.least.iter().cloned().fold(IBig::from(now + 1u8), Ord::max);
        passing.holds(&first).then(|| first.unsigned_abs())
    }

    /// Whether it asks for a value that the grid has room for.
    pub fn is_possible_on(&self, topology: Topology) -> bool {
        let (size, Passing { least, most }) = (topology.size(), self.passing());
        let last =
            |side: usize| topology.sides().both()[side % 2].map(|length| IBig::from(length - 1));
        let (floor, ceiling) = match (self.column, self.column.sides()) {
            (Column::Population, _) => (Some(IBig::ZERO), size.map(|size| size.area().into())),
            (_, &[side @ (0 | 1)]) => {
                (last(side).map(|last| -last), last(side).map(|_| IBig::ZERO))
            }
            (_, &[side]) => (last(side).map(|_| IBig::ZERO), last(side)),
            (_, &[side, _]) => (Some(IBig::NEG_ONE), last(side)),
            _ => (None, None),
        };
        let is_in_order = |low: Option<IBig>, high: Option<IBig>| {
            low.zip(high).is_none_or(|(low, high)| low <= high)
        };
        is_in_order(floor, most) && is_in_order(least, ceiling)
    }
}

impl FromStr for Condition {
    type Err = ConditionError;

    fn from_str(text: &str) -> Result<Self, ConditionError> {
        let is_operator = |c| "<>=!≤≥".contains(c);
        let (name, rest) = text.split_at(text.find(is_operator).unwrap_or(text.len()));
        let (operator, value) = rest.split_at(rest.find(|c| !is_operator(c)).unwrap_or(rest.len()));
        let word = name.trim().to_lowercase().replace('-', "_");
        if word == "contact" && rest.is_empty() {
            return Ok(Self(None));
        }
        let names = Column::VARIANTS.iter().map(<&str>::from);
        let Some(column) =
            names.clone().position(|known| known == word).map(|at| Column::VARIANTS[at])
        else {
            return Err(ConditionError(
                match nearest(&word, names.clone().chain(rest.is_empty().then_some("contact"))) {
                    Some(known) => format!("{} is unknown: did you mean `{known}`", excerpt(name)),
                    None => format!(
                        "{} is not one of {}",
                        excerpt(name),
                        Vec::from_iter(names).join(", ")
                    ),
                },
            ));
        };
        let Ok(operator) = operator.parse() else {
            let hint =
                if rest.is_empty() { ", in quotes so that the shell leaves it alone" } else { "" };
            return Err(ConditionError(format!("after `{word}` comes <, <=, >, >= or ={hint}")));
        };
        let number = count::signed(value.trim().trim_start_matches('+'));
        let value =
            number.map_err(|error| ConditionError(format!("{}: {error}", excerpt(value))))?;
        Ok(Self(Some(Inequality { column, operator, value })))
    }
}

impl Condition {
    pub(crate) fn is_contact(&self) -> bool {
        self.0.is_none()
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(Inequality { column, operator, value }) => {
                write!(f, "{}{operator}{value}", <&str>::from(column))
            }
            None => f.write_str("contact"),
        }
    }
}
