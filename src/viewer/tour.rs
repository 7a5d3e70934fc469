//! Finds what to look at: the core, the object at a place, and one object after another.

use super::wording::brief_point;
use crate::{
    BoundingBox, Error, Limits, ObjectFinder, Pattern, PlacedObject, Point, analysis::core_box,
    base::Budget, error::Result, raster::Region, report::direction, strings::brief,
};

/// Later ones are not visited.
pub const MOST_OBJECTS: usize = 200_000;

/// What a click has hit is told from the cells so near to it, and is the nearest of so many objects.
const NEAR_A_CLICK: u32 = 256;
const MOST_HIT: usize = 1000;

#[derive(Clone, Copy)]
pub enum Turn {
    Next,
    Previous,
}

/// Cells to be looked at, and what to say of them.
pub struct Sight {
    pub bounds: Option<BoundingBox>,
    pub words: String,
}

#[derive(Default)]
pub struct Tour {
    /// Until the cells change.
    objects: Option<Vec<PlacedObject>>,
    /// It outlasts a change, so that a step does not start the tour again.
    visited: Option<usize>,
}

impl Tour {
    pub fn forget_the_objects(&mut self) {
        self.objects = None;
    }

    pub fn visit(&mut self, turn: Turn, pattern: &Pattern, limits: &Limits) -> Result<Sight> {
        if self.objects.is_none() {
            let finder = ObjectFinder { limits: limits.clone(), ..ObjectFinder::default() };
            let found = finder.find(pattern).map_err(Error::of_a_survey)?;
            self.objects = Some(found.take(MOST_OBJECTS).collect());
        }
        let objects = self.objects.as_deref().unwrap_or_default();
        let Some(last) = objects.len().checked_sub(1) else {
            return Ok(Sight { bounds: None, words: "nothing lives".to_owned() });
        };
        let index = *self.visited.insert(match turn {
            Turn::Next => self.visited.map(|at| at + 1).filter(|&at| at <= last).unwrap_or(0),
            Turn::Previous => {
                self.visited.and_then(|at| at.checked_sub(1)).unwrap_or(last).min(last)
            }
        });
        let (object, more) =
            (&objects[index], if objects.len() == MOST_OBJECTS { "+" } else { "" });
        let words = format!("{} of {}{more}: {}", index + 1, objects.len(), describe(object));
        Ok(Sight { bounds: Some(object.bounding_box.clone()), words })
    }
}

pub fn core_sight(pattern: &Pattern, limits: &Limits) -> Result<Sight> {
    let bounds = core_box(pattern, &Budget::of(limits)).map_err(Error::of_a_survey)?;
    let words = bounds.as_ref().map_or("there is no core".to_owned(), |core| {
        format!("the core is {}x{}", brief(&core.width()), brief(&core.height()))
    });
    Ok(Sight { bounds, words })
}

/// Of those that touch the box, the nearest to its middle.
pub fn object_near(
    pattern: &Pattern,
    within: BoundingBox,
    limits: &Limits,
) -> Result<Option<PlacedObject>> {
    let (near, middle) =
        (pattern.crop(&within.widened(NEAR_A_CLICK)), Region::from(&within).centre());
    let finder = ObjectFinder {
        within: Some(within),
        each: true,
        limits: limits.clone(),
        ..ObjectFinder::default()
    };
    let distance = |object: &PlacedObject| {
        let Point { x, y } = Region::from(&object.bounding_box).centre().minus(&middle);
        x.sqr() + y.sqr()
    };
    Ok(finder.find(&near).map_err(Error::of_a_survey)?.take(MOST_HIT).min_by_key(distance))
}

pub fn name_of(object: &PlacedObject) -> String {
    let name = object.apgcode.as_ref().and_then(|code| code.name());
    name.map_or_else(|| object.kind.to_string(), str::to_owned)
}

pub fn describe(object: &PlacedObject) -> String {
    let mut words = format!("{} at {}", name_of(object), brief_point(&object.bounding_box.min));
    words.extend(object.displacement.as_ref().map(|by| format!(", {}", direction(by))));
    let stream = |every| format!(", first of {} every {}", brief(&object.count), brief(every));
    words.extend(object.every.as_ref().map(stream));
    words
}
