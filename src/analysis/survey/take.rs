//! Takes the survey of one generation.

use super::{
    entry::Entry,
    listing::{self, Fragment},
    repeated::{self, Claimed, RepeatedEntries},
    stream::{Stream, condensed},
    unrolling::{rolled_up, unrolled},
};
use crate::{
    analysis::objects::{Effort, Separation, Separator, listed},
    base::{Budget, Stop, Surface},
    pattern::Pattern,
    quadtree::NEAR_SPAN,
};

/// The effort of a search for objects that are large, or slow to repeat.
pub(crate) const THOROUGH: u64 = 1 << 19;

/// Fewer cells are listed whether they are regular or not, and are also tried as a fate tries them.
const FEW_CELLS: usize = 20_000;

const BYTES_PER_ENTRY: u64 = 800;

/// Every live cell is in exactly one entry.
pub(crate) struct Survey {
    pub entries: Vec<Entry>,
    /// More, which may be too many to list.
    pub repeated: Option<RepeatedEntries>,
    /// Whether no object can be changed by one of its own velocity.
    pub is_sure: bool,
}

impl Survey {
    /// The result depends on the cells and the `steps` of effort alone.
    pub fn of(pattern: &Pattern, steps: u64, budget: &Budget) -> Result<Self, Stop> {
        let (mut separator, population) =
            (Separator::new(pattern.dynamics()), pattern.population());
        if let Some(surface) = pattern.topology.surface().filter(|_| pattern.topology.has_seams()) {
            listing::afford_to_list(&population, budget)?;
            return Self::with_seams(pattern, surface, &mut separator, steps, budget);
        }
        let claimed = match population > FEW_CELLS.into() {
            true => repeated::claim(&pattern.cells, &mut separator, budget)?,
            false => None,
        };
        let Claimed { repeated, mut entries, unclaimed, mut is_sure } = match claimed {
            Some(claimed) => claimed,
            None => {
                listing::afford_to_list(&population, budget)?;
                let unclaimed = listing::fragments_of(&pattern.cells);
                Claimed { repeated: None, entries: Vec::new(), unclaimed, is_sure: true }
            }
        };
        let fragments = listing::joined(unclaimed);
        let steps = steps / fragments.len().max(1) as u64;
        for Fragment { origin, cells } in fragments {
            let found = Effort::within(budget, |limits| {
                let found = separator.separate(&cells, steps, limits)?;
                let better = match cells.len() <= FEW_CELLS {
                    true if !found.active.is_empty() => {
                        separator.by_going_back(&cells, steps / 2, limits)
                    }
                    true if may_be_a_loop(&found) => separator.settled(&cells, steps, limits),
                    _ => None,
                };
                Some(better.unwrap_or(found))
            })?;
            is_sure &= found.unsure.is_empty();
            entries.extend(
                found
                    .objects
                    .into_iter()
                    .map(|object| Entry::Periodic(Stream::of(object, &origin))),
            );
            entries.extend(found.active.iter().map(|cells| Entry::active(cells, &origin)));
        }
        Ok(Self { entries: in_streams(entries, |_| true), repeated, is_sure })
    }

    fn with_seams(
        pattern: &Pattern,
        surface: Surface,
        separator: &mut Separator,
        steps: u64,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let base = match pattern.bounding_box().filter(|_| pattern.topology.size().is_none()) {
            Some(bounds) if bounds.longer_side() >= NEAR_SPAN.into() => {
                return Err(Stop::OutOfRange);
            }
            bounds => {
                surface.sides.endless_part(bounds.map(|bounds| bounds.min).unwrap_or_default())
            }
        };
        let cells = listed(&pattern.cells, &base);
        let unrolled = unrolled(&cells, surface);
        let found = Effort::within(budget, |limits| separator.separate(&unrolled, steps, limits))?;
        let is_sure = found.unsure.is_empty();
        let entries = rolled_up(&cells, found, surface, &pattern.rule, &base);
        Ok(Self {
            entries: in_streams(entries, |ship| surface.sides.holds(&ship.bounding_box())),
            repeated: None,
            is_sure,
        })
    }

    pub fn has_active_cells(&self) -> bool {
        self.entries.iter().any(Entry::is_active)
            || self.repeated.as_ref().is_some_and(|at| at.any(Entry::is_active))
    }

    /// Makes the repeated entries plain ones, unless that gives more than so many, or than the memory holds.
    pub fn list_up_to(&mut self, most: u64, budget: &Budget) {
        let room =
            most.min(budget.memory / BYTES_PER_ENTRY).saturating_sub(self.entries.len() as u64);
        let few = self.repeated.take_if(|repeated| repeated.count() <= room);
        self.entries.extend(few.into_iter().flat_map(|repeated| repeated.list(&|_| true, None)));
    }

    /// All the entries, within those bounds.
    pub fn into_list(mut self, most: u64, budget: &Budget) -> Option<Vec<Entry>> {
        self.list_up_to(most, budget);
        let fits = self.entries.len() as u64 <= most.min(budget.memory / BYTES_PER_ENTRY);
        (fits && self.repeated.is_none()).then_some(self.entries)
    }
}

/// A ship may be going round between mirrors.
fn may_be_a_loop(Separation { objects, unsure, .. }: &Separation) -> bool {
    let ships = objects.iter().filter(|object| object.of.moves()).count();
    !unsure.is_empty() || (1..objects.len()).contains(&ships)
}

fn in_streams(mut entries: Vec<Entry>, may_join: impl Fn(&Entry) -> bool) -> Vec<Entry> {
    let ships = entries.extract_if(.., |entry| entry.moves() && may_join(entry));
    let streams = condensed(ships.filter_map(|ship| ship.stream().cloned()));
    entries.extend(streams.into_iter().map(Entry::Periodic));
    entries
}
