//! Questions about a pattern's objects and its future.

mod block_map;
mod collide;
mod events;
mod fate;
mod identify;
mod linear;
mod objects;
mod period;
mod quick;
mod stale;
mod survey;

pub use self::{
    collide::{Angle, CollideError, Collider, Collision},
    events::{Condition, ConditionError, Verdict},
    fate::{
        Cutoff, Emission, Escape, Fate, FateFinder, FateKind, GrowthOrder, Guess, ObjectCount,
        Speed, Stopped,
    },
    identify::{Identification, Identifier, MissingFigure},
    stale::Finding,
    survey::{ObjectFilter, ObjectFilterError, ObjectFinder, ObjectKind, PlacedObject},
};
pub(crate) use self::{
    events::{EventOptions, EventWatch, envelope_by_leaps},
    fate::Omission,
    quick::{QuickFate, QuickFinder, QuickStepper},
    stale::StaleWatch,
    survey::core_box,
};
