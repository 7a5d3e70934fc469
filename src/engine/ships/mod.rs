//! Ships that fly by arithmetic, whatever holds the other cells.
//!
//! A ship that is clear of everything is *lifted* and kept as a course. It *lands* again before anything
//! can touch it. The other cells are the *ground*, which says where they may be by *obstacles*: squares
//! of one size. The promise is this: in a pass, a ship in flight stays more than 2 cells from every other
//! ship and, unless the ground *watches* it, from every obstacle. So no cell has neighbours in both.

mod course;
mod far;
mod flights;
mod ground;
mod lanes;
mod species;
mod timetable;

pub(super) use self::{
    course::REACH,
    far::FarFlights,
    flights::{Encounter, FlightId, Flights, ObstacleId},
    ground::Ground,
    species::{Ship, SpeciesTable},
};
