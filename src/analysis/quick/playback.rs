//! Any generation of a run that is over, from the passes that it has kept.

use super::{
    history::{PassHistory, toggle_all},
    ships::{FreeShip, FreeShips},
};
use crate::{
    analysis::objects::step,
    base::{Area, Dynamics, Position},
    kernel::{ActiveBitmap, EightLanes, Job, PASS, PatchKernel, Segment, Vector},
};

/// What a pass has toggled.
#[derive(Default)]
pub(super) struct PassOutline {
    pub cells: u32,
    /// One for each segment.
    pub areas: Vec<Area>,
}

pub(super) struct PastRun<'a> {
    pub kernel: &'a PatchKernel,
    pub dynamics: &'a Dynamics,
    pub history: &'a PassHistory,
    pub ships: &'a FreeShips,
    pub cells: &'a mut ActiveBitmap,
    /// That of the bitmap.
    pub time: i64,
}

/// Compiles a method for each vector path, and calls the one for this CPU.
macro_rules! vectorised {
    ($run:expr, $method:ident($time:expr) -> $output:ty) => {{
        struct Call<'r, 'a>(&'r mut PastRun<'a>, i64);
        impl Job for Call<'_, '_> {
            type Output = $output;

            #[inline(always)]
            fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) -> $output {
                self.0.$method::<W>(token, self.1)
            }
        }
        $run.kernel.cpu.run(Call($run, $time))
    }};
}

/// Each gives `None` if the passes are forgotten.
impl PastRun<'_> {
    /// Of the pass from this generation.
    pub fn outline(&mut self, time: i64) -> Option<PassOutline> {
        vectorised!(self, outline_on(time) -> Option<PassOutline>)
    }

    /// In each generation of the pass from this one.
    pub fn populations(&mut self, time: i64) -> Option<[i64; PASS as usize]> {
        let mut populations =
            vectorised!(self, populations_on(time) -> Option<[i64; PASS as usize]>)?;
        for (population, later) in populations.iter_mut().zip(time..) {
            *population +=
                self.ships_at(time).map(|ship| ship.body.population(later) as i64).sum::<i64>();
        }
        Some(populations)
    }

    /// Those on the bitmap, in reading order.
    pub fn cells(&mut self, time: i64) -> Option<Vec<Position>> {
        let mut cells = vectorised!(self, cells_on(time - time % PASS) -> Option<Vec<Position>>)?;
        cells.sort_unstable();
        Some((0..time % PASS).fold(cells, |cells, _| step(&cells, self.dynamics)))
    }

    /// With those of the ships.
    pub fn all_cells(&mut self, time: i64) -> Option<Vec<Position>> {
        let mut cells = self.cells(time)?;
        cells.extend(self.ships_at(time).flat_map(|ship| ship.body.cells(time)));
        cells.sort_unstable();
        Some(cells)
    }

    fn ships_at(&self, time: i64) -> impl Iterator<Item = &FreeShip> {
        self.ships.all.iter().filter(move |ship| ship.is_lifted_at(time))
    }

    #[inline(always)]
    fn go_to<W: EightLanes>(&mut self, token: W::Token, time: i64) -> Option<()> {
        while self.time != time {
            let next = self.time + PASS * (time - self.time).signum();
            let first = next.min(self.time);
            toggle_all::<W>(token, &mut self.cells.bitmap, self.history.pass_from(first)?);
            self.ships.toggle_events(&mut self.cells.bitmap, first + PASS);
            self.time = next;
        }
        Some(())
    }

    #[inline(always)]
    fn outline_on<W: EightLanes>(&self, token: W::Token, time: i64) -> Option<PassOutline> {
        let mut outline = PassOutline::default();
        for change in self.history.pass_from(time)? {
            let toggled = change.toggled.load::<W>(token);
            if let Some(area) = toggled.area() {
                outline.cells += toggled.population();
                outline.areas.push(area.moved(change.segment.corner()));
            }
        }
        Some(outline)
    }

    #[inline(always)]
    fn populations_on<W: EightLanes>(
        &mut self,
        token: W::Token,
        time: i64,
    ) -> Option<[i64; PASS as usize]> {
        self.go_to::<W>(token, time)?;
        let mut populations = [0; PASS as usize];
        for segment in self.cells.used.clone() {
            let patch = self.cells.bitmap.patch_of::<W>(token, segment);
            if !patch.is_empty() {
                let patch = patch.stored();
                let [first, second, third, _] = &self.kernel.phases(&patch);
                for (population, phase) in
                    populations.iter_mut().zip([&patch, first, second, third])
                {
                    *population +=
                        i64::from(phase.load::<W>(token).within(&Segment::CELLS).population());
                }
            }
        }
        Some(populations)
    }

    #[inline(always)]
    fn cells_on<W: EightLanes>(&mut self, token: W::Token, time: i64) -> Option<Vec<Position>> {
        self.go_to::<W>(token, time)?;
        let mut cells = Vec::new();
        for segment in self.cells.used.clone() {
            let patch = self.cells.bitmap.segment::<W>(token, segment).stored();
            cells.extend(patch.cells().map(|cell| cell.moved(segment.corner())));
        }
        Some(cells)
    }
}
