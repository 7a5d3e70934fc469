//! The 3×3 squares of a vector of cells.

use crate::kernel::vector::Vector;

/// A row of cells, and what lies beside each. What a circuit does not read is never worked out.
#[derive(Clone, Copy)]
pub(super) struct Trio<V> {
    pub west: V,
    pub own: V,
    pub east: V,
    /// Just one of the two beside it lives.
    pub odd: V,
}

impl<V: Vector> Trio<V> {
    #[inline(always)]
    pub fn new(west: V, own: V, east: V) -> Self {
        Self { west, own, east, odd: west ^ east }
    }

    #[inline(always)]
    pub fn along(row: V) -> Self {
        Self::new(row << 1, row, row >> 1)
    }

    #[inline(always)]
    pub fn both(self) -> V {
        self.west & self.east
    }
}

/// The rows above, at and below some cells.
pub(super) type Trios<V> = [Trio<V>; 3];

/// Works out a bit for each cell from its square.
pub(super) trait SquareCircuit {
    fn output<V: Vector>(&self, square: Trios<V>) -> V;
}

/// Steps all but the first and last row.
#[inline(always)]
pub(super) fn step_rows<V: Vector>(rows: &mut [V], circuit: &impl SquareCircuit) {
    let (mut above, mut own) = (Trio::along(rows[0]), Trio::along(rows[1]));
    for y in 2..rows.len() {
        let below = Trio::along(rows[y]);
        rows[y - 1] = circuit.output([above, own, below]);
        (above, own) = (own, below);
    }
}
