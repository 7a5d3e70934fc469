//! A square of 64×64 cells that is stepped while it stays in registers.
//!
//! A row is a `u64`, with x as the bit number. In memory, a *band* is eight rows in a line.
//! For stepping the rows are dealt out like cards: lane `l` of vector `v` holds row `8l + v`.
//!
//! ```text
//!              lane 0   lane 1  ...  lane 7
//!   vector 0   row 0    row 8        row 56
//!   vector 1   row 1    row 9        row 57
//!   ...
//!   vector 7   row 7    row 15       row 63
//! ```
//!
//! The rows above and below a vector's rows are then just the vectors before and after it, and
//! only the first and last need their lanes moved. Nothing is known outside the window, so each
//! step spoils one more ring of cells at its rim.

use std::ops::Range;

use super::{
    Vector,
    circuit::{Circuit, Sum, Total, add},
};

/// Eight bands, top to bottom.
pub(crate) type Bands<V> = [V; 8];

#[derive(Clone, Copy)]
pub(crate) struct Window<V>([V; 8]);

/// An array of eight values. `array::from_fn` is not reliably inlined, which vector code needs.
macro_rules! eight {
    ($i:ident => $value:expr) => {
        eight!($i => $value; 0 1 2 3 4 5 6 7)
    };
    ($i:ident => $value:expr; $($n:literal)*) => {
        [$({
            let $i: usize = $n;
            $value
        }),*]
    };
}
pub(crate) use eight;

impl<V: Vector> Window<V> {
    #[inline(always)]
    pub fn from_bands(bands: Bands<V>) -> Self {
        Self(transpose(bands))
    }

    /// A window that is alive in just these columns and rows. There is at least one column.
    #[inline(always)]
    pub fn rectangle(token: V::Token, columns: Range<u32>, rows: Range<u32>) -> Self {
        let columns = V::splat(token, u64::MAX >> (64 - columns.end) & u64::MAX << columns.start);
        Self(eight!(v => {
            let above = rows_before::<V>(token, v, rows.start);
            columns & (rows_before::<V>(token, v, rows.end) ^ above)
        }))
    }

    #[inline(always)]
    pub fn to_bands(self) -> Bands<V> {
        transpose(self.0)
    }

    /// The next generation.
    #[inline(always)]
    pub fn step(self, circuit: &impl Circuit) -> Self {
        let rows = self.0;
        let sums = eight!(v => add(rows[v] << 1, rows[v] >> 1, rows[v]));
        let (first, last) = (sums[0], sums[7]);
        let above = Sum {
            low: last.low.behind_last_of(last.low),
            high: last.high.behind_last_of(last.high),
        };
        let below = Sum {
            low: first.low.before_first_of(first.low),
            high: first.high.before_first_of(first.high),
        };
        Self(eight!(v => {
            let third = match v {
                0 => above,
                7 => below,
                _ => sums[if v.is_multiple_of(2) { v - 1 } else { v + 1 }],
            };
            circuit.next(rows[v], Total::of(sums[v & !1], sums[v | 1], third))
        }))
    }

    /// The cells that live in both.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self(eight!(v => self.0[v] & other.0[v]))
    }

    /// The cells that live in exactly one.
    #[inline(always)]
    pub fn xor(self, other: Self) -> Self {
        Self(eight!(v => self.0[v] ^ other.0[v]))
    }

    /// Which of the 8×8 blocks hold a live cell: bit `8 × band + column`.
    #[inline(always)]
    pub fn occupied_blocks(self) -> u64 {
        let [a, b, c, d, e, f, g, h] = self.0;
        (a | b | c | d | e | f | g | h).nonzero_bytes()
    }
}

/// All ones in the lanes of vector `v` whose rows come before `row`.
#[inline(always)]
fn rows_before<V: Vector>(token: V::Token, v: usize, row: u32) -> V {
    const ONES_THEN_ZEROS: &[u64] = [[u64::MAX; 8], [0; 8]].as_flattened();
    let lanes = (row as usize + 7 - v) / 8;
    V::load(token, &ONES_THEN_ZEROS[8 - lanes.min(8)..])
}

/// Three perfect shuffles turn an 8×8 matrix over.
#[inline(always)]
fn transpose<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    shuffle(shuffle(shuffle(matrix)))
}

#[inline(always)]
fn shuffle<V: Vector>(matrix: [V; 8]) -> [V; 8] {
    eight!(v => matrix[v / 2].zip(matrix[v / 2 + 4])[v % 2])
}
