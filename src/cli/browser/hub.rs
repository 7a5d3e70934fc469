//! Keeps the state, hands out the work, and sends each tab a frame when it has changed.

use std::{
    collections::{BTreeMap, VecDeque},
    mem,
    path::Path,
    sync::{
        Arc,
        mpsc::{Receiver, Sender, SyncSender},
    },
    time::{Duration, Instant},
};

use itertools::Itertools;
use tungstenite::Message;

use super::{
    errands::Errands,
    event::{HubEvent, PageId, TabId},
    frame::{HubStatus, WorkUnderWay},
    jobs::JobResult,
    orders::{Transport, obey},
    protocol::{Intent, MOST_FILE_BYTES, PageMessage, PageOrder, Tone, packed},
    tab::Tab,
};
use crate::{
    Error, Limits, Stop, UBig,
    base::Budget,
    error::Result,
    run::keep_in_a_spare,
    source::Remark,
    strings::brief,
    viewer::{
        BoardSize, Camera, Clip, HeldClip, Medium, NOTCH_OF_EVERY_FRAME, News, Outcome, Pane,
        Player, PopulationLog, Reply, Request, Sight, ViewerOptions, describe, share,
    },
};

/// How often an idle hub looks for a signal.
const HEARTBEAT: Duration = Duration::from_millis(200);

/// So many events are heard before the next frame.
const MOST_AT_ONCE: usize = 1000;

const MOST_LEFT_PANES: usize = 16;

/// How often the plot is drawn while the pattern plays.
const PLOT_TIME: Duration = Duration::from_millis(200);

/// For the tabs to hear that the viewer has ended.
const LAST_WORDS_TIME: Duration = Duration::from_millis(300);

pub struct Hub {
    transport: Transport,
    tabs: BTreeMap<TabId, Tab>,
    /// Those of the last tabs to go, which may come back.
    left_panes: VecDeque<(PageId, Pane)>,
    errands: Errands,
    populations: PopulationLog,
    last_plot: Instant,
    limits: Limits,
    max_memory: Option<u64>,
}

impl Hub {
    pub fn new(
        options: ViewerOptions,
        generation: Option<UBig>,
        events: SyncSender<HubEvent>,
    ) -> Result<Self> {
        let (limits, max_memory) = (options.limits.clone(), options.memory);
        let errands = Errands::new(events.clone(), options.settings, &limits, max_memory);
        let player =
            Player::start(options, move |reply| _ = events.send(HubEvent::Replied(reply)))?;
        let mut populations = PopulationLog::default();
        populations.add(player.generation(), &player.shown.population);
        let mut transport = Transport { player, notch: NOTCH_OF_EVERY_FRAME, jump: None };
        if let Some(generation) = generation {
            transport.go_to(generation, true);
        }
        let (tabs, last_plot) = (BTreeMap::new(), Instant::now());
        Ok(Self {
            transport,
            tabs,
            left_panes: VecDeque::new(),
            errands,
            populations,
            last_plot,
            limits,
            max_memory,
        })
    }

    /// Gives what ended it.
    pub fn run(mut self, events: &Receiver<HubEvent>) -> Error {
        loop {
            if let Err(stop) = Budget::of(&self.limits).check() {
                return self.end(stop, events);
            }
            // The next step is under way while this one is drawn. Playing waits for the quickest tab.
            let done = self.transport.player.worker.done;
            let is_watched = self.tabs.values().any(|tab| tab.keeps_up_with(done));
            let wait = is_watched.then(|| self.transport.player.play()).flatten();
            let due = Instant::now() + wait.map_or(HEARTBEAT, |wait| wait.min(HEARTBEAT));
            self.send_frames();
            let first = events.recv_timeout(due.saturating_duration_since(Instant::now()));
            first
                .into_iter()
                .chain(events.try_iter())
                .take(MOST_AT_ONCE)
                .for_each(|event| self.hear(event));
        }
    }

