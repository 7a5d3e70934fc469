//! The `repeat` of an entry: copies in a row.

use super::document::{Key, Mapping, point_of};
use crate::{
    base::{BoundingBox, IBig, Point, Topology, UBig},
    format::common::{Allowance, Cause, Limit, Parsed, number, world},
    quadtree::CellSet,
};

pub(super) struct RowOfCopies {
    count: UBig,
    step: Point,
}

impl RowOfCopies {
    pub fn read<'a>(repeat: &Mapping<'a>, entry: &Mapping<'a>) -> Parsed<'a, Self> {
        let count = repeat.parse(Key::Count, |text| match number::typed_natural(text)? {
            count if count > UBig::from(10u8).pow(Limit::COPIES_EXPONENT) => {
                Err(Limit::Copies.into())
            }
            count => Ok(count),
        })?;
        let step = repeat.point.as_ref().map(point_of).transpose()?;
        let missing =
            Cause::Config("`repeat` needs both keys, as in `{count: 100, step: [15, 15]}`");
        let (count, step) = count.zip(step).ok_or_else(|| entry.blame_key(Key::Repeat, missing))?;
        Ok(Self { count, step })
    }

    /// The copies lie in the grid. Only those that `advance` has taken from such places, with the first at
    /// `start`, may have crossed the seam of a torus.
    pub fn copies(
        &self,
        cells: &CellSet,
        start: Option<BoundingBox>,
        topology: Topology,
        allowance: Allowance,
        nodes: &mut usize,
    ) -> Result<CellSet, Cause> {
        let reach = self.reach(cells.bounding_box());
        number::check_digits(reach.as_ref(), &UBig::ZERO)?;
        let space = match world::check_box(reach.as_ref(), topology) {
            Ok(()) => Topology::Plane,
            Err(outside) if topology.torus().is_none() || start.is_none() => return Err(outside),
            Err(_) => world::check_box(self.reach(start).as_ref(), topology).map(|()| topology)?,
        };
        let room = allowance.room_for_nodes();
        let copies = cells.repeated(&self.count, &self.step, space, room, nodes);
        Ok(copies.map_err(|overflow| allowance.limit_of(overflow))?)
    }

    /// The box of all the copies, from that of the first.
    fn reach(&self, first: Option<BoundingBox>) -> Option<BoundingBox> {
        let (first, steps) = (first.filter(|_| !self.count.is_zero())?, &self.count - IBig::ONE);
        Some(first.moved(&Point::new(&self.step.x * &steps, &self.step.y * &steps)).joined(first))
    }
}
