//! The range of rules in which a pattern does the same.
//!
//! A rule may say anything of the 3×3 squares that never occur, unless its notation cannot tell them from one
//! that does.

use crate::{
    analysis::block_map::{BlockInputs, BlockMap},
    base::{Background, Lattice, LetterClass, Pattern3x3, Rule, RuleTable},
    kernel::WordCircuit,
    pattern::Pattern,
};

/// A new filter costs about as much as a look at so many cells.
const CELLS_PER_FILTER: u32 = 1 << 14;

pub(super) struct RuleRange {
    rule: Rule,
    /// Whether the background lives for good.
    is_dual: bool,
    /// Of live cells, whatever the background. Under an isotropic rule, in every orientation.
    seen: RuleTable,
    /// It passes every square that has not been seen, and perhaps others.
    filter: Option<WordCircuit>,
    /// The cells that have passed this filter.
    passed: u32,
}

/// The two ends of a range.
#[derive(Clone, Copy)]
pub(super) struct RuleBounds {
    pub min: Rule,
    pub max: Rule,
}

impl RuleRange {
    /// The map holds the pattern, and has not been stepped.
    pub fn new(pattern: &Pattern, map: &BlockMap) -> Self {
        let (rule, has_background) = (
            pattern.rule,
            pattern.rule.background(pattern.topology, &pattern.generation).is_some(),
        );
        // These two decide which cells are held.
        let seen = RuleTable::from_fn(|square| match square {
            Pattern3x3::EMPTY => !map.is_wide_awake(),
            Pattern3x3::FULL => has_background,
            _ => false,
        });
        Self {
            rule,
            is_dual: has_background && !map.dynamics().alternates(),
            seen,
            filter: None,
            passed: 0,
        }
    }

    #[inline]
    pub fn look(&mut self, block: &BlockInputs) {
        let flip =
            u64::from(self.is_dual || block.background == Some(Background::Live)).wrapping_neg();
        let rows = block.rows.map(|row| row.map(|word| word ^ flip));
        let cells =
            self.filter.as_ref().map_or(u64::MAX, |filter| filter.output(&rows)) & block.inside;
        if cells != 0 {
            self.learn_from(&rows, cells);
        }
    }

    #[cold]
    fn learn_from(&mut self, rows: &[[u64; 3]; 3], cells: u64) {
        let is_isotropic = self.rule.is_isotropic();
        for square in
            (0..64).filter(|bit| cells >> bit & 1 == 1).map(|bit| Pattern3x3::at_bit(rows, bit))
        {
            if !self.seen.next(square) {
                let symmetries =
                    Lattice::Square.symmetries().take(if is_isotropic { 8 } else { 1 });
                symmetries.for_each(|symmetry| self.seen.insert(square.seen_through(symmetry)));
            }
        }
        self.passed += cells.count_ones();
        if self.passed > CELLS_PER_FILTER {
            let unseen = RuleTable(self.seen.0.map(|word| !word));
            (self.filter, self.passed) = (Some(WordCircuit::new(unseen, is_isotropic)), 0);
        }
    }

    /// Among the rules that are written as the pattern's is: by counts, by letters or as a MAP.
    pub fn in_its_notation(&self) -> RuleBounds {
        let neighbourhood = self.rule.neighbourhood();
        match self.in_letters() {
            _ if neighbourhood.counts_decide(self.rule.table()) => {
                self.bounds(|square| neighbourhood.counted(square))
            }
            Some(bounds) => bounds,
            None => self.bounds(|square| square.within(neighbourhood.cells())),
        }
    }

    /// Among the isotropic rules, if the pattern's is one.
    pub fn in_letters(&self) -> Option<RuleBounds> {
        let example =
            |square: Pattern3x3| LetterClass::of(square).example.with_centre(square.is_alive());
        self.rule.is_isotropic().then(|| self.bounds(example))
    }

    /// Squares that have the same `example` are not told apart.
    fn bounds(&self, example: impl Fn(Pattern3x3) -> Pattern3x3) -> RuleBounds {
        let mut seen = RuleTable([0; 8]);
        Pattern3x3::all()
            .filter(|&square| self.seen.next(square))
            .for_each(|square| seen.insert(example(square)));
        let [min, max] = [false, true].map(|lives| {
            let next = |square| {
                if seen.next(example(square)) { self.rule.table().next(square) } else { lives }
            };
            self.rule.with_table(RuleTable::from_fn(next))
        });
        RuleBounds { min, max }
    }
}

impl RuleBounds {
    /// Whether no further generation can narrow it.
    pub fn is_one_rule(self) -> bool {
        self.min == self.max
    }
}