    fn hear(&mut self, event: HubEvent) {
        match event {
            HubEvent::Joined { tab, page, outbox } => self.welcome(tab, page, outbox),
            HubEvent::Left(id) => {
                self.errands.cancel_if(|errand| errand.tab == id);
                if let Some(mut tab) = self.tabs.remove(&id).filter(|tab| !tab.wants_a_fit) {
                    tab.pointer.let_go();
                    tab.pointer.release(&tab.pane.camera, &mut self.transport.player);
                    self.left_panes.truncate(MOST_LEFT_PANES);
                    self.left_panes.push_front((tab.page, tab.pane));
                }
            }
            HubEvent::Ordered { tab: id, order, file } => {
                let Some(tab) = self.tabs.get_mut(&id) else { return };
                let is_a_receipt = matches!(*order, PageOrder::Drawn);
                if matches!(*order, PageOrder::Cancel) {
                    self.errands.cancel_if(|errand| errand.tab == id);
                }
                let job = obey(*order, file, tab, &mut self.transport);
                let added = job.and_then(|job| {
                    job.map_or(Ok(()), |job| self.errands.add(id, job, &self.transport.player))
                });
                added.unwrap_or_else(|error| tab.complain(&error));
                if !is_a_receipt {
                    self.touch();
                }
            }
            HubEvent::Replied(reply) => self.hear_the_worker(reply),
            HubEvent::Progressed(id, words) => {
                if let Some(errand) = self.errands.find(id) {
                    errand.progress = Some(words);
                    self.touch();
                }
            }
            HubEvent::Finished(id, result) => {
                let Some(tab) = self.errands.finish(id).and_then(|tab| self.tabs.get_mut(&tab))
                else {
                    return;
                };
                match *result {
                    Ok(result) => deliver(result, tab, &mut self.transport.player),
                    Err(error) => tab.complain(&error),
                }
                self.touch();
            }
        }
    }

    /// A frame whose picture is the same costs little.
    fn touch(&mut self) {
        self.tabs.values_mut().for_each(|tab| tab.has_changed = true);
    }

    /// It looks where it did before, or else where the last tab does.
    fn welcome(&mut self, id: TabId, page: PageId, outbox: Sender<Message>) {
        let open = self
            .tabs
            .values()
            .rev()
            .filter(|tab| !tab.wants_a_fit)
            .map(|tab| (tab.page, &tab.pane));
        let known = open.chain(self.left_panes.iter().map(|(page, pane)| (*page, pane)));
        let pane = known.min_by_key(|&(known, _)| known != page).map(|(_, pane)| pane.clone());
        let (wants_a_fit, unused) =
            (pane.is_none(), || Pane::new(Camera::new(Medium::Browser, BoardSize::default())));
        let tab = Tab::new(outbox, page, pane.unwrap_or_else(unused), wants_a_fit);
        tab.send(&PageMessage::Welcome { most_file_bytes: MOST_FILE_BYTES });
        tab.introduce(&self.transport.player.shown);
        self.tabs.insert(id, tab);
    }

    fn hear_the_worker(&mut self, reply: Reply) {
        self.touch();
        let Transport { player, jump, .. } = &mut self.transport;
        let Some(News { outcome, before, .. }) = player.hear(reply) else { return };
        let shown = &player.shown;
        let is_new = !Arc::ptr_eq(&before.document.name, &shown.document.name);
        let has_arrived = jump
            .take_if(|jump| jump.id <= player.worker.done)
            .is_some_and(|jump| jump.ends_with_a_fit);
        let has_new_grid = before.scene.pattern.topology != shown.scene.pattern.topology;
        let wants_a_fit = is_new || has_arrived || has_new_grid;
        if is_new {
            self.populations = PopulationLog::default();
        }
        self.populations.add(player.generation(), &shown.population);
        self.left_panes.retain(|_| !wants_a_fit);
        self.left_panes.iter_mut().for_each(|(_, pane)| _ = pane.keep_up(&before, shown));
        let started = self.errands.start_what_is_due(player);
        for tab in self.tabs.values_mut() {
            (tab.marked, tab.wants_a_fit) = (None, tab.wants_a_fit || wants_a_fit);
            if is_new {
                (tab.pane.followed, tab.objects) = (None, Vec::new());
                tab.introduce(shown);
            }
            if let Some(name) = tab.pane.keep_up(&before, shown) {
                tab.say(Tone::Note, format!("the {name} has gone"));
            }
            match (&outcome, &started) {
                (Outcome::Failed(error), _) | (_, Err(error)) => tab.complain(error),
                (Outcome::Stale, _) => {
                    let generation = brief(player.generation());
                    tab.say(
                        Tone::Note,
                        format!("stale at generation {generation}: a step changes nothing"),
                    );
                }
                (Outcome::LeftEdits, _) => {
                    tab.say(Tone::Warning, "your edits were not saved; Undo brings them back")
                }
                (Outcome::Said(words), _) => tab.say(Tone::Note, words),
                (Outcome::Done | Outcome::Found(_), _) => {}
            }
        }
    }

