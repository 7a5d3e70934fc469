//! The automatic choice at work: runs an engine, changes it as the policy says, and jumps over cycles.
//!
//! In a trial, one engine runs on a copy while another rests. If it loses, the other goes on from where it
//! was, since its memory is of little use from another generation. Until that has caught up, the loser
//! stays, for the pattern is always that of whichever engine is ahead.

use std::time::{Duration, Instant};

use super::{
    challenge::{Challenger, Challenges},
    decision::{Decision, Reason},
    policy::{CreditAccount, HashLifeTurn, Trial},
    setup::Method,
    speedometer::{Interval, roughly},
    tape::is_mostly_tape,
    timed_engine::{Stretch, TimedEngine},
};
use crate::{
    base::{Budget, LEAST_GRACE, Stop, Topology, UBig},
    cycle::Cycle,
    engine::{Engine, Setup},
    quadtree::CellSet,
};

/// So many tiles are unpacked in about a millisecond.
const FEW_SQUARES: usize = 1000;

/// What `replay` needs for a square of tape, with ample room to learn.
const BYTES_PER_SQUARE_OF_TAPE: u64 = 2000;

/// `replay` is slow to say where its cells are, so it is not tried for a caller that looks more often than this.
const FEWEST_FOR_REPLAY: u8 = 64;

/// The rest are dropped, so that they do not pile up where nobody takes them.
const MOST_DECISIONS: usize = 1000;

pub(crate) struct Auto {
    setup: Setup,
    working: TimedEngine,
    /// The other engine during a trial; after one, the loser while it is ahead.
    resting: Option<TimedEngine>,
    trial: Option<Trial>,
    account: CreditAccount,
    turn: HashLifeTurn,
    challenges: Challenges,
    cycle: Option<Cycle>,
    first_generation: UBig,
    /// The generations up to the last end that was reached. A caller that has come back for more is
    /// expected to want as many again.
    served: UBig,
    is_asked_often: bool,
    /// Where an engine last had to hand over, so that two cannot pass a pattern to and fro.
    handed_over_at: Option<UBig>,
    decisions: Vec<Decision>,
}

impl Auto {
    pub fn load(
        setup: Setup,
        cells: &CellSet,
        generation: &UBig,
        is_a_gun: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let hashlife =
            || TimedEngine::load(setup, Method::HashLife, cells, generation, budget).ok();
        let (working, reason) = match is_a_gun.then(hashlife).flatten() {
            Some(hashlife) => (hashlife, Reason::Gun),
            None => Self::first_engine(setup, cells, generation, budget)?,
        };
        let mut account = CreditAccount::default();
        if working.method == Method::Tiles {
            account.observe_start(cells, &working.engine.population());
        }
        Ok(Self {
            setup,
            working,
            resting: None,
            trial: None,
            account,
            turn: HashLifeTurn::default(),
            challenges: Challenges::default(),
            cycle: None,
            first_generation: generation.clone(),
            served: UBig::ZERO,
            is_asked_often: false,
            handed_over_at: None,
            decisions: vec![Decision { generation: generation.clone(), reason }],
        })
    }

    fn first_engine(
        setup: Setup,
        cells: &CellSet,
        generation: &UBig,
        budget: &Budget,
    ) -> Result<(TimedEngine, Reason), Stop> {
        let (nodes, squares) = (cells.tree().node_count(), cells.occupied_squares());
        let load = |method| TimedEngine::load(setup, method, cells, generation, budget);
        let is_plane = setup.topology == Topology::Plane;
        if setup.has_a_choice() {
            if squares <= (budget.memory / BYTES_PER_SQUARE_OF_TAPE).into()
                && is_mostly_tape(cells, &squares)
                && let Ok(replay) = load(Method::Replay)
            {
                return Ok((replay, Reason::Tape));
            } else if squares > (nodes + FEW_SQUARES).into() {
                match load(Method::HashLife) {
                    Err(Stop::OutOfRange | Stop::OutOfMemory) if !is_plane => {}
                    hashlife => return Ok((hashlife?, Reason::Compressed { nodes, squares })),
                }
            }
        }
        match load(Method::Tiles) {
            Ok(tiles) => {
                Ok((tiles, if is_plane { Reason::CheapStart } else { Reason::FiniteGrid }))
            }
            Err(stop @ (Stop::OutOfMemory | Stop::OutOfRange)) if is_plane => {
                let reason =
                    Reason::Stopped { engine: Method::Tiles, next: Method::HashLife, stop };
                Ok((load(Method::HashLife)?, reason))
            }
            Err(stop) => Err(stop),
        }
    }

