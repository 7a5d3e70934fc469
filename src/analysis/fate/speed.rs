//! Speeds as people write them.

use std::fmt;

use dashu_int::ops::{Gcd, UnsignedAbs};
use itertools::Itertools;

use crate::base::{Lattice, Point, Position, UBig};

/// A speed in lowest terms. It displays as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
///
/// Under a hexagonal rule, a ship that goes from neighbour to neighbour is orthogonal, whichever of the six it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Speed {
    further: UBig,
    nearer: UBig,
    generations: UBig,
}

impl Speed {
    pub(in crate::analysis) fn new(
        displacement: &Point,
        period: &UBig,
        lattice: Lattice,
    ) -> Option<Self> {
        let along =
            |axis: &Position| (&displacement.x * axis.x + &displacement.y * axis.y).unsigned_abs();
        let cells: [UBig; 2] = lattice.axes().iter().map(along).minmax().into_option()?.into();
        let common = (!cells[1].is_zero()).then(|| (&cells[1]).gcd(&cells[0]).gcd(period))?;
        let [nearer, further] = cells.map(|cells| cells / &common);
        Some(Self { further, nearer, generations: period / common })
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { further, nearer, generations } = self;
        let over = if generations.is_one() { String::new() } else { format!("/{generations}") };
        let times = if further.is_one() { String::new() } else { further.to_string() };
        f.pad(&match nearer {
            _ if nearer.is_zero() => format!("{times}c{over} orthogonal"),
            _ if nearer == further => format!("{times}c{over} diagonal"),
            _ => format!("({further},{nearer})c{over}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speeds_are_written_in_lowest_terms() {
        for (x, y, period, text) in [
            (-1, 1, 4u32, "c/4 diagonal"),
            (0, -2, 4, "c/2 orthogonal"),
            (4, 0, 10, "2c/5 orthogonal"),
            (1, 0, 1, "c orthogonal"),
            (-1, -2, 6, "(2,1)c/6"),
            (46, 10, 158, "(23,5)c/79"),
        ] {
            assert_eq!(
                Speed::new(&Point::new(x, y), &period.into(), Lattice::Square).unwrap().to_string(),
                text
            );
        }
        assert_eq!(Speed::new(&Point::default(), &UBig::ONE, Lattice::Square), None);
        let on_hexagons = |x: i8, y: i8| {
            Speed::new(&Point::new(x, y), &5u8.into(), Lattice::Hexagonal).unwrap().to_string()
        };
        assert_eq!([on_hexagons(1, 1), on_hexagons(1, -1)], ["c/5 orthogonal", "(2,1)c/5"]);
    }
}
