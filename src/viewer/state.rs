//! The viewer's state, and what can be done to it.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::{
    camera::{Camera, Zoom},
    prompt::Prompt,
    session::{Outcome, Request, ViewerOptions},
    speed::PlaySpeed,
    tour::{Sight, Turn},
    wording::brief_point,
    worker::{MeasuredScene, Reply, RequestId, Worker},
};
use crate::{
    Point, UBig,
    error::LIMIT_OPTIONS,
    raster::{Dot, Edit, Raster, Region, Viewport},
    render::Theme,
};

/// A request is quick if it takes no longer.
const SLOW: Duration = Duration::from_millis(250);

pub struct Viewer {
    pub worker: Worker,
    pub shown: MeasuredScene,
    pub camera: Camera,
    pub theme: Theme,
    pub has_grid_lines: bool,
    pub speed: PlaySpeed,
    pub mode: Mode,
    pub is_playing: bool,
    pub is_following: bool,
    pub is_stale: bool,
    /// Shown until the next key.
    pub message: Option<String>,
    /// The generation that a slow request has come to.
    pub passing: Option<UBig>,
    /// How long the last frame's step took, at the present speed.
    pub frame_time: Duration,
    pub drag: Option<Drag>,
    end: Option<UBig>,
    /// Drawn on the scene until the worker has them.
    strokes: Vec<Stroke>,
    last_request: Instant,
}

pub enum Mode {
    Watching,
    Drawing { cursor: Point },
    Asking(Prompt),
    Help,
}

/// What a mouse button that is down does.
pub enum Drag {
    /// Its last cell, and what it makes of each.
    Draw(Edit),
    /// This cell stays under the pointer.
    Pan(Point),
}

struct Stroke {
    id: RequestId,
    edit: Edit,
}

