//! The thread that does all that may be slow, one request after another.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use dashu_int::UBig;

use super::session::{Outcome, Session};
use crate::{
    cli::{Event, Failure, ViewerOptions, output::console},
    geometry::BoundingBox,
    raster::{Edit, Scene},
    rule::RuleString,
};

pub enum Request {
    /// By so many generations, or until the pattern is stale.
    Advance(UBig),
    GoTo(UBig),
    Restart,
    Edit(Vec<Edit>),
    Rule(RuleString),
    Save(PathBuf),
}

/// Orders are numbered from 1.
pub type RequestId = u64;

/// A scene, with all that the viewer would have to measure.
pub struct MeasuredScene {
    pub scene: Scene,
    pub population: UBig,
    pub bounds: Option<BoundingBox>,
}

pub enum Reply {
    /// A slow request has come to this generation.
    Passing(UBig),
    /// Every request up to this one is done.
    Done { id: RequestId, still: Box<MeasuredScene>, outcome: Outcome },
}

pub struct Worker {
    requests: Sender<Numbered>,
    /// Orders up to this one advance no further.
    halted: Arc<AtomicU64>,
    sent: RequestId,
    pub done: RequestId,
    last_save: RequestId,
}

struct Numbered {
    id: RequestId,
    request: Request,
}

impl MeasuredScene {
    fn of(scene: &Scene) -> Self {
        let (population, bounds) = (scene.pattern.population(), scene.pattern.bounding_box());
        Self { scene: scene.clone().ready_to_zoom(), population, bounds }
    }
}

impl Worker {
    /// Also gives the first scene.
    pub fn start(
        options: &ViewerOptions,
        events: Sender<Event>,
    ) -> Result<(Self, MeasuredScene), Failure> {
        let session = Session::new(options)?;
        let still = MeasuredScene::of(session.scene());
        let (requests, inbox) = mpsc::channel();
        let worker = Self { requests, halted: Arc::default(), sent: 0, done: 0, last_save: 0 };
        let halted = Arc::clone(&worker.halted);
        thread::spawn(move || work(session, &inbox, &halted, &events));
        Ok((worker, still))
    }

    pub fn request(&mut self, request: Request) -> RequestId {
        self.sent += 1;
        if let Request::Save(_) = request {
            self.last_save = self.sent;
        }
        self.requests.send(Numbered { id: self.sent, request }).expect("the worker outlives this");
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

    /// Waits for the last save, if it is not done, and reports it.
    pub fn finish_saving(&self, mut reply: impl Iterator<Item = Reply>) -> Result<(), Failure> {
        self.halt();
        let outcome_of_save = |reply| match reply {
            Reply::Done { id, outcome, .. } if id == self.last_save => Some(outcome),
            _ => None,
        };
        match (self.done < self.last_save).then(|| reply.find_map(outcome_of_save)).flatten() {
            Some(Outcome::Failed(failure)) => return Err(failure),
            Some(Outcome::Said(message)) => console::note(message),
            _ => {}
        }
        Ok(())
    }
}

fn work(
    mut session: Session,
    inbox: &Receiver<Numbered>,
    halted: &AtomicU64,
    events: &Sender<Event>,
) {
    // Once the viewer has gone, nobody needs the reply.
    let tell = |reply| drop(events.send(Event::Reply(reply)));
    let mut queue = VecDeque::new();
    while let Some(Numbered { mut id, mut request }) =
        queue.pop_front().or_else(|| inbox.recv().ok())
    {
        queue.extend(inbox.try_iter());
        // Each edit copies the tree, so a stroke's are made together.
        while let Request::Edit(edits) = &mut request
            && let Some(Numbered { id: later, request: Request::Edit(more) }) = queue.front_mut()
        {
            edits.append(more);
            id = *later;
            queue.pop_front();
        }
        let is_halted = || halted.load(Relaxed) >= id;
        let is_moot = |request: &Request| matches!(request, Request::Advance(_)) && is_halted();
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
        tell(Reply::Done { id, still: Box::new(MeasuredScene::of(session.scene())), outcome });
    }
}
