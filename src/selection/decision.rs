//! What the automatic choice did, and why, in words.

use std::{fmt, time::Duration};

use super::setup::rival_of;
use crate::{
    base::{Point, Stop, UBig},
    cycle::Cycle,
    engine::EngineKind,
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
    Compressed { nodes: usize, squares: UBig },
    FarToGo { tiles_rate: f64, outlook: Duration },
    Trial { is_won: bool, tiles_rate: f64, hashlife_rate: f64 },
    Stopped { engine: EngineKind, stop: Stop },
    Repeats(Cycle),
    AtRest,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "generation {}: ", self.generation)?;
        match &self.reason {
            Reason::FiniteGrid => f.write_str("chose tiles, the fastest engine for a finite grid"),
            Reason::CheapStart => f.write_str("chose tiles, which is the quickest to start"),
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
            Reason::Trial { is_won, tiles_rate, hashlife_rate } => write!(
                f,
                "{}: tiles makes {tiles_rate:.1e} generations a second, and hashlife {hashlife_rate:.1e}",
                if *is_won { "changed to tiles" } else { "stayed with hashlife" }
            ),
            Reason::Stopped { engine, stop } => {
                let limit = if *stop == Stop::OutOfRange { "range" } else { "memory" };
                write!(f, "changed to {}, because {engine} is out of {limit}", rival_of(*engine))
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
