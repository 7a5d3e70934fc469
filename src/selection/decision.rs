//! What the automatic choice did, and why, in words.

use std::{fmt, time::Duration};

use dashu_int::UBig;

use super::rival_of;
use crate::{cycle::Cycle, engine::EngineKind, geometry::Point, limits::Stop};

/// A step of the automatic choice of engine. It displays as one line, for people: the words may change.
#[derive(Clone, Debug)]
pub struct Decision {
    pub(super) generation: UBig,
    pub(super) reason: Reason,
}

#[derive(Clone, Debug)]
pub(super) enum Reason {
    FiniteGrid,
    CheapStart,
    Compressed { nodes: usize, squares: UBig },
    Won { challenger: EngineKind, rate: f64, rate_to_beat: f64 },
    Lost { challenger: EngineKind, rate: f64, rate_to_beat: f64, time: Duration },
    Stopped { engine: EngineKind, stop: Stop },
    Repeats(Cycle),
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
            Reason::Won { challenger, rate, rate_to_beat } => write!(
                f,
                "changed to {challenger}, which makes {rate:.1e} generations a second against \
                 {rate_to_beat:.1e} for {}",
                rival_of(*challenger)
            ),
            Reason::Lost { challenger, rate, rate_to_beat, time } => write!(
                f,
                "stayed with {}, which makes {rate_to_beat:.1e} generations a second against \
                 {rate:.1e} for {challenger} in a trial of {time:.1?}",
                rival_of(*challenger)
            ),
            Reason::Stopped { engine, stop } => {
                let limit = if *stop == Stop::OutOfRange { "range" } else { "memory" };
                write!(f, "changed to {}, because {engine} is out of {limit}", rival_of(*engine))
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
