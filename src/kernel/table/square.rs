//! The 3×3 squares of a vector of cells.

use super::functions::Functions;
use crate::kernel::vector::Vector;

/// A row of cells, and what lies beside each. What a circuit does not read is never worked out.
#[derive(Clone, Copy)]
pub(super) struct Trio<V> {
    pub west: V,
    pub own: V,
    pub east: V,
    /// Just one of the two beside it lives.
    pub odd: V,
    pub both: V,
}

impl<V: Vector> Trio<V> {
    #[inline(always)]
    pub fn new(west: V, own: V, east: V) -> Self {
        Self { west, own, east, odd: west ^ east, both: west & east }
    }

    #[inline(always)]
    pub fn along(row: V) -> Self {
        Self::new(row << 1, row, row >> 1)
    }
}

/// The rows above, at and below some cells.
pub(super) type Trios<V> = [Trio<V>; 3];

/// Works out a bit for each cell from its square.
pub(super) trait SquareCircuit {
    /// The `functions` are room to work in.
    fn output_with<V: Vector>(&self, square: Trios<V>, functions: &mut Functions<V>) -> V;

    #[inline(always)]
    fn output<V: Vector>(&self, square: Trios<V>) -> V {
        self.output_with(square, &mut Functions::new(square[0].own.token()))
    }
}

/// Steps all but the first and last row.
#[inline(always)]
pub(super) fn step_rows<V: Vector>(rows: &mut [V], circuit: &impl SquareCircuit) {
    let (mut above, mut own) = (Trio::along(rows[0]), Trio::along(rows[1]));
    let mut functions = Functions::new(rows[0].token());
    for y in 2..rows.len() {
        let below = Trio::along(rows[y]);
        rows[y - 1] = circuit.output_with([above, own, below], &mut functions);
        (above, own) = (own, below);
    }
}
