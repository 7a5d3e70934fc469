//! Ships that are lifted off the bitmap while nothing is near them, and land again before anything is.
//!
//! A ship here is any small group of cells that a pass moves as a whole.

use super::clusters::Shapes;
use crate::{
    analysis::objects::{Body, TOUCH},
    base::{Area, Position},
    kernel::{ActiveBitmap, Bitmap, EightLanes, PASS, Patch, PatchChange, PatchKernel},
};

/// A cell that is further than this from every phase of a ship cannot touch it within a pass.
const CLEARANCE: i64 = TOUCH + PASS - 1;

/// Cells that are so near each other are tried as one ship.
const REACH: i64 = CLEARANCE + 1;

const NEVER: i64 = i64::MAX;

pub(super) struct FreeShip {
    pub body: Body,
    lifted: i64,
    /// When it landed, or else [`NEVER`].
    landed: i64,
    /// That of the patch around it, had it flown since generation 0.
    corner: Position,
    /// In one pass.
    shift: Position,
    /// In its patch: where no other cell may be.
    zone: Area,
    zone_cells: Patch,
    /// The last pass before it may touch another free ship.
    meeting: i64,
    /// Up to then nothing can come near.
    next_look: i64,
}

impl FreeShip {
    pub fn is_flying(&self) -> bool {
        self.landed == NEVER
    }

    /// At the start of a pass.
    #[inline(always)]
    pub fn corner_at(&self, time: i64) -> Position {
        self.corner.moved(self.shift.times(time / PASS))
    }

    fn zone_at(&self, time: i64) -> Area {
        self.zone.moved(self.corner_at(time))
    }

    /// Whether it is there, but off the bitmap, in the pass from this generation.
    #[inline(always)]
    pub fn is_lifted_at(&self, time: i64) -> bool {
        (self.lifted..self.landed).contains(&time)
    }

    fn toggle(&self, bitmap: &mut Bitmap, time: i64) {
        self.body.cells(time).for_each(|cell| bitmap.toggle_word(cell, 1));
    }

    /// Whether it is clear of an area, and stays so.
    pub fn has_left(&self, area: Area, time: i64) -> bool {
        let (zone, shift) = (self.zone_at(time), self.shift);
        let axes = [|at: Position| at.x, |at: Position| at.y];
        self.meeting == NEVER
            && axes.into_iter().any(|along| {
                (along(zone.min) > along(area.max) && along(shift) >= 0)
                    || (along(zone.max) < along(area.min) && along(shift) <= 0)
            })
    }

    /// In how many no cell of the bitmap can touch it. Nothing is faster than light.
    #[inline(always)]
    fn clear_passes<W: EightLanes>(
        &self,
        token: W::Token,
        bitmap: &Bitmap,
        used: Area,
        time: i64,
    ) -> i64 {
        let nearer = PASS + self.shift.x.abs().max(self.shift.y.abs());
        let mut gap = self.zone_at(time).distance(used);
        if gap <= nearer {
            let cells = bitmap.patch::<W>(token, self.corner_at(time));
            if !cells.within(&self.zone_cells).is_empty() {
                return 0;
            }
            let to_the_rim = self.zone.min.top_left(Patch::AREA.max.moved(self.zone.max.negated()));
            gap = if cells.is_empty() { 1 + to_the_rim.x.min(to_the_rim.y) } else { 1 };
        }
        1 + i64::from((gap - 1) as u32 / nearer as u32)
    }

    /// The ship whose cells a pass has toggled, if it is one and is clear of all else on the bitmap.
    #[inline(always)]
    fn behind<W: EightLanes>(
        token: W::Token,
        change: &PatchChange,
        bitmap: &Bitmap,
        kernel: &PatchKernel,
        shapes: &mut Shapes,
        time: i64,
    ) -> Option<Self> {
        let (toggled, now) =
            (change.toggled.load::<W>(token), bitmap.segment(token, change.segment));
        if toggled.is_empty() || 2 * (toggled & now).population() != toggled.population() {
            return None;
        }
        let mut area = toggled.area()?.moved(change.segment.corner());
        let (corner, all, own) = loop {
            let room = Patch::AREA.max.moved(area.min).moved(area.max.negated());
            if room.x.min(room.y) < 2 * REACH {
                return None;
            }
            let corner = area.min.moved(room.divided(2).negated());
            let all = bitmap.patch::<W>(token, corner);
            let own = all.within(&Patch::filled(area.widened(REACH).moved(corner.negated())));
            let wider = own.area()?.moved(corner).joined(area);
            if wider == area {
                break (corner, all, own);
            }
            area = wider;
        };
        let [first, second, third, last] = &kernel.phases(&own.stored());
        let (before, after) = (own.area()?, last.load::<W>(token).area()?);
        let shift = after.min.moved(before.min.negated());
        let zone = (own | first.load(token) | second.load(token) | third.load(token))
            .area()?
            .widened(CLEARANCE);
        if shift == Position::default() || after != before.moved(shift) || !Patch::AREA.holds(zone)
        {
            return None;
        }
        let zone_cells = Patch::filled(zone);
        if !all.within(&zone_cells).without(own).is_empty()
            || own.population() != last.load::<W>(token).population()
        {
            return None;
        }
        let orbit =
            shapes.orbit_in(&own.stored(), PASS).filter(|orbit| PASS % orbit.period() == 0)?;
        let corner = corner.moved(shift.times(-time / PASS));
        let body = Body { orbit, anchor: own.first_cell()?.moved(corner) };
        let (lifted, landed, meeting, next_look) = (time, NEVER, NEVER, time + PASS);
        Some(Self { body, lifted, landed, corner, shift, zone, zone_cells, meeting, next_look })
    }
}

