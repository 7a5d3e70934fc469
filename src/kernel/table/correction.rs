//! Turns over the cells for which an isotropic rule differs from a totalistic one.
//!
//! The four edge cells of a square lie in one of six ways, and so do its corners. A correction is for one of those
//! 36 pairs, which has at most three of Hensel's letters.

use itertools::iproduct;

use super::{
    fit::terms_for,
    square::{SquareCircuit, Trio, Trios},
};
use crate::{
    base::RuleTable,
    kernel::{circuit::add_product, vector::Vector},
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

    /// `rows` are `before`, stepped by the totalistic rule.
    #[inline(always)]
    pub fn apply<V: Vector>(&self, before: &[V], rows: &mut [V]) {
        for_the_pair!(self, Self::apply_to(before, rows));
    }

    #[inline(always)]
    fn apply_to<const EDGES: u8, const CORNERS: u8, V: Vector>(self, before: &[V], rows: &mut [V]) {
        let (mut above, mut own) = (Trio::along(before[0]), Trio::along(before[1]));
        for (row, &below) in rows[1..].iter_mut().zip(&before[2..]) {
            let below = Trio::along(below);
            *row = *row ^ self.flips::<EDGES, CORNERS, V>([above, own, below]);
            (above, own) = (own, below);
        }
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
    fn output<V: Vector>(&self, square: Trios<V>) -> V {
        for_the_pair!(self, Self::flips(square))
    }
}

/// Where the four outer cells of two rows lie in one of the ways that are not two.
#[inline(always)]
fn count_is<V: Vector>(way: u8, a: Trio<V>, b: Trio<V>) -> V {
    match way {
        NONE => !((a.west | a.east) | (b.west | b.east)),
        ONE => (a.odd ^ b.odd) & !(a.both() | b.both()),
        THREE => (a.odd ^ b.odd) & (a.both() | b.both()),
        _ => a.both() & b.both(),
    }
}

#[inline(always)]
fn choose<V: Vector>(condition: V, if_so: V, if_not: V) -> V {
    add_product(if_not, condition, if_so ^ if_not)
}
