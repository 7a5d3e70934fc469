//! The knots where their age has brought them, the ribbons between them, and the proof's inequality.

use std::f64::consts::SQRT_2;

use super::knots::{Knot, Lap};
use crate::{analysis::objects::Effort, base::Position};

/// A ribbon's clearance is measured at so many places, and is little less between them.
const STATIONS: u32 = 64;

/// Of one knot's defects, to find the ribbons.
const MOST_DEFECTS: usize = 16_384;

/// For rounding.
const SLACK: f64 = 4.0;

type Spot = [f64; 2];

/// Two knots, or one knot twice.
type Part = [usize; 2];

pub(super) struct Diagram {
    pub displacements: Vec<Position>,
    spots: Vec<Spot>,
    /// The knots, and the ribbons that have defects.
    parts: Vec<Part>,
    /// How far a defect may lie from its part.
    pub width: f64,
}

fn spot(cell: Position) -> Spot {
    [cell.x as f64, cell.y as f64]
}

fn between(a: Spot, b: Spot, share: f64) -> Spot {
    [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]))
}

fn apart(a: Spot, b: Spot) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt()
}

impl Diagram {
    pub fn proven(lap: &Lap, knots: &[Knot], effort: &mut Effort) -> Option<Self> {
        let laps = lap.age as f64 / lap.length as f64;
        let displacements: Vec<_> = knots.iter().map(|knot| knot.displacement).collect();
        let spots = displacements.iter().map(|&by| spot(by).map(|cells| cells * laps)).collect();
        let parts = (0..knots.len()).map(|knot| [knot, knot]).collect();
        let mut diagram = Self { displacements, spots, parts, width: 0.0 };

        diagram.add_ribbons(knots, effort)?;
        for (knot, Knot { defects, .. }) in knots.iter().enumerate() {
            effort.spend(defects.len() * diagram.parts.len() / 16)?;
            let distances = defects.iter().map(|&defect| diagram.clearance(spot(defect), knot));
            diagram.width = distances.fold(diagram.width, f64::max);
        }
        let light = SQRT_2 * lap.length as f64;
        let needed = 2.0 * (diagram.width + light + diagram.longest_step()) + SLACK;
        diagram.parts.iter().all(|&part| diagram.least_clearance(part) > needed).then_some(diagram)
    }

    pub fn longest_step(&self) -> f64 {
        self.displacements.iter().map(|&by| apart(spot(by), [0.0; 2])).fold(0.0, f64::max)
    }

    /// The pairs of knots with no other on the line between them.
    pub fn pairs(&self) -> Vec<Part> {
        let all = &self.displacements;
        let is_between = |a: Position, b: Position, c: &Position| {
            let (to_a, to_b) = (a.moved(c.negated()), b.moved(c.negated()));
            to_a.x * to_b.y == to_a.y * to_b.x && to_a.x * to_b.x + to_a.y * to_b.y < 0
        };
        let pairs = (0..all.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        pairs.filter(|&[a, b]| !all.iter().any(|c| is_between(all[a], all[b], c))).collect()
    }

    pub fn has_ribbon(&self, pair: Part) -> bool {
        self.parts.contains(&pair)
    }

    pub fn middle(&self, [a, b]: Part) -> Position {
        let [x, y] = between(self.spots[a], self.spots[b], 0.5).map(|at| at as i64);
        Position { x, y }
    }

    /// How far along a part the nearest point lies, and how far off it is.
    fn foot(&self, from: Spot, [a, b]: Part) -> (f64, f64) {
        let (a, b) = (self.spots[a], self.spots[b]);
        let along = (from[0] - a[0]) * (b[0] - a[0]) + (from[1] - a[1]) * (b[1] - a[1]);
        let share = if a == b { 0.0 } else { (along / apart(a, b).powi(2)).clamp(0.0, 1.0) };
        (share, apart(from, between(a, b, share)))
    }

    /// A pair has a ribbon if it is the nearest to some defect in each eighth of its length. To miss one
    /// only fails the proof.
    fn add_ribbons(&mut self, knots: &[Knot], effort: &mut Effort) -> Option<()> {
        let pairs = self.pairs();
        let mut eighths = vec![0u8; pairs.len()];
        for Knot { defects, .. } in knots {
            let some = defects.iter().step_by(defects.len() / MOST_DEFECTS + 1);
            effort.spend(some.len() * pairs.len() / 16)?;
            for &defect in some {
                let feet = pairs.iter().map(|&pair| self.foot(spot(defect), pair)).enumerate();
                let (pair, (share, _)) = feet.min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
                eighths[pair] |= 1 << (share * 7.999) as u32;
            }
        }
        // At its ends other pairs are as near.
        let ribbons = pairs.iter().zip(eighths).filter(|(_, eighths)| eighths | 0x81 == 0xFF);
        self.parts.extend(ribbons.map(|(pair, _)| pair));
        Some(())
    }

    /// The distance to the parts that do not touch a knot.
    fn clearance(&self, from: Spot, knot: usize) -> f64 {
        let others = self.parts.iter().filter(|part| !part.contains(&knot));
        others.map(|&part| self.foot(from, part).1).fold(f64::INFINITY, f64::min)
    }

    /// Every point of a part has at least this clearance for one of its ends.
    fn least_clearance(&self, [a, b]: Part) -> f64 {
        let clearance = |station: u32| {
            let at =
                between(self.spots[a], self.spots[b], f64::from(station) / f64::from(STATIONS));
            self.clearance(at, a).max(self.clearance(at, b))
        };
        let unseen = apart(self.spots[a], self.spots[b]) / f64::from(2 * STATIONS);
        (0..=STATIONS).map(clearance).fold(f64::INFINITY, f64::min) - unseen
    }
}