#[derive(Default)]
pub(super) struct FreeShips {
    /// With those that have landed.
    pub all: Vec<FreeShip>,
    /// When a ship was last lifted, or landed.
    pub last_event: i64,
    next_look: i64,
}

impl FreeShips {
    pub fn clear(&mut self) {
        self.all.clear();
        (self.last_event, self.next_look) = (0, NEVER);
    }

    pub fn flying(&self) -> impl Iterator<Item = &FreeShip> + Clone {
        self.all.iter().filter(|ship| ship.is_flying())
    }

    /// Whether they never come near each other, or a cell that stays within what is used.
    pub fn have_left(&self, cells: &ActiveBitmap, time: i64) -> bool {
        cells.used.area().is_none_or(|used| self.flying().all(|ship| ship.has_left(used, time)))
    }

    /// Puts back those that were lifted in this generation and takes off those that landed, or the other way round.
    pub fn toggle_events(&self, bitmap: &mut Bitmap, time: i64) {
        for ship in self.all.iter().filter(|ship| (ship.lifted == time) != (ship.landed == time)) {
            ship.toggle(bitmap, time);
        }
    }

    /// Looks where the last pass has changed something.
    #[inline(always)]
    pub fn lift<W: EightLanes>(
        &mut self,
        token: W::Token,
        changes: &[PatchChange],
        cells: &mut ActiveBitmap,
        kernel: &PatchKernel,
        shapes: &mut Shapes,
        time: i64,
    ) {
        for change in changes {
            if let Some(ship) =
                FreeShip::behind::<W>(token, change, &cells.bitmap, kernel, shapes, time)
            {
                self.add(ship, cells, time);
            }
        }
    }

    /// Two of one velocity that are clear for a pass are so for ever.
    fn add(&mut self, mut ship: FreeShip, cells: &mut ActiveBitmap, time: i64) {
        let (glide, shift) = (ship.body.glide(), ship.shift);
        let meeting_with = |other: &FreeShip| {
            let may_meet = other.is_flying() && other.shift != shift;
            let times = may_meet.then(|| glide.meeting(other.body.glide(), time)).flatten();
            times.map_or(NEVER, |times| times.start() / PASS * PASS)
        };
        if self.all.iter().any(|other| meeting_with(other) == time)
            || !Bitmap::AREA.holds(ship.zone_at(time))
        {
            return;
        }
        for other in &mut self.all {
            let meeting = meeting_with(other);
            (ship.meeting, other.meeting) = (ship.meeting.min(meeting), other.meeting.min(meeting));
            other.next_look = other.next_look.min(meeting);
        }
        ship.toggle(&mut cells.bitmap, time);
        cells.wake(ship.zone_at(time).widened(-CLEARANCE));
        (self.last_event, self.next_look) = (time, self.next_look.min(ship.next_look));
        self.all.push(ship);
    }

    /// Lands those that may touch something in the next pass. `None` if one is outside the bitmap.
    #[inline(always)]
    pub fn land<W: EightLanes>(
        &mut self,
        token: W::Token,
        cells: &mut ActiveBitmap,
        time: i64,
    ) -> Option<()> {
        while self.next_look <= time {
            self.look::<W>(token, cells, time)?;
        }
        Some(())
    }

    #[inline(always)]
    fn look<W: EightLanes>(
        &mut self,
        token: W::Token,
        cells: &mut ActiveBitmap,
        time: i64,
    ) -> Option<()> {
        let used = cells.used.area()?;
        self.next_look = NEVER;
        for ship in self.all.iter_mut().filter(|ship| ship.is_flying()) {
            if ship.next_look <= time {
                let passes = ship.clear_passes::<W>(token, &cells.bitmap, used, time);
                ship.next_look = ship.meeting.min(time + passes * PASS);
            }
            if ship.next_look <= time {
                let zone = ship.zone_at(time);
                Bitmap::AREA.holds(zone).then(|| ship.toggle(&mut cells.bitmap, time))?;
                cells.wake(zone.widened(-CLEARANCE));
                (ship.landed, self.last_event, self.next_look) = (time, time, time);
                // It may be near any other.
                self.all.iter_mut().for_each(|other| other.next_look = time);
                return Some(());
            }
            self.next_look = self.next_look.min(ship.next_look);
        }
        Some(())
    }
}
