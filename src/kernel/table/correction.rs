//! Turns over the cells for which an isotropic rule differs from a totalistic one.
//!
//! The four edge cells of a square lie in one of six ways, and so do its corners. A correction is for one of those
//! 36 pairs, which has at most three of Hensel's letters.

use itertools::iproduct;

use super::{
    fit::terms_for,
    functions::Functions,
    square::{SquareCircuit, Trio, Trios},
};
use crate::{
    base::RuleTable,
    kernel::{
        circuit::{Circuit, Sum, add_product},
        rules::Life,
        vector::Vector,
    },
};

/// How four cells lie. They are numbers because they choose among constant parameters.
const NONE: u8 = 0;
const ONE: u8 = 1;
const ADJACENT: u8 = 2;
const OPPOSITE: u8 = 3;
const THREE: u8 = 4;
const ALL: u8 = 5;

/// Calls a method with a correction's edges and corners as its constant parameters.
macro_rules! for_the_pair {
    ($correction:ident, Self::$method:ident$arguments:tt) => {
        for_the_pair!($correction, $method, $arguments, NONE ONE ADJACENT OPPOSITE THREE)
    };
    ($correction:ident, $method:ident, $arguments:tt, $($edges:ident)*) => {
        match $correction.edges {
            $($edges => for_the_pair!(@$edges, $correction, $method, $arguments),)*
            _ => for_the_pair!(@ALL, $correction, $method, $arguments),
        }
    };
    (@$edges:ident, $correction:ident, $method:ident, $arguments:tt) => {
        match $correction.corners {
            NONE => $correction.$method::<$edges, NONE, V>$arguments,
            ONE => $correction.$method::<$edges, ONE, V>$arguments,
            ADJACENT => $correction.$method::<$edges, ADJACENT, V>$arguments,
            OPPOSITE => $correction.$method::<$edges, OPPOSITE, V>$arguments,
            THREE => $correction.$method::<$edges, THREE, V>$arguments,
            _ => $correction.$method::<$edges, ALL, V>$arguments,
        }
    };
}

#[derive(Clone, Copy)]
pub(super) struct Correction {
    edges: u8,
    corners: u8,
    /// All ones or 0. For each of up to three letters, a term for any cell and one for a live cell.
    terms: [u64; 6],
}

impl Correction {
    /// Those that turn over just the squares of a table, which is isotropic.
    pub fn all_for(difference: RuleTable) -> Vec<Self> {
        let correction = |(edges, corners)| {
            let with = |terms: [bool; 6]| Self {
                edges,
                corners,
                terms: terms.map(|term| u64::from(term).wrapping_neg()),
            };
            let terms =
                terms_for(difference, 6, |only| with(std::array::from_fn(|term| term == only)));
            terms.contains(&true).then(|| with(std::array::from_fn(|term| terms[term])))
        };
        iproduct!(NONE..=ALL, NONE..=ALL).filter_map(correction).collect()
    }

    /// Adds to the `flips` of all but the first and last of an even number of rows. The first one replaces them.
    #[inline(always)]
    pub fn add_flips<V: Vector>(&self, rows: &[V], flips: &mut [V], is_first: bool) {
        let kept = V::splat(rows[0].token(), u64::from(!is_first).wrapping_neg());
        for_the_pair!(self, Self::add_flips_for(rows, flips, kept));
    }

    #[inline(always)]
    fn add_flips_for<const EDGES: u8, const CORNERS: u8, V: Vector>(
        self,
        rows: &[V],
        flips: &mut [V],
        kept: V,
    ) {
        let (mut above, mut upper) = (Trio::along(rows[0]), Trio::along(rows[1]));
        for ([first, second], &[lower, below]) in
            flips.as_chunks_mut().0.iter_mut().zip(rows[2..].as_chunks().0)
        {
            let (lower, below) = (Trio::along(lower), Trio::along(below));
            *first =
                add_product(self.flips::<EDGES, CORNERS, V>([above, upper, lower]), *first, kept);
            *second =
                add_product(self.flips::<EDGES, CORNERS, V>([upper, lower, below]), *second, kept);
            (above, upper) = (lower, below);
        }
    }

    /// Steps those rows by Life, with its own flips and the `earlier` ones. In one pass, the rows are shifted once.
    #[inline(always)]
    pub fn step_by_life<V: Vector>(&self, rows: &mut [V], earlier: &[V]) {
        for_the_pair!(self, Self::step_for(rows, earlier));
    }

