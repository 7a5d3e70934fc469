//! The objects of a pattern, for its callers.

use itertools::Either;

use super::{
    core::core_box,
    entry::Entry,
    filter::ObjectFilter,
    placed::PlacedObject,
    take::{Survey, THOROUGH},
};
use crate::{
    base::{Area, BoundingBox, Budget, Limits, Point, Position, Stop, Surface, Topology},
    pattern::Pattern,
    universe::UniverseError,
};

/// Of a regular pattern, so many lines are put in reading order. The rest come as its tree has them.
const MOST_SORTED: usize = 1 << 17;

/// Few objects reach so far from a box that they touch.
const NEAR: i64 = 1024;

/// Says which objects a pattern has, and where.
///
/// ```
/// use sparselife::{ObjectFinder, Pattern, UBig};
///
/// let gun = Pattern::builtin("gosper-glider-gun")?.advance(UBig::from(10u8).pow(30))?;
/// let mut finder = ObjectFinder::default();
/// finder.only = vec!["glider".parse()?];
/// let stream = finder.find(&gun)?.next().unwrap();
/// assert_eq!(stream.count.to_string(), "33333333333333333333333333333");
/// assert_eq!(stream.every, Some(30u8.into()));
/// assert_eq!(finder.core_box(&gun)?.unwrap().width(), 36u8.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ObjectFinder {
    /// If there are any, only what one of them picks is listed.
    pub only: Vec<ObjectFilter>,
    /// Only the objects whose boxes overlap this one are listed. A stream is cut down to such ships.
    pub within: Option<BoundingBox>,
    /// Whether each ship of a stream is listed on its own.
    pub each: bool,
    /// The memory, the deadline and the way to cancel. They end the search, and not the listing.
    pub limits: Limits,
}

impl ObjectFinder {
    /// The objects, which hold each live cell once. They are made as they are asked for, so they may be
    /// more than can ever be listed.
    pub fn find(
        &self,
        pattern: &Pattern,
    ) -> Result<impl Iterator<Item = PlacedObject> + Send + use<>, Stop> {
        let Survey { mut entries, repeated, .. } = self.survey(pattern)?;
        let is_wanted = |entry: &Entry| {
            self.only.is_empty() || self.only.iter().any(|filter| filter.picks(entry))
        };
        entries.retain(is_wanted);
        let repeated = repeated.map(|repeated| repeated.list(&is_wanted, self.within.clone()));
        let mut repeated = repeated.into_iter().flatten();
        entries.extend(repeated.by_ref().take(MOST_SORTED));
        entries.sort_by_cached_key(|entry| {
            let is_stream = entry.stream().is_some_and(|stream| !stream.ages.count.is_one());
            let Point { x, y } = entry.bounding_box().min;
            (is_stream, y, x)
        });
        let (within, each, topology) = (self.within.clone(), self.each, pattern.topology);
        let lattice = pattern.rule.lattice();
        let all = entries.into_iter().chain(repeated);
        let kept = all.flat_map(move |entry| match &within {
            Some(within) => touching(entry, within, topology),
            None => vec![entry],
        });
        let lines = kept.flat_map(move |entry| match entry {
            Entry::Periodic(stream) if each => Either::Left(stream.members().map(Entry::Periodic)),
            entry => Either::Right(std::iter::once(entry)),
        });
        Ok(lines.map(move |entry| PlacedObject::of(entry, topology, lattice)))
    }

    /// Of the cells near the box alone, unless something in the box reaches as far as they are cut.
    fn survey(&self, pattern: &Pattern) -> Result<Survey, Stop> {
        let survey = |pattern| Survey::of(pattern, THOROUGH, &Budget::of(&self.limits));
        let Some(within) = self.within.as_ref().filter(|_| !pattern.topology.has_seams()) else {
            return survey(pattern);
        };
        let (near, uncut) = (pattern.crop(&within.widened(2 * NEAR)), within.widened(NEAR));
        let is_whole = |entry: &Entry| {
            let bounds = entry.bounding_box();
            entry.moves() || bounds.overlap(within).is_none() || uncut.holds(&bounds)
        };
        Some(survey(&near)?)
            .filter(|near| near.entries.iter().all(is_whole))
            .map_or_else(|| survey(pattern), Ok)
    }

    /// The bounding box without the ships that have escaped; `None` if nothing else lives. Off the plane
    /// none counts as escaped. Of the options, only the limits count.
    pub fn core_box(&self, pattern: &Pattern) -> Result<Option<BoundingBox>, UniverseError> {
        Ok(core_box(pattern, &Budget::of(&self.limits))?)
    }
}

fn touching(entry: Entry, within: &BoundingBox, topology: Topology) -> Vec<Entry> {
    if let Some(stream) = entry.stream().filter(|stream| !stream.ages.count.is_one()) {
        return stream.touching(within).into_iter().map(Entry::Periodic).collect();
    }
    let bounds = entry.bounding_box();
    // What reaches across a seam is on the other side too.
    let is_seen = |surface: Surface| {
        let base = surface.sides.endless_part(bounds.min.clone());
        let [min, max] =
            [&bounds.min, &bounds.max].map(|corner| Position::of(&corner.minus(&base)));
        let mut is_seen = false;
        surface.for_each_copy(Area { min, max }, &mut |copy| {
            is_seen |= copy.source().placed_at(&base).overlap(within).is_some();
        });
        is_seen
    };
    let touches = bounds.overlap(within).is_some()
        || (topology.has_seams() && topology.surface().is_some_and(is_seen));
    Vec::from_iter(touches.then_some(entry))
}
