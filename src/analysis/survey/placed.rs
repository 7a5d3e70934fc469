//! An object in its place, as a value.

use dashu_int::ops::{Gcd, RemEuclid, UnsignedAbs};

use super::{entry::Entry, stream::Stream};
use crate::{
    analysis::fate::Speed,
    apgcode::Apgcode,
    base::{BoundingBox, IBig, Lattice, Point, Position, Topology, UBig},
};

/// An object of one generation, or a regular stream of ships. What does not apply is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedObject {
    /// What it does when it is alone on the plane.
    pub kind: ObjectKind,
    /// As in a census.
    pub apgcode: Option<Apgcode>,
    /// That of a stream's leading ship. It may reach across a seam, and on a torus it begins in the grid.
    pub bounding_box: BoundingBox,
    /// That of all a stream's ships.
    pub population: UBig,
    /// 1 for a still life.
    pub period: Option<UBig>,
    /// The generations since it last had the shape that its apgcode holds.
    pub phase: Option<UBig>,
    /// How far a ship goes in one period.
    pub displacement: Option<Point>,
    /// Numbers the parallel tracks of one kind of ship. A ship keeps it as it flies.
    pub lane: Option<IBig>,
    /// Above 1 for a stream.
    pub count: UBig,
    /// A stream's other ships are the leading one as it was so many generations ago, twice as many, and so on.
    pub every: Option<UBig>,
    lattice: Lattice,
}

/// The kinds of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.name().replace('_', " "))]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum ObjectKind {
    /// It does not change.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats in another place.
    Spaceship,
    /// Cells that are not seen to repeat alone.
    Active,
}

impl ObjectKind {
    /// One word for programs, such as `still_life`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn of(entry: &Entry) -> Self {
        match entry.stream() {
            None => Self::Active,
            Some(stream) if stream.of.moves() => Self::Spaceship,
            Some(stream) if stream.of.period() == 1 => Self::StillLife,
            Some(_) => Self::Oscillator,
        }
    }
}

impl PlacedObject {
    /// That of a ship.
    pub fn speed(&self) -> Option<Speed> {
        Speed::new(self.displacement.as_ref()?, self.period.as_ref()?, self.lattice)
    }

    pub(super) fn of(entry: Entry, topology: Topology, lattice: Lattice) -> Self {
        let kind = ObjectKind::of(&entry);
        let stream = match entry {
            Entry::Periodic(stream) => stream,
            Entry::Active(active) => {
                let (apgcode, period, phase, displacement, lane, every) = Default::default();
                let (bounding_box, population, count) =
                    (active.bounds, active.population, UBig::ONE);
                return Self {
                    kind,
                    apgcode,
                    bounding_box,
                    population,
                    period,
                    phase,
                    displacement,
                    lane,
                    count,
                    every,
                    lattice,
                };
            }
        };
        let (Stream { of, ages, .. }, leader) = (&stream, stream.ages.greatest());
        Self {
            kind,
            apgcode: Some(of.apgcode.clone()),
            bounding_box: stream.box_at(&leader),
            population: stream.population(0).unsigned_abs(),
            period: Some(of.period().into()),
            phase: Some(stream.at(&leader).0.into()),
            displacement: of.moves().then(|| Point::new(of.displacement.x, of.displacement.y)),
            lane: of.moves().then(|| lane(&stream, topology)),
            count: (&ages.count).unsigned_abs(),
            every: (!ages.count.is_one()).then(|| (&ages.step).unsigned_abs()),
            lattice,
        }
    }
}

/// The simplest sum of multiples of x and y that does not change along the track.
fn lane(Stream { of, origin, .. }: &Stream, topology: Topology) -> IBig {
    let Position { x, y } = of.displacement;
    let unit = x.unsigned_abs().gcd(y.unsigned_abs()) as i64
        * if y == 0 { -x.signum() } else { y.signum() };
    let (of_x, of_y) = (IBig::from(y / unit), IBig::from(-x / unit));
    let lane = &of_x * &origin.x + &of_y * &origin.y;
    let Topology::Torus(size) = topology else { return lane };
    lane.rem_euclid(IBig::from((of_x * size.width()).gcd(of_y * size.height()))).into()
}