    #[inline(always)]
    fn step_for<const EDGES: u8, const CORNERS: u8, V: Vector>(
        self,
        rows: &mut [V],
        earlier: &[V],
    ) {
        step_with_flips(
            rows,
            earlier,
            &Life,
            #[inline(always)]
            |square| self.flips::<EDGES, CORNERS, V>(square),
        );
    }

    #[inline(always)]
    fn flips<const EDGES: u8, const CORNERS: u8, V: Vector>(self, square: Trios<V>) -> V {
        let [top, middle, bottom] = square;
        let (north, west) = (top.own, middle.west);
        let (odd_down, odd_left) = (north ^ bottom.own, top.west ^ bottom.west);
        let (odd_diagonal, unlike) = (top.west ^ bottom.east, north ^ west);
        let edges = match EDGES {
            ADJACENT => odd_down & middle.odd,
            OPPOSITE => unlike & !(odd_down | middle.odd),
            _ => count_is(EDGES, Trio::new(north, north, bottom.own), middle),
        };
        let corners = match CORNERS {
            ADJACENT => odd_diagonal & !(top.odd ^ bottom.odd),
            OPPOSITE => top.odd & bottom.odd & !odd_diagonal,
            _ => count_is(CORNERS, top, bottom),
        };

        // Bits that tell the letters apart. The second counts only where the first is 0.
        let (first, second) = match (EDGES, CORNERS) {
            (ONE | THREE, ONE | THREE) => {
                (Some(unlike ^ choose(odd_down, top.odd, odd_left)), None)
            }
            (ONE | THREE, ADJACENT) => {
                (Some(odd_down ^ odd_left), Some(top.west ^ choose(odd_down, north, west)))
            }
            (ADJACENT, ONE | THREE) => (Some(odd_diagonal ^ !unlike), Some(top.odd ^ north)),
            (ADJACENT, ADJACENT) => (Some(top.west ^ choose(top.odd, west, north)), None),
            (ADJACENT, OPPOSITE) => (Some(top.west ^ unlike), None),
            (OPPOSITE, ADJACENT) => (Some(north ^ top.odd), None),
            _ => (None, None),
        };
        let mut flips = self.term(0, middle.own);
        if let Some(first) = first {
            flips = add_product(flips, first, self.term(1, middle.own));
            if let Some(second) = second {
                flips = add_product(flips, second & !first, self.term(2, middle.own));
            }
        }
        edges & corners & flips
    }

    #[inline(always)]
    fn term<V: Vector>(self, letter: usize, alive: V) -> V {
        let (token, terms) = (alive.token(), &self.terms[2 * letter..]);
        add_product(V::splat(token, terms[0]), alive, V::splat(token, terms[1]))
    }
}

impl SquareCircuit for Correction {
    fn output_with<V: Vector>(&self, square: Trios<V>, _: &mut Functions<V>) -> V {
        for_the_pair!(self, Self::flips(square))
    }
}

/// Steps all but the first and last of an even number of rows, and turns over the `earlier` flips and `more`.
#[inline(always)]
pub(super) fn step_with_flips<V: Vector>(
    rows: &mut [V],
    earlier: &[V],
    circuit: &impl Circuit,
    more: impl Fn(Trios<V>) -> V,
) {
    let (mut above, mut upper) = (Sum::along(rows[0]), Sum::along(rows[1]));
    let (mut top, mut rest) = (rows[0], &mut rows[1..]);
    for earlier in earlier.as_chunks::<2>().0 {
        let [first, second, third, ..] = rest else { break };
        let (lower, below) = (Sum::along(*second), Sum::along(*third));
        let trios =
            [Trio::along(top), Trio::along(*first), Trio::along(*second), Trio::along(*third)];
        top = *second;
        *first = circuit.next(*first, [upper, lower, above])
            ^ earlier[0]
            ^ more([trios[0], trios[1], trios[2]]);
        *second = circuit.next(*second, [upper, lower, below])
            ^ earlier[1]
            ^ more([trios[1], trios[2], trios[3]]);
        (above, upper, rest) = (lower, below, &mut rest[2..]);
    }
}

/// Where the four outer cells of two rows lie in one of the ways that are not two.
#[inline(always)]
fn count_is<V: Vector>(way: u8, a: Trio<V>, b: Trio<V>) -> V {
    match way {
        NONE => !((a.west | a.east) | (b.west | b.east)),
        ONE => (a.odd ^ b.odd) & !(a.both | b.both),
        THREE => (a.odd ^ b.odd) & (a.both | b.both),
        _ => a.both & b.both,
    }
}

#[inline(always)]
fn choose<V: Vector>(condition: V, if_so: V, if_not: V) -> V {
    add_product(if_not, condition, if_so ^ if_not)
}