    fn send_frames(&mut self) {
        let Transport { player, notch, .. } = &self.transport;
        let is_plot_due = !player.is_playing || self.last_plot.elapsed() >= PLOT_TIME;
        for (&id, tab) in self.tabs.iter_mut().filter(|(_, tab)| tab.wants_a_frame()) {
            if mem::take(&mut tab.wants_a_fit) {
                tab.pane.fit(&player.shown);
            }
            let mut plot = None;
            if is_plot_due && tab.plotted.replace(player.worker.done) != Some(player.worker.done) {
                (plot, self.last_plot) = (self.populations.plot(), Instant::now());
            }
            let errand = self.errands.latest_of(id).map(|errand| WorkUnderWay {
                label: errand.label.to_owned(),
                progress: errand.progress.clone(),
                percent: None,
            });
            tab.send_a_frame(
                player,
                HubStatus { notch: *notch, work: work_of(&self.transport).or(errand), plot },
            );
        }
    }

    /// Keeps the edits that are not saved, and tells the tabs.
    fn end(mut self, stop: Stop, events: &Receiver<HubEvent>) -> Error {
        let player = &mut self.transport.player;
        player.pause();
        while player.worker.done < player.worker.last_change {
            if let Ok(HubEvent::Replied(reply)) = events.recv() {
                player.hear(reply);
            }
        }
        let mut error =
            Error::stop(stop, if stop == Stop::Cancelled { "" } else { "the viewer has ended" });
        for pattern in player.shown.document.revision.unsaved() {
            let edits = format!("the unsaved edits of generation {}", brief(pattern.generation()));
            error.notes.push(match keep_in_a_spare(pattern, Path::new("unsaved-edits"), self.max_memory) {
                Some(file) => format!("{edits} are in {}", std::path::absolute(&file).unwrap_or(file).display()),
                None => format!("{edits} are lost: no file could be written here, nor in the folder for temporary files"),
            });
        }
        for tab in self.tabs.values() {
            tab.send(&PageMessage::Ended { text: error.notes.iter().join("\n") });
            tab.post(Message::Close(None));
        }
        let due = Instant::now() + LAST_WORDS_TIME;
        while !self.tabs.is_empty()
            && let Some(left) = due.checked_duration_since(Instant::now())
        {
            if let Ok(HubEvent::Left(id)) = events.recv_timeout(left) {
                self.tabs.remove(&id);
            }
        }
        error
    }
}

/// The steps of playing count only if they are slow.
fn work_of(Transport { player, jump, .. }: &Transport) -> Option<WorkUnderWay> {
    if !player.worker.is_busy() || (player.is_playing && player.passing.is_none()) {
        return None;
    }
    let progress = player.passing.as_ref().map(|now| format!("generation {}", brief(now)));
    let Some(to) = jump.as_ref().map(|jump| &jump.to) else {
        return Some(WorkUnderWay { label: "Working".to_owned(), progress, percent: None });
    };
    let from = &Some(player.generation()).filter(|&from| from < to).cloned().unwrap_or_default();
    let percent =
        player.passing.as_ref().map(|now| share(&(now.max(from) - from), &(to - from), 100));
    Some(WorkUnderWay { label: format!("Going to generation {}", brief(to)), progress, percent })
}

fn deliver(result: JobResult, tab: &mut Tab, player: &mut Player) {
    match result {
        JobResult::Read { pattern, name, purpose, remarks } => {
            for remark in remarks {
                tab.say(
                    if matches!(remark, Remark::Warning(_)) { Tone::Warning } else { Tone::Note },
                    remark,
                );
            }
            tab.pointer.let_go();
            if purpose == Intent::Open {
                player.interrupt_with(Request::Open { pattern: pattern.into(), name });
                return;
            }
            tab.pointer.held =
                Clip::of(&pattern).map(|clip| HeldClip::new(clip, purpose == Intent::Stamp));
            tab.picture = None;
            let rule = player.shown.scene.pattern.rule;
            if tab.pointer.held.is_none() {
                tab.say(Tone::Note, format!("{name} has no live cell"));
            } else if pattern.rule != rule {
                tab.say(
                    Tone::Warning,
                    format!("{name} is for {}, and the rule here stays {rule}", pattern.rule),
                );
            }
        }
        JobResult::Written { message, bytes, warnings, saved } => {
            tab.post(packed(&message, |packet| packet.extend_from_slice(&bytes)));
            warnings.iter().for_each(|warning| tab.say(Tone::Warning, warning));
            saved.inspect(|revision| revision.mark_as_saved());
        }
        JobResult::Message(message) => tab.send(&message),
        JobResult::Core(Sight { bounds, words }) => {
            bounds.inspect(|bounds| tab.pane.show(bounds));
            tab.say(Tone::Note, words);
        }
        JobResult::Hit(None, _) => tab.marked = None,
        JobResult::Hit(Some(object), generation) => {
            tab.point_out(&object, &generation, &player.shown);
            tab.say(Tone::Note, describe(&object));
        }
        JobResult::Objects { message, objects, generation } => {
            tab.send(&message);
            (tab.objects, tab.listed_at) = (objects, generation);
        }
    }
}