    fn leader(&self) -> &TimedEngine {
        let ahead = self.resting.as_ref().filter(|at| at.generation > self.working.generation);
        ahead.unwrap_or(&self.working)
    }

    pub fn generation(&self) -> &UBig {
        &self.leader().generation
    }

    /// The engine that holds the present generation.
    pub fn engine(&self) -> &dyn Engine {
        self.leader().engine.as_ref()
    }

    pub fn take_decisions(&mut self) -> Vec<Decision> {
        std::mem::take(&mut self.decisions)
    }

    pub fn is_stale(&mut self, budget: &Budget) -> Result<bool, Stop> {
        let ahead = self.resting.as_mut().filter(|at| at.generation > self.working.generation);
        ahead.unwrap_or(&mut self.working).engine.is_stale(budget)
    }

    /// `end` is ahead of the present generation.
    pub fn reach(&mut self, end: &UBig, budget: &Budget) -> Result<(), Stop> {
        self.is_asked_often = *end < self.generation() + FEWEST_FOR_REPLAY;
        loop {
            let outcome = self.work_towards(end, budget);
            if self.trial.is_none() {
                self.resting.take_if(|loser| loser.generation <= self.working.generation);
            }
            if self.generation() == end {
                self.served = end - &self.first_generation;
                return Ok(());
            }
            outcome?;
            budget.check()?;
        }
    }

    fn work_towards(&mut self, end: &UBig, budget: &Budget) -> Result<(), Stop> {
        self.cycle.take_if(|cycle| cycle.is_over(&self.working.generation));
        if let Some(jump) =
            self.cycle.as_ref().and_then(|at| at.jump(&self.working.generation, end))
        {
            return self.working.jump(jump, budget);
        }

        let was_at_rest = self.working.engine.is_at_rest();
        let (seeks_a_cycle, share) = (self.cycle.is_none(), self.budget_for_a_stretch(budget));
        let Stretch { outcome, interval, cycle } =
            self.working.run_a_stretch(end, seeks_a_cycle, &share);
        self.account.spent += interval.unwrap_or_default().time;
        if let Some(cycle) = cycle {
            self.decide(Reason::Repeats(cycle.clone()));
            (self.cycle, self.trial) = (Some(cycle), None);
        } else if let Err(stop @ (Stop::OutOfMemory | Stop::OutOfRange)) = outcome {
            return self.hand_over(stop, budget);
        } else if self.working.engine.is_at_rest() {
            if !was_at_rest {
                self.decide(Reason::AtRest);
            }
            self.trial = None;
        } else if let Some(trial) = &self.trial {
            if let Some(is_won) = trial.is_won(&self.working.progress) {
                self.end_trial(is_won);
            }
        } else if let Some(interval) =
            interval.filter(|_| self.resting.is_none() && self.setup.has_a_choice())
        {
            let outlook =
                self.working.progress.time_for(&(end - &self.working.generation + &self.served));
            if !self.is_asked_often || self.working.method == Method::Replay {
                self.consider_a_challenge(outlook, budget);
            }
            match self.working.method {
                _ if self.trial.is_some() => {}
                Method::HashLife => self.consider_a_trial(interval, outlook, budget),
                Method::Tiles => self.consider_hashlife(interval, outlook, budget),
                Method::Replay => {}
            }
        }
        Ok(())
    }

