//! The thread that does all that may be slow, one order after another.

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
    cli::{Event, Failure, Opening, output::console},
    geometry::BoundingBox,
    raster::{Edit, Scene},
    rule::RuleString,
};

pub enum Order {
    /// By so many generations, or until the pattern is stale.
    Advance(UBig),
    GoTo(UBig),
    Restart,
    Edit(Vec<Edit>),
    Rule(RuleString),
    Save(PathBuf),
}

/// Orders are numbered from 1.
pub type Serial = u64;

/// A scene, with all that the viewer would have to measure.
pub struct Still {
    pub scene: Scene,
    pub population: UBig,
    pub bounds: Option<BoundingBox>,
}

pub enum News {
    /// A slow order has come to this generation.
    Passing(UBig),
    /// Every order up to this one is done.
    Done { serial: Serial, still: Box<Still>, outcome: Outcome },
}

pub struct Worker {
    orders: Sender<Numbered>,
    /// Orders up to this one advance no further.
    halted: Arc<AtomicU64>,
    sent: Serial,
    pub done: Serial,
    last_save: Serial,
}

struct Numbered {
    serial: Serial,
    order: Order,
}

impl Still {
    fn of(scene: &Scene) -> Self {
        let (population, bounds) = (scene.pattern.population(), scene.pattern.bounding_box());
        Self { scene: scene.clone().ready_to_zoom(), population, bounds }
    }
}

impl Worker {
    /// Also gives the first scene.
    pub fn start(opening: &Opening, events: Sender<Event>) -> Result<(Self, Still), Failure> {
        let session = Session::new(opening)?;
        let still = Still::of(session.scene());
        let (orders, inbox) = mpsc::channel();
        let worker = Self { orders, halted: Arc::default(), sent: 0, done: 0, last_save: 0 };
        let halted = Arc::clone(&worker.halted);
        thread::spawn(move || work(session, &inbox, &halted, &events));
        Ok((worker, still))
    }

    pub fn order(&mut self, order: Order) -> Serial {
        self.sent += 1;
        if let Order::Save(_) = order {
            self.last_save = self.sent;
        }
        self.orders.send(Numbered { serial: self.sent, order }).expect("the worker outlives this");
        self.sent
    }

    /// Every order so far stops on the next whole generation.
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
    pub fn finish_saving(&self, mut news: impl Iterator<Item = News>) -> Result<(), Failure> {
        self.halt();
        let outcome_of_save = |news| match news {
            News::Done { serial, outcome, .. } if serial == self.last_save => Some(outcome),
            _ => None,
        };
        match (self.done < self.last_save).then(|| news.find_map(outcome_of_save)).flatten() {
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
    // Once the viewer has gone, nobody needs the news.
    let tell = |news| drop(events.send(Event::News(news)));
    let mut queue = VecDeque::new();
    while let Some(Numbered { mut serial, mut order }) =
        queue.pop_front().or_else(|| inbox.recv().ok())
    {
        queue.extend(inbox.try_iter());
        // Each edit copies the tree, so a stroke's are made together.
        while let Order::Edit(edits) = &mut order
            && let Some(Numbered { serial: later, order: Order::Edit(more) }) = queue.front_mut()
        {
            edits.append(more);
            serial = *later;
            queue.pop_front();
        }
        let is_halted = || halted.load(Relaxed) >= serial;
        let is_moot = |order: &Order| matches!(order, Order::Advance(_)) && is_halted();
        if is_moot(&order) && !queue.is_empty() {
            continue;
        }
        let outcome = match is_moot(&order) {
            true => Outcome::Done,
            false => session.carry_out(order, &mut |universe| {
                tell(News::Passing(universe.generation().clone()));
                if is_halted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }),
        };
        tell(News::Done { serial, still: Box::new(Still::of(session.scene())), outcome });
    }
}
