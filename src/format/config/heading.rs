//! Turns a ship to fly one way.

use itertools::{Itertools, iproduct};

use super::rehearsal::Recurrence;
use crate::{
    base::{Axis, Point, Rule},
    format::common::{Cause, Limit},
    pattern::{Orientation, direction},
    strings::excerpt,
};

/// A ship is mirrored only if no turn will do, and only as the rule lets it fly. What the entry gives of `flip` and `rotate` must hold.
pub(super) fn orientation_for(
    heading: &str,
    recurrence: Option<Recurrence>,
    flip: Option<Axis>,
    turns: Option<u8>,
    rule: &Rule,
) -> Result<Orientation, Cause> {
    let displacement = match recurrence {
        Some(ship) if ship.displacement != Point::default() => ship.displacement,
        other => {
            return Err(Cause::NoShip(match other.map(|at_rest| at_rest.period) {
                Some(1) => "is a still life".to_owned(),
                Some(period) => format!("is an oscillator of period {period}"),
                None => format!("does not repeat within {} generations", Limit::PERIOD),
            }));
        }
    };
    let flips = if flip.is_some() { vec![flip] } else { vec![None, Some(Axis::X)] };
    let ways = iproduct!(flips, 0..4).map(|(flip, turns)| Orientation { flip, turns });
    let ways = ways
        .filter(|way| rule.keeps(way.symmetry()))
        .map(|way| (way, direction(&way.of_step(&displacement))))
        .collect_vec();
    let mut fitting = ways.iter().filter(|(_, name)| is_spelt(name, heading)).peekable();
    if fitting.peek().is_none() {
        let headings = ways.iter().map(|(_, name)| name).unique().join(", ");
        return Err(Cause::Heading { headings, found: excerpt(heading) });
    }
    let given = |way: &Orientation| turns.is_none_or(|turns| *way == Orientation { flip, turns });
    let clash = Cause::Config("`rotate` and `heading` turn the ship different ways; remove one");
    fitting.map(|&(way, _)| way).find(given).ok_or(clash)
}

/// In words or by their initials, in any letter case, and however they are parted.
fn is_spelt(name: &str, typed: &str) -> bool {
    let typed = typed.replace(['-', '_', ' '], "").to_lowercase();
    typed == name.replace('-', "") || typed == name.split('-').map(|word| &word[..1]).join("")
}
