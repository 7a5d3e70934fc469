//! The knots of a lap, and a label for each square: the knots that have no defect near it.
//!
//! Both are guesses. Only `clearance` makes a proof of them.

use itertools::Itertools;

use super::{
    lap::Lap,
    squares::{SquareMarks, SquareNode, SquareTrees},
    surroundings::LapSurroundings,
};
use crate::{
    analysis::objects::Effort,
    base::{Area, Position},
};

/// A bit for each knot.
pub(super) type KnotSet = u64;

const MOST_KNOTS: usize = 62;
pub(super) const KNOTS: SquareMarks = (1 << MOST_KNOTS) - 1;

/// The square has a live cell in the later generation.
pub(super) const OCCUPIED: SquareMarks = 1 << MOST_KNOTS;

/// It has that, or a defect. No other square has a label.
const LABELLED: SquareMarks = 2 << MOST_KNOTS;

pub(super) fn members(knots: KnotSet) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(knots), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

pub(super) struct Diagram {
    /// How far each moves in the lap.
    pub knots: Vec<Position>,
    pub trees: SquareTrees,
    pub labels: SquareNode,
    occupied: SquareNode,
    /// Of each knot.
    defects: Vec<SquareNode>,
}

/// Why there is no diagram.
pub(super) enum Unexplained {
    /// The cells around this one do not come from the earlier generation in one piece.
    Cell(Position),
    TooIntricate,
}

impl Diagram {
    /// `None` at a limit.
    pub fn with_knots(lap: &Lap, knots: &[Position], effort: &mut Effort) -> Option<Self> {
        let mut trees = lap.square_trees();
        let occupied = lap.occupied(&mut trees, effort)?;
        let mut diagram =
            Self { knots: Vec::new(), trees, labels: 0, occupied, defects: Vec::new() };
        knots.iter().try_for_each(|&knot| diagram.add(lap, knot, effort))?;
        diagram.label(lap, effort).map(|()| diagram)
    }

    /// With just enough knots that each live cell is far from the defects of one.
    pub fn guessed(lap: &Lap, effort: &mut Effort) -> Result<Self, Unexplained> {
        let mut diagram = Self::with_knots(lap, &[], effort).ok_or(Unexplained::TooIntricate)?;
        loop {
            let has_no_knot = |marks| marks & (OCCUPIED | KNOTS) == OCCUPIED;
            let unexplained = diagram.trees.selected(diagram.labels, has_no_knot);
            let Some(&square) = diagram.trees.marked(unexplained, 1).first() else { break };
            let knot = knot_at(lap, square, &diagram.knots, effort)?;
            let added = diagram.add(lap, knot, effort).and_then(|()| diagram.label(lap, effort));
            added.ok_or(Unexplained::TooIntricate)?;
        }
        // The middle of a ribbon fits many displacements, and its ends fit one each.
        let mut labels = diagram.trees.distinct_marks(diagram.labels);
        labels.retain(|marks| marks & OCCUPIED != 0);
        let mut kept = KNOTS;
        for knot in (0..diagram.knots.len()).rev() {
            if labels.iter().all(|label| label & kept & !(1 << knot) != 0) {
                kept ^= 1 << knot;
                diagram.knots.remove(knot);
                diagram.defects.remove(knot);
            }
        }
        diagram.label(lap, effort).map(|()| diagram).ok_or(Unexplained::TooIntricate)
    }

    fn add(&mut self, lap: &Lap, knot: Position, effort: &mut Effort) -> Option<()> {
        self.defects.push(lap.differences(&lap.earlier, knot, &mut self.trees, effort)?);
        self.knots.push(knot);
        (self.knots.len() <= MOST_KNOTS).then_some(())
    }

    fn label(&mut self, lap: &Lap, effort: &mut Effort) -> Option<()> {
        let (trees, before) = (&mut self.trees, self.knots.len());
        let with = |all, (&defects, knot)| trees.combined([all, defects], |a, b| a | b << knot);
        let defects = self.defects.iter().zip(0..).fold(0, with);
        let near = trees.spread(defects, reach(lap, &self.knots));
        let own = trees.combined([defects, self.occupied], |defects, is_occupied| {
            (LABELLED * u64::from(defects | is_occupied != 0)) | (is_occupied * OCCUPIED)
        });
        let label =
            |own, near: SquareMarks| if own == 0 { 0 } else { own | ((1 << before) - 1) & !near };
        self.labels = trees.combined([own, near], label);
        effort.spend(trees.node_count())
    }
}

/// In squares. A defect may lie as far from the cell that causes it as two knots part in a lap, and it has
/// to get that cell's label.
fn reach(lap: &Lap, knots: &[Position]) -> i64 {
    let partings = knots.iter().tuple_combinations().map(|(a, b)| a.moved(b.negated()));
    partings.map(|step| lap.squares_in(step)).max().unwrap_or(1)
}

/// One that has no defect within reach of a square.
fn knot_at(
    lap: &Lap,
    square: Position,
    known: &[Position],
    effort: &mut Effort,
) -> Result<Position, Unexplained> {
    let cells = lap.within(&lap.later, lap.cells_of(Area::of(square)));
    let cell = lap.position_of(&cells.points().next().expect("the square is occupied"));
    let near = lap.cells_of(Area::of(square).widened(reach(lap, known)));
    let area = near.joined(lap.any_step().moved(cell));
    let (mut around, Area { min, max }) =
        (LapSurroundings::of(cell, area, lap), lap.likely_steps(cell));
    let known = Vec::from_iter(known.iter().map(|knot| knot.negated()));
    let mut back =
        [lap.any_step(), Area { min: max.negated(), max: min.negated() }].into_iter().dedup();
    let knot = back
        .find_map(|steps| around.step_into(&lap.earlier, steps, lap.length, &known, effort))
        .map(Position::negated);
    knot.ok_or(Unexplained::Cell(cell))
}