impl Viewer {
    pub fn new(options: ViewerOptions, worker: Worker, shown: MeasuredScene, size: Size) -> Self {
        let ViewerOptions { framing, speed, end, theme, has_grid_lines, is_paused, .. } = options;
        let is_centred = framing.view.as_ref().is_some_and(|view| view.corner.is_none());
        let mut viewer = Self {
            worker,
            camera: Camera { centre: Point::default(), zoom: Zoom::NORMAL, size },
            theme,
            has_grid_lines,
            speed,
            mode: Mode::Watching,
            is_playing: !is_paused && end.as_ref() != Some(shown.scene.pattern.generation()),
            is_following: framing.follows || is_centred,
            is_stale: false,
            message: None,
            passing: None,
            frame_time: Duration::ZERO,
            drag: None,
            end,
            strokes: Vec::new(),
            last_request: Instant::now(),
            shown,
        };
        match framing.view {
            Some(_) => {
                viewer.camera.fit(&framing.region(viewer.shown.bounds.clone()), Zoom::NORMAL)
            }
            None => viewer.fit(),
        }
        if framing.core.is_some() {
            viewer.fit_the_core();
        }
        viewer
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

    pub fn hear(&mut self, reply: Reply) {
        let (id, shown, outcome) = match reply {
            Reply::Passing(generation) => {
                self.passing = (self.last_request.elapsed() > SLOW).then_some(generation);
                return;
            }
            Reply::Done { id, shown, outcome } => (id, *shown, outcome),
        };
        (self.worker.done, self.passing) = (id, None);
        self.strokes.retain(|stroke| stroke.id > id);
        if self.is_playing {
            self.frame_time = self.last_request.elapsed();
        }
        self.show(shown);
        self.is_stale = matches!(outcome, Outcome::Stale);
        let is_at_the_end = self.is_playing && self.end.as_ref() == Some(self.generation());
        match outcome {
            Outcome::Done if is_at_the_end => {
                self.message =
                    Some("paused at the last generation  space go on  q quit".to_owned());
            }
            Outcome::Done => return,
            Outcome::Stale => {}
            Outcome::Found(Sight { bounds, words }) => {
                if let Some(bounds) = bounds {
                    self.is_following = false;
                    self.camera.fit(&Region::from(&bounds), Zoom::NORMAL);
                }
                self.message = Some(words);
                return;
            }
            Outcome::Said(message) => self.message = Some(message),
            Outcome::Failed(error) => {
                self.message = Some(format!("error: {}", error.describe(LIMIT_OPTIONS)))
            }
        }
        // A later request, such as a restart, has the last word.
        self.is_playing &= self.worker.is_busy();
    }

    /// Following zooms out with a pattern that was whole on the board, and not otherwise.
    fn show(&mut self, shown: MeasuredScene) {
        let was_whole = self.live_region().is_none_or(|region| self.camera.shows(&region));
        self.shown = shown;
        match self.live_region().filter(|_| self.is_following) {
            Some(region) if was_whole => self.camera.fit(&region, self.camera.zoom),
            Some(region) => self.camera.centre = region.centre(),
            None => {}
        }
    }

    fn request(&mut self, request: Request) -> RequestId {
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

    pub fn step(&mut self, generations: UBig) {
        if self.is_playing {
            self.pause();
        }
        self.request(Request::Advance(generations));
    }

    /// Playing goes on, also after it ended by itself.
    pub fn restart(&mut self) {
        let is_playing = self.is_playing || self.is_stale;
        self.interrupt_with(Request::Restart);
        self.is_playing = is_playing;
    }

    pub fn change_speed(&mut self, change: fn(&mut PlaySpeed)) {
        change(&mut self.speed);
        self.frame_time = Duration::ZERO;
        if self.is_playing && self.passing.is_some() {
            self.worker.halt();
        }
    }

    fn live_region(&self) -> Option<Region> {
        self.shown.bounds.as_ref().map(Region::from)
    }

    fn grid_region(&self) -> Option<Region> {
        self.shown.scene.pattern.topology().size().map(Region::from)
    }

    /// A finite grid, if its cells can still be told apart; or else the live cells.
    pub fn fit(&mut self) {
        let live = self.live_region();
        if let Some(grid) = self.grid_region().filter(|_| !self.is_following || live.is_none()) {
            self.camera.fit(&grid, Zoom::NORMAL);
            if self.camera.viewport().level == 0 || live.is_none() {
                return;
            }
        }
        self.camera.fit(&live.unwrap_or_default(), Zoom::NORMAL);
    }

    /// Pauses, and goes to another object.
    pub fn visit(&mut self, turn: Turn) {
        self.interrupt_with(Request::Visit(turn));
    }

    pub fn fit_the_core(&mut self) {
        self.request(Request::FindTheCore);
    }

    /// Puts a cell in the middle, and the cursor on it.
    pub fn go_to(&mut self, cell: Point) {
        if let Mode::Drawing { cursor } = &mut self.mode {
            *cursor = cell.clone();
        }
        (self.camera.centre, self.is_following) = (cell, false);
    }

    /// Goes to a cell, and says what it is.
    pub fn look_at(&mut self, cell: Point) {
        let state = match self.grid_region() {
            Some(grid) if !grid.holds(&Region::of_cell(&cell)) => "outside the grid",
            _ if self.is_alive(&cell) => "alive",
            _ => "dead",
        };
        self.message = Some(format!("{} is in the middle, and is {state}", brief_point(&cell)));
        self.go_to(cell);
    }

    pub fn follow_or_stay(&mut self) {
        self.is_following = !self.is_following;
        if let Some(region) = self.live_region().filter(|_| self.is_following) {
            self.camera.centre = region.centre();
        }
    }

    /// What was whole on the board stays whole.
    pub fn resize(&mut self, size: Size) {
        if size == self.camera.size {
            return;
        }
        let mut regions = self.grid_region().into_iter().chain(self.live_region());
        let shown = regions.find(|region| self.camera.shows(region));
        self.camera.size = size;
        if let Some(region) = shown.filter(|region| !self.camera.shows(region)) {
            self.camera.fit(&region, self.camera.zoom);
        }
    }

    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        self.is_following = false;
        if let Some(grid) = self.grid_region() {
            edits.retain(|edit| grid.holds(&Region::of_cell(&edit.cell)));
        }
        if !edits.is_empty() {
            let id = self.interrupt_with(Request::Edit(edits.clone()));
            self.strokes.extend(edits.into_iter().map(|edit| Stroke { id, edit }));
        }
    }

    pub fn raster(&self, viewport: &Viewport) -> Raster {
        let mut raster = self.shown.scene.raster(viewport);
        for Stroke { edit, .. } in self.strokes.iter().filter(|_| viewport.level == 0) {
            raster.set(&edit.cell, if edit.is_alive { Dot::SURVIVOR } else { Dot::DEAD });
        }
        raster
    }

    pub fn is_alive(&self, cell: &Point) -> bool {
        let viewport = Viewport { corner: cell.clone(), columns: 1, rows: 1, level: 0 };
        self.raster(&viewport).dot(0, 0).is_alive()
    }
}
