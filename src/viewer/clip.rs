//! A rectangle of cells apart from its pattern, and what can be done with a selection.

use crate::{
    BoundingBox, IBig, Pattern, PatternError, Point, pattern::Orientation, quadtree::CellSet,
};

#[derive(Clone)]
pub struct Clip {
    pub cells: CellSet,
    pub bounds: BoundingBox,
}

impl Clip {
    /// `None` if nothing lives.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        Some(Self { bounds: pattern.bounding_box()?, cells: pattern.cells.clone() })
    }

    pub fn cut_from(pattern: &Pattern, bounds: &BoundingBox) -> Self {
        Self { cells: pattern.cells.cropped(bounds), bounds: bounds.clone() }
    }

    pub fn moved(&self, by: &Point) -> Self {
        Self { cells: self.cells.moved(by), bounds: self.bounds.moved(by) }
    }

    /// About its middle. That is rounded towards the corner, so four turns bring it back.
    pub fn oriented(&self, orientation: Orientation) -> Self {
        let BoundingBox { min, max } = &self.bounds;
        let turned = Self {
            cells: orientation.apply(self.cells.clone(), CellSet::mirrored, CellSet::turned),
            bounds: BoundingBox::new(orientation.of_step(min), orientation.of_step(max)),
        };
        let shift = (IBig::from(self.bounds.width()) - turned.bounds.width()) / 2;
        turned.moved(&min.plus(IBig::clone(&shift), -shift).minus(&turned.bounds.min))
    }
}

pub enum Alteration {
    Clear,
    ClearOutside,
    Move(Point),
    Orient(Orientation),
    /// Adds cells, and selects them.
    Paste(Clip),
    /// Adds cells.
    Stamp(Clip),
}

/// A selection that has been moved or pasted. What it lies on is kept apart, so that it can move on without that.
#[derive(Clone)]
pub struct Lifted {
    ground: Pattern,
    clip: Clip,
}

pub struct Altered {
    pub pattern: Pattern,
    pub selection: Option<BoundingBox>,
    pub lifted: Option<Lifted>,
}

impl Alteration {
    /// `None` if it needs a selection, and there is none.
    pub fn apply(
        self,
        pattern: &Pattern,
        selection: Option<&BoundingBox>,
        lifted: Option<Lifted>,
    ) -> Result<Option<Altered>, PatternError> {
        let lift = |bounds| {
            let clip = Clip::cut_from(pattern, bounds);
            Ok(Lifted { ground: pattern.difference(&Pattern::of(clip.cells.clone()))?, clip })
        };
        let grid = pattern.topology.sides();
        let lay = |Lifted { ground, clip }| {
            let pattern = ground.union(&Pattern::of(clip.cells.clone()))?;
            // What is wrapped round a torus is no longer a rectangle.
            let is_whole = clip.cells.bounding_box().is_none_or(|live| grid.holds(&live));
            let selection = is_whole.then(|| clip.bounds.clone());
            Ok(Altered { pattern, selection, lifted: is_whole.then_some(Lifted { ground, clip }) })
        };
        let plain = |pattern| Altered { pattern, selection: selection.cloned(), lifted: None };
        let shift = |bounds, change: &dyn Fn(&Clip) -> Clip| {
            let Lifted { ground, clip } = lifted.map_or_else(|| lift(bounds), Ok)?;
            lay(Lifted { ground, clip: change(&clip) })
        };
        let altered = match (self, selection) {
            (Self::Paste(clip), _) => lay(Lifted { ground: pattern.clone(), clip }),
            (Self::Stamp(clip), _) => pattern.union(&Pattern::of(clip.cells)).map(plain),
            (_, None) => return Ok(None),
            (Self::Clear, Some(bounds)) => lift(bounds).map(|lifted| plain(lifted.ground)),
            (Self::ClearOutside, Some(bounds)) => Ok(plain(pattern.crop(bounds))),
            (Self::Move(by), Some(bounds)) => shift(bounds, &|clip| clip.moved(&by)),
            (Self::Orient(orientation), Some(bounds)) => {
                shift(bounds, &|clip| clip.oriented(orientation))
            }
        };
        altered.map(Some)
    }
}
