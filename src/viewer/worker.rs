//! The thread that does all that may be slow, one request after another.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use super::{
    history::{Document, History},
    request::{Outcome, Request},
    session::{Session, ViewerOptions},
};
use crate::{
    BoundingBox, UBig,
    error::Result,
    raster::{Region, Scene},
};

/// Requests are numbered from 1.
pub type RequestId = u64;

/// A scene, with all that the viewer would have to measure.
#[derive(Clone)]
pub struct MeasuredScene {
    pub scene: Scene,
    pub population: UBig,
    pub bounds: Option<BoundingBox>,
    pub document: Document,
    pub can_undo: bool,
    pub can_redo: bool,
}

pub enum Reply {
    /// A slow request has come to this generation.
    Passing(UBig),
    /// Every request up to this one is done.
    Done { id: RequestId, shown: Box<MeasuredScene>, outcome: Outcome },
}

pub struct Worker {
    requests: Sender<Numbered>,
    /// Requests up to this one advance no further.
    halted: Arc<AtomicU64>,
    sent: RequestId,
    pub done: RequestId,
    last_save: RequestId,
    /// The last request that is not a step of playing.
    pub last_change: RequestId,
}

type Numbered = (RequestId, Request);

impl MeasuredScene {
    fn of(session: &Session) -> Self {
        let (scene, document, history) =
            (session.scene(), session.document.clone(), session.history.as_ref());
        let has_run = document.has_run_to(&scene.pattern);
        Self {
            scene: scene.clone().ready_to_zoom(),
            population: scene.pattern.population(),
            bounds: scene.pattern.bounding_box(),
            document,
            can_undo: has_run || history.is_some_and(History::has_changes),
            can_redo: history.is_some_and(History::can_redo),
        }
    }

    pub fn live_region(&self) -> Option<Region> {
        self.bounds.as_ref().map(Region::from)
    }

    pub fn grid_region(&self) -> Option<Region> {
        self.scene.pattern.topology().size().map(Region::from)
    }
}

impl Worker {
    /// Also gives the first scene.
    pub fn start(
        options: &ViewerOptions,
        tell: impl Fn(Reply) + Send + 'static,
    ) -> Result<(Self, MeasuredScene)> {
        let session = Session::new(options)?;
        let shown = MeasuredScene::of(&session);
        let (requests, inbox) = mpsc::channel();
        let worker = Self {
            requests,
            halted: Arc::default(),
            sent: 0,
            done: 0,
            last_save: 0,
            last_change: 0,
        };
        let halted = Arc::clone(&worker.halted);
        thread::spawn(move || work(session, &inbox, &halted, tell));
        Ok((worker, shown))
    }

    pub fn request(&mut self, request: Request) -> RequestId {
        self.sent += 1;
        if let Request::Save(_) = request {
            self.last_save = self.sent;
        }
        if !matches!(request, Request::Advance(_)) {
            self.last_change = self.sent;
        }
        self.requests.send((self.sent, request)).expect("the worker outlives this");
        self.sent
    }

    /// Every request so far stops on the next whole generation.
    pub fn halt(&self) {
        self.halted.store(self.sent, Relaxed);
    }

    pub fn is_busy(&self) -> bool {
        self.done < self.sent
    }

    pub fn is_advancing(&self) -> bool {
        self.is_busy() && self.halted.load(Relaxed) < self.sent
    }

    /// Waits for the last save, if it is not done, and gives its outcome.
    pub fn finish_saving(&self, mut replies: impl Iterator<Item = Reply>) -> Option<Outcome> {
        self.halt();
        let outcome_of_save = |reply| match reply {
            Reply::Done { id, outcome, .. } if id == self.last_save => Some(outcome),
            _ => None,
        };
        (self.done < self.last_save).then(|| replies.find_map(outcome_of_save))?
    }
}

fn work(
    mut session: Session,
    inbox: &Receiver<Numbered>,
    halted: &AtomicU64,
    tell: impl Fn(Reply),
) {
    let mut queue = VecDeque::new();
    while let Some((mut id, mut request)) = queue.pop_front().or_else(|| inbox.recv().ok()) {
        queue.extend(inbox.try_iter());
        // Each edit copies the tree, so a stroke's are made together.
        while let Request::Edit(edits) = &mut request
            && let Some((later, Request::Edit(more))) = queue.front_mut()
        {
            edits.append(more);
            id = *later;
            queue.pop_front();
        }
        let is_halted = || halted.load(Relaxed) >= id;
        let is_moot = |request: &Request| {
            matches!(request, Request::Advance(_) | Request::GoOn(_) | Request::GoBack(_))
                && is_halted()
        };
        if is_moot(&request) && !queue.is_empty() {
            continue;
        }
        let outcome = match is_moot(&request) {
            true => Outcome::Done,
            false => session.carry_out(request, &mut |universe| {
                tell(Reply::Passing(universe.generation().clone()));
                if is_halted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }),
        };
        tell(Reply::Done { id, shown: Box::new(MeasuredScene::of(&session)), outcome });
    }
}
