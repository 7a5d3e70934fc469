//! Golly's notation for a grid: the `K30*+1,20` of `B3/S23:K30*+1,20`.

use std::fmt;

use super::{
    sides::Sides,
    surface::{Joining, Surface},
};
use crate::base::{
    geometry::{Axis, Position, Size, SizeError},
    rule_error::RuleError,
};

/// One side as it is written. Each place is the text from there on.
#[derive(Clone, Copy)]
struct WrittenSide<'a> {
    place: &'a str,
    /// `None` for 0, which means endless.
    length: Option<u64>,
    twist: Option<&'a str>,
    shift_place: Option<&'a str>,
    /// Modulo the length, with its sign.
    shift: i64,
}

impl<'a> WrittenSide<'a> {
    fn read(place: &'a str) -> Result<Self, RuleError> {
        let text = place.split(',').next().unwrap_or(place);
        let from = |at: usize| &place[at..];
        let (head, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let twisted = head.trim_end().strip_suffix('*');
        let length = number(twisted.unwrap_or(head))?;
        let amount = shift.get(1..).map(number).transpose()?.flatten().unwrap_or(0);
        let amount = length.map_or(amount, |length| amount % length) as i64;
        Ok(Self {
            place,
            length,
            twist: twisted.map(|digits| from(digits.len())),
            shift_place: (!shift.is_empty()).then(|| from(head.len())),
            shift: if shift.starts_with('-') { -amount } else { amount },
        })
    }

    /// Where it has a shift that is not 0.
    fn shifted(self) -> Option<&'a str> {
        self.shift_place.filter(|_| self.shift != 0)
    }
}

fn number(text: &str) -> Result<Option<u64>, RuleError> {
    match Size::from_sides(text, "1") {
        Ok(size) => Ok(Some(size.width())),
        Err(SizeError::Zero) => Ok(None),
        Err(SizeError::Malformed) => Err(RuleError::MalformedGrid),
        Err(error) => Err(RuleError::GridSize(error)),
    }
}

/// Both sides may be endless.
pub(super) fn parse(text: &str) -> Result<Surface, RuleError> {
    let mut chars = text.trim_start().chars();
    let kind = chars.next().map(|letter| letter.to_ascii_uppercase());
    let kind = kind.filter(|&kind| "PTKCS".contains(kind)).ok_or(RuleError::MalformedGrid)?;
    let (first, second) = (chars.as_str(), chars.as_str().split_once(',').map(|(_, rest)| rest));
    if second.is_some_and(|rest| rest.contains(',')) {
        return Err(RuleError::MalformedGrid);
    }
    let across = WrittenSide::read(first)?;
    let down = match second.filter(|rest| !rest.trim().is_empty()) {
        Some(rest) => WrittenSide::read(rest)?,
        None => WrittenSide { twist: None, shift_place: None, shift: 0, ..across },
    };

    let refuse = |place: Option<&str>, cause: &str| match place {
        Some(rest) => Err(RuleError::at(text[..text.len() - rest.len()].chars().count(), cause)),
        None => Ok(()),
    };
    let endless =
        [across, down].into_iter().find(|side| side.length.is_none()).map(|side| side.place);
    let shifted = across.shifted().or(down.shifted());
    if kind != 'K' {
        refuse(across.twist.or(down.twist), "only a Klein bottle (K) has a `*`")?;
    }
    if !"TK".contains(kind) {
        refuse(
            across.shift_place.or(down.shift_place),
            "only a torus (T) or a Klein bottle (K) has a shift",
        )?;
    }
    if !"PT".contains(kind) {
        refuse(endless, "a side of 0 is endless, which only a tube (T) or a strip (P) can be")?;
    }
    let joining = match kind {
        'P' => Joining::Walls,
        'T' => {
            refuse(endless.and(shifted), "a tube, which has a side of 0, cannot be shifted")?;
            refuse(across.shifted().and(down.shifted()), "only one pair of edges can be shifted")?;
            Joining::Torus { shift: Position { x: across.shift, y: down.shift } }
        }
        'K' => {
            refuse(
                across.twist.and(down.twist),
                "only one pair of edges is twisted; with both, it is a cross-surface (C)",
            )?;
            let (reversed, twisted, plain) = if across.twist.is_some() {
                (Axis::X, across, down)
            } else {
                (Axis::Y, down, across)
            };
            refuse(plain.shifted(), "only the twisted edges, which have the `*`, can be shifted")?;
            // Golly knows no other shift than by 1, along an even side.
            let is_even = twisted.length.is_some_and(|length| length % 2 == 0);
            Joining::Klein { reversed, is_shifted: twisted.shift != 0 && is_even }
        }
        'C' => Joining::Cross,
        _ => {
            refuse(
                second.filter(|_| down.length != across.length),
                "a sphere is square, as in S30",
            )?;
            Joining::Sphere
        }
    };
    Ok(Surface { sides: Sides { width: across.length, height: down.length }, joining })
}

impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.sides.both().map(Option::unwrap_or_default);
        match self.joining {
            Joining::Walls => write!(f, "P{width},{height}"),
            Joining::Torus { shift } => {
                let [x, y] = [shift.x, shift.y]
                    .map(|by| if by == 0 { String::new() } else { format!("{by:+}") });
                write!(f, "T{width}{x},{height}{y}")
            }
            Joining::Klein { reversed, is_shifted } => {
                let twist = if is_shifted { "*+1" } else { "*" };
                let [x, y] = if reversed == Axis::X { [twist, ""] } else { ["", twist] };
                write!(f, "K{width}{x},{height}{y}")
            }
            Joining::Cross => write!(f, "C{width},{height}"),
            Joining::Sphere => write!(f, "S{width}"),
        }
    }
}
