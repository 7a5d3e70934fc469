//! Runs jobs beside the worker, so that a pattern plays on while it is saved or studied.
//!
//! A job that is cancelled is forgotten at once, even if its thread has yet to notice.

use std::{
    sync::{Arc, mpsc::SyncSender},
    thread,
};

use super::{
    event::{ErrandId, HubEvent, TabId},
    jobs::{JobContext, PageJob},
};
use crate::{
    CancelToken, Error, ErrorKind, Limits, Settings,
    error::Result,
    viewer::{Player, RequestId},
};

/// With those that were cancelled.
const MOST_THREADS: usize = 8;

pub struct Errands {
    all: Vec<Errand>,
    started: u64,
    /// Each thread holds a copy.
    events: Arc<SyncSender<HubEvent>>,
    settings: Settings,
    memory: u64,
    max_memory: Option<u64>,
}

pub struct Errand {
    id: ErrandId,
    pub tab: TabId,
    pub label: &'static str,
    pub progress: Option<String>,
    token: CancelToken,
    /// Until the worker has done this request, so that the job sees the edits that came before it.
    waiting: Option<(RequestId, PageJob)>,
}

impl Errands {
    pub fn new(
        events: SyncSender<HubEvent>,
        settings: Settings,
        limits: &Limits,
        max_memory: Option<u64>,
    ) -> Self {
        // The pattern itself stays in memory.
        Self {
            all: Vec::new(),
            started: 0,
            events: events.into(),
            settings,
            memory: limits.memory / 2,
            max_memory,
        }
    }

    /// A question takes the place of the tab's last of its kind.
    pub fn add(&mut self, tab: TabId, job: PageJob, player: &Player) -> Result<()> {
        if job.is_a_question {
            self.cancel_if(|errand| errand.tab == tab && errand.label == job.label);
        }
        if self.all.len().max(Arc::strong_count(&self.events) - 1) >= MOST_THREADS {
            return Err(Error::usage("too much is under way; try again in a moment"));
        }
        self.started += 1;
        let (id, label, waiting) =
            (ErrandId(self.started), job.label, Some((player.worker.last_change, job)));
        self.all.push(Errand {
            id,
            tab,
            label,
            progress: None,
            token: CancelToken::new(),
            waiting,
        });
        self.start_what_is_due(player)
    }

    pub fn start_what_is_due(&mut self, player: &Player) -> Result<()> {
        for errand in &mut self.all {
            let Some((_, job)) = errand.waiting.take_if(|(after, _)| *after <= player.worker.done)
            else {
                continue;
            };
            let limits =
                Limits::default().with_memory(self.memory).with_cancel_token(&errand.token);
            let (id, events, shown) = (errand.id, Arc::clone(&self.events), player.shown.clone());
            let (settings, max_memory) = (self.settings, self.max_memory);
            let spawned = thread::Builder::new().spawn(move || {
                let tell = &|words| _ = events.try_send(HubEvent::Progressed(id, words));
                let result = (job.work)(JobContext { shown, settings, limits, max_memory, tell });
                _ = events.send(HubEvent::Finished(id, result.into()));
            });
            if let Err(error) = spawned {
                self.finish(id);
                return Err(Error::new(
                    ErrorKind::System,
                    format!("the system gives no thread: {error}"),
                ));
            }
        }
        Ok(())
    }

    pub fn latest_of(&self, tab: TabId) -> Option<&Errand> {
        self.all.iter().rfind(|errand| errand.tab == tab)
    }

    pub fn find(&mut self, id: ErrandId) -> Option<&mut Errand> {
        self.all.iter_mut().find(|errand| errand.id == id)
    }

    /// Gives the tab that still waits for it.
    pub fn finish(&mut self, id: ErrandId) -> Option<TabId> {
        self.all.extract_if(.., |errand| errand.id == id).next().map(|errand| errand.tab)
    }

    pub fn cancel_if(&mut self, is_unwanted: impl Fn(&Errand) -> bool) {
        self.all
            .extract_if(.., |errand| is_unwanted(errand))
            .for_each(|errand| errand.token.cancel());
    }
}
