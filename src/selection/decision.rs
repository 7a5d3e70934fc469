//! What the automatic choice did, and why, in words.

use std::{fmt, time::Duration};

use super::setup::Method;
use crate::{
    base::{Point, Stop, UBig},
    cycle::Cycle,
};

const YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A step of the automatic choice of engine. It displays as one line.
#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub(super) generation: UBig,
    pub(super) reason: Reason,
}

#[derive(Clone, Debug)]
pub(super) enum Reason {
    FiniteGrid,
    CheapStart,
    Tape,
    Gun,
    Compressed { nodes: usize, squares: UBig },
    FarToGo { tiles_rate: f64, outlook: Duration },
    Trial { is_won: bool, tried: Method, rate: f64, other: Method, other_rate: f64 },
    Stopped { engine: Method, next: Method, stop: Stop },
    Repeats(Cycle),
    AtRest,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generation {}: ", self.generation)?;
        match &self.reason {
            Reason::FiniteGrid => f.write_str("chose tiles, the fastest engine for a finite grid"),
            Reason::CheapStart => f.write_str("chose tiles, which is the quickest to start"),
            Reason::Tape => {
                f.write_str("chose replay, because most of the pattern is long streams")
            }
            Reason::Gun => f.write_str("chose hashlife, because the pattern looks like a gun"),
            Reason::Compressed { nodes, squares } => write!(
                f,
                "chose hashlife, because {nodes} nodes would unpack to about {squares} tiles"
            ),
            Reason::FarToGo { tiles_rate, outlook } => {
                write!(
                    f,
                    "changed to hashlife, because at {tiles_rate:.1e} generations a second "
                )?;
                if *outlook > YEAR {
                    f.write_str("tiles would need years")
                } else {
                    write!(f, "tiles would need {outlook:.1?} more")
                }
            }
            Reason::Trial { is_won, tried, rate, other, other_rate } => {
                let (outcome, winner) =
                    if *is_won { ("changed to", tried) } else { ("stayed with", other) };
                write!(
                    f,
                    "{outcome} {winner}: {tried} makes {rate:.1e} generations a second, and {other} {other_rate:.1e}"
                )
            }
            Reason::Stopped { engine, next, stop } => {
                let limit = if *stop == Stop::OutOfRange { "range" } else { "memory" };
                write!(f, "changed to {next}, because {engine} is out of {limit}")
            }
            Reason::AtRest => {
                f.write_str("every cell repeats or flies free, so whole periods are jumped")
            }
            Reason::Repeats(Cycle { since, displacement, until, .. }) => {
                write!(f, "the cells are those of generation {since}")?;
                if *displacement != Point::default() {
                    write!(f, ", moved by {displacement}")?;
                }
                f.write_str(", so whole periods are jumped")?;
                until.as_ref().map_or(Ok(()), |at| write!(f, " until a wall is near, at {at}"))
            }
        }
    }
}
