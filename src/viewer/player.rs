//! Asks the worker for one scene after another, and keeps the last.

use std::{
    mem,
    time::{Duration, Instant},
};

use super::{
    request::{Outcome, Request},
    session::ViewerOptions,
    speed::PlaySpeed,
    wording::brief_point,
    worker::{MeasuredScene, Reply, RequestId, Worker},
};
use crate::{
    BoundingBox, Point, UBig,
    error::Result,
    raster::{Dot, Edit, Raster},
};

/// A request is quick if it takes no longer.
const SLOW: Duration = Duration::from_millis(250);

pub struct Player {
    pub worker: Worker,
    pub shown: MeasuredScene,
    pub speed: PlaySpeed,
    pub is_playing: bool,
    pub is_stale: bool,
    /// The generation that a slow request has come to.
    pub passing: Option<UBig>,
    /// How long the last frame's step took, at the present speed.
    pub frame_time: Duration,
    /// Where playing pauses.
    pub end: Option<UBig>,
    /// Drawn on the scene until the worker has them.
    strokes: Vec<Stroke>,
    /// So is this.
    selecting: Option<(RequestId, Option<BoundingBox>)>,
    last_request: Instant,
}

/// A request is done.
pub struct News {
    pub outcome: Outcome,
    /// What was shown until now.
    pub before: MeasuredScene,
    /// Whether playing has come to its last generation.
    pub is_at_the_end: bool,
}

struct Stroke {
    id: RequestId,
    edit: Edit,
}

impl Player {
    /// It is paused. The replies go to [`Player::hear`].
    pub fn start(options: ViewerOptions, tell: impl Fn(Reply) + Send + 'static) -> Result<Self> {
        let (worker, shown) = Worker::start(&options, tell)?;
        Ok(Self {
            worker,
            shown,
            speed: options.speed,
            is_playing: false,
            is_stale: false,
            passing: None,
            frame_time: Duration::ZERO,
            end: None,
            strokes: Vec::new(),
            selecting: None,
            last_request: Instant::now(),
        })
    }

    pub fn generation(&self) -> &UBig {
        self.shown.scene.pattern.generation()
    }

    /// Requests the next frame if it is due. Otherwise says how long until it is, if it will be.
    pub fn play(&mut self) -> Option<Duration> {
        if !self.is_playing || self.worker.is_busy() {
            return None;
        }
        let wait = self.speed.delay.saturating_sub(self.last_request.elapsed());
        if !wait.is_zero() {
            return Some(wait);
        }
        let now = self.generation();
        let left = self.end.as_ref().filter(|&end| end > now).map(|end| end - now);
        let stride = left.into_iter().fold(self.speed.stride.clone(), Ord::min);
        self.request(Request::Advance(stride));
        None
    }

    pub fn hear(&mut self, reply: Reply) -> Option<News> {
        let (id, shown, outcome) = match reply {
            Reply::Passing(generation) => {
                self.passing = (self.last_request.elapsed() > SLOW).then_some(generation);
                return None;
            }
            Reply::Done { id, shown, outcome } => (id, *shown, outcome),
        };
        (self.worker.done, self.passing) = (id, None);
        self.strokes.retain(|stroke| stroke.id > id);
        self.selecting.take_if(|(asked, _)| *asked <= id);
        if self.is_playing {
            self.frame_time = self.last_request.elapsed();
        }
        let before = mem::replace(&mut self.shown, shown);
        self.is_stale = matches!(outcome, Outcome::Stale);
        let is_at_the_end = self.is_playing && self.end.as_ref() == Some(self.generation());
        let pauses = match outcome {
            Outcome::Done => is_at_the_end,
            Outcome::Found(_) | Outcome::LeftEdits => false,
            Outcome::Stale | Outcome::Said(_) | Outcome::Failed(_) => true,
        };
        // A later request, such as a restart, has the last word.
        self.is_playing &= !pauses || self.worker.is_busy();
        Some(News { outcome, before, is_at_the_end })
    }

    pub fn request(&mut self, request: Request) -> RequestId {
        self.last_request = Instant::now();
        self.worker.request(request)
    }

    /// Pauses, and gives a request that does not wait for a slow step.
    pub fn interrupt_with(&mut self, request: Request) -> RequestId {
        self.pause();
        self.request(request)
    }

    pub fn pause(&mut self) {
        self.is_playing = false;
        self.worker.halt();
    }

    /// Stops a jump to a generation too.
    pub fn play_or_pause(&mut self) {
        if self.is_playing || (self.passing.is_some() && self.worker.is_advancing()) {
            self.pause();
        } else {
            self.is_playing = true;
        }
    }

    /// It comes after the steps that were asked for before it.
    pub fn step(&mut self, step: Request) {
        if self.is_playing {
            self.pause();
        }
        self.request(step);
    }

    /// Playing goes on, also after it ended by itself.
    pub fn restart(&mut self) {
        let is_playing = self.is_playing || self.is_stale;
        self.interrupt_with(Request::Restart);
        self.is_playing = is_playing;
    }

    pub fn change_speed(&mut self, change: impl FnOnce(&mut PlaySpeed)) {
        change(&mut self.speed);
        self.frame_time = Duration::ZERO;
        if self.is_playing && self.passing.is_some() {
            self.worker.halt();
        }
    }

    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        let grid = self.shown.scene.pattern.topology.sides();
        edits.retain(|edit| grid.contains(&edit.cell));
        if !edits.is_empty() {
            let id = self.interrupt_with(Request::Edit(edits.clone()));
            self.strokes.extend(edits.into_iter().map(|edit| Stroke { id, edit }));
        }
    }

    pub fn select(&mut self, selection: Option<BoundingBox>) {
        self.selecting = Some((self.request(Request::Select(selection.clone())), selection));
    }

    pub fn selection(&self) -> Option<&BoundingBox> {
        self.selecting.as_ref().map_or(&self.shown.document.selection, |(_, asked)| asked).as_ref()
    }

    /// Adds the cells that the worker does not have yet.
    pub fn with_strokes(&self, mut raster: Raster) -> Raster {
        if raster.viewport.level == 0 {
            for Stroke { edit, .. } in &self.strokes {
                raster.set(&edit.cell, if edit.is_alive { Dot::SURVIVOR } else { Dot::DEAD });
            }
        }
        raster
    }

    pub fn is_alive(&self, cell: &Point) -> bool {
        let drawn = self.strokes.iter().rfind(|stroke| stroke.edit.cell == *cell);
        drawn
            .map_or_else(|| self.shown.scene.pattern.cells.get(cell), |stroke| stroke.edit.is_alive)
    }

    /// What to say of a cell that the camera has gone to.
    pub fn describe_the_middle(&self, cell: &Point) -> String {
        let state = match self.shown.scene.pattern.topology.sides().contains(cell) {
            false => "outside the grid",
            true if self.is_alive(cell) => "alive",
            true => "dead",
        };
        format!("{} is in the middle, and is {state}", brief_point(cell))
    }
}