    /// The two engines share the memory, and a trial stops when its time is up.
    fn budget_for_a_stretch<'a>(&self, budget: &Budget<'a>) -> Budget<'a> {
        let mut budget = budget.less(self.resting.as_ref().map_or(0, TimedEngine::bytes));
        let time_left = |trial: &Trial| trial.budget.saturating_sub(self.working.progress.time);
        let end_of_trial = self.trial.as_ref().map(|trial| Instant::now() + time_left(trial));
        budget.pause = budget.pause.into_iter().chain(end_of_trial).min();
        budget
    }

    fn consider_hashlife(&mut self, interval: Interval, outlook: Duration, budget: &Budget) {
        let tiles_rate = self.working.progress.rate;
        self.account.observe(roughly(&self.working.engine.population()));
        let (ships, squares) = (self.working.engine.ships_in_flight(), self.working.squares());
        self.account.observe_ships(ships, squares, interval.generations);
        let Some(credit) = self.account.credit(outlook, squares) else { return };
        let began = Instant::now();
        if let Some(hashlife) = self.working.copied_to(Method::HashLife, budget) {
            self.decide(Reason::FarToGo { tiles_rate, outlook });
            (self.working, self.turn) =
                (hashlife, HashLifeTurn::new(credit, outlook, tiles_rate, began.elapsed()));
        } else {
            self.account.write_off(credit, outlook);
        }
    }

    fn consider_a_trial(&mut self, interval: Interval, outlook: Duration, budget: &Budget) {
        let progress = &self.working.progress;
        if let Some(trial) =
            self.turn.trial_after(interval, progress, outlook, || self.working.extent())
        {
            self.begin_trial(Challenger { method: Method::Tiles, trial }, budget);
        }
    }

    fn consider_a_challenge(&mut self, outlook: Duration, budget: &Budget) {
        let TimedEngine { method, progress, .. } = &self.working;
        let extent = || self.working.extent();
        if let Some(challenger) =
            self.challenges.next(*method, progress, self.account.spent, outlook, extent)
        {
            self.begin_trial(challenger, budget);
        }
    }

    fn begin_trial(&mut self, Challenger { method, trial }: Challenger, budget: &Budget) {
        if let Some(copy) = self.working.copied_to(method, budget) {
            self.trial = Some(trial);
            self.resting = Some(std::mem::replace(&mut self.working, copy));
        }
    }

    fn end_trial(&mut self, is_won: bool) {
        let (Some(trial), Some(resting)) = (self.trial.take(), &self.resting) else { return };
        let (tried, rate) = (self.working.method, self.working.progress.rate);
        let (other, other_rate) = (resting.method, trial.rate_to_beat);
        self.decide(Reason::Trial { is_won, tried, rate, other, other_rate });
        if is_won && other == Method::HashLife {
            self.account.write_off(self.turn.deficit, self.turn.outlook);
        }
        if is_won && trial.is_challenge {
            self.turn = HashLifeTurn::default();
        } else if let Some(resting) = self.resting.as_mut().filter(|_| !is_won) {
            if !trial.is_challenge {
                self.turn.tiles_rate = Some(rate);
            }
            std::mem::swap(resting, &mut self.working);
        }
    }

    /// Goes on some other way after the working engine has met a limit, if there is one.
    fn hand_over(&mut self, stop: Stop, budget: &Budget) -> Result<(), Stop> {
        let engine = self.working.method;
        if self.trial.is_some() {
            self.end_trial(false);
            return Ok(());
        }
        // On a finite grid only memory can be the end.
        let last = if self.setup.topology.size().is_none() { stop } else { Stop::OutOfMemory };
        self.working = match self.resting.take() {
            Some(ahead) => ahead,
            None if !self.setup.has_a_choice() => return Err(stop),
            None if self.handed_over_at.as_ref() == Some(&self.working.generation) => {
                return Err(last);
            }
            None if engine == Method::Tiles && stop == Stop::OutOfMemory => {
                // Unless the pattern is regular, HashLife could only creep on a little. If it is,
                // the room that was kept for saving is enough for the change.
                let (small, held) = (budget.memory / 8, self.working.engine.usage());
                let room = held.engine + held.snapshot.saturating_sub(LEAST_GRACE) + small;
                let hashlife = self.working.copied_to(Method::HashLife, &budget.with_memory(room));
                hashlife.filter(|hashlife| hashlife.bytes() <= small).ok_or(stop)?
            }
            None => {
                let mut copies =
                    engine.successors().iter().map(|&next| self.working.copied_to(next, budget));
                copies
                    .find_map(|copy| copy)
                    .ok_or_else(|| budget.without_pause().check().err().unwrap_or(last))?
            }
        };
        self.handed_over_at = Some(self.working.generation.clone());
        if engine == Method::HashLife {
            self.account.write_off(self.account.spent / 4, self.turn.outlook);
        }
        self.turn = HashLifeTurn::default();
        self.decide(Reason::Stopped { engine, next: self.working.method, stop });
        Ok(())
    }

    fn decide(&mut self, reason: Reason) {
        if self.decisions.len() < MOST_DECISIONS {
            self.decisions.push(Decision { generation: self.working.generation.clone(), reason });
        }
    }
}
