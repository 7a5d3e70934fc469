//! The automatic choice: runs one engine, gives the other a trial now and then, and jumps over cycles.
//!
//! In a trial the challenger runs on a copy while the champion rests. If it loses, the champion goes
//! on from where it was, since HashLife's memory is of little use from another generation. Until the
//! champion has caught up, the loser stays, for the pattern is always that of whichever is ahead.

use std::time::Instant;

use dashu_int::UBig;

use super::{
    Setup,
    decision::{Decision, Reason},
    rival_of,
    runner::{Piece, Runner},
    trial::{Account, Trial, Verdict, is_affordable},
};
use crate::{
    cycle::Cycle,
    engine::{Engine, EngineKind},
    limits::{Limits, Stop},
    quadtree::CellSet,
};

/// So many tiles are unpacked in about a millisecond.
const FEW_SQUARES: usize = 1000;

pub(crate) struct Auto {
    setup: Setup,
    working: Runner,
    /// The champion during a trial; after one, the loser while it is ahead.
    resting: Option<Runner>,
    trial: Option<Trial>,
    account: Account,
    cycle: Option<Cycle>,
    first_generation: UBig,
    /// The generations up to the last end that was reached. A caller that has come back for more is
    /// expected to want as many again.
    served: UBig,
    /// Where an engine last had to hand over, so that two cannot pass a pattern to and fro.
    handed_over_at: Option<UBig>,
    decisions: Vec<Decision>,
}

impl Auto {
    pub fn load(
        setup: Setup,
        cells: &CellSet,
        generation: &UBig,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let (nodes, squares) = (cells.tree().node_count(), cells.occupied_squares());
        let load = |kind| Runner::load(setup, kind, cells, generation, limits);
        let (working, reason) = if !setup.can_run(EngineKind::HashLife) {
            (load(EngineKind::Tiles)?, Reason::FiniteGrid)
        } else if squares > (nodes + FEW_SQUARES).into() {
            (load(EngineKind::HashLife)?, Reason::Compressed { nodes, squares })
        } else {
            match load(EngineKind::Tiles) {
                Ok(tiles) => (tiles, Reason::CheapStart),
                Err(stop) => (
                    load(EngineKind::HashLife)?,
                    Reason::Stopped { engine: EngineKind::Tiles, stop },
                ),
            }
        };
        Ok(Self {
            setup,
            working,
            resting: None,
            trial: None,
            account: Account::default(),
            cycle: None,
            first_generation: generation.clone(),
            served: UBig::ZERO,
            handed_over_at: None,
            decisions: vec![Decision { generation: generation.clone(), reason }],
        })
    }

    fn leader(&self) -> &Runner {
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

    pub fn is_stale(&mut self, limits: &Limits) -> Result<bool, Stop> {
        let ahead = self.resting.as_mut().filter(|at| at.generation > self.working.generation);
        ahead.unwrap_or(&mut self.working).engine.is_stale(limits)
    }

    /// Goes back to a generation that had the present cells.
    pub fn backdate(&mut self, generation: &UBig) {
        if let Some(ahead) =
            self.resting.take().filter(|at| at.generation > self.working.generation)
        {
            self.working = ahead;
        }
        self.working.set_generation(generation.clone());
        (self.trial, self.cycle) = (None, None);
    }

    /// `end` is ahead of the present generation.
    pub fn advance_to(&mut self, end: &UBig, limits: &Limits) -> Stop {
        loop {
            let began = Instant::now();
            let outcome = self.work_towards(end, limits);
            self.account.spent += began.elapsed();
            if self.trial.is_none() {
                self.resting.take_if(|loser| loser.generation <= self.working.generation);
            }
            match outcome {
                _ if self.generation() == end => {
                    self.served = end - &self.first_generation;
                    return Stop::Reached;
                }
                Err(stop) => return stop,
                Ok(()) if limits.is_overdue() => return Stop::Deadline,
                Ok(()) => {}
            }
        }
    }

    fn work_towards(&mut self, end: &UBig, limits: &Limits) -> Result<(), Stop> {
        self.cycle.take_if(|cycle| cycle.is_over(&self.working.generation));
        if let Some(jump) =
            self.cycle.as_ref().and_then(|at| at.jump(&self.working.generation, end))
        {
            return self.working.jump(jump, limits);
        }

        let Piece { stop, ends_a_lap, cycle } =
            self.working.run_a_piece(end, self.cycle.is_none(), &self.limits_for_a_piece(limits));
        if let Some(cycle) = cycle {
            self.decide(Reason::Repeats(cycle.clone()));
            (self.cycle, self.trial) = (Some(cycle), None);
        } else if !matches!(stop, Stop::Reached | Stop::Deadline) {
            return self.hand_over(stop, limits);
        } else if let Some(trial) = &mut self.trial {
            if let Some(verdict) = trial.judge(self.working.kind(), &self.working.progress) {
                self.end_trial(verdict);
            }
        } else if ends_a_lap && self.resting.is_none() {
            self.consider_a_trial(end, limits);
        }
        Ok(())
    }

    /// The two engines share the memory, and a challenger stops when its time is up.
    fn limits_for_a_piece(&self, limits: &Limits) -> Limits {
        let held = self.resting.as_ref().map_or(0, |resting| resting.engine.bytes());
        let time_left = |trial: &Trial| trial.budget.saturating_sub(self.working.progress.time);
        let end_of_trial = self.trial.as_ref().map(|trial| Instant::now() + time_left(trial));
        Limits {
            memory: limits.memory.saturating_sub(held),
            deadline: limits.deadline.into_iter().chain(end_of_trial).min(),
        }
    }

    fn consider_a_trial(&mut self, end: &UBig, limits: &Limits) {
        let Runner { engine, generation, progress, .. } = &self.working;
        let challenger = rival_of(engine.kind());
        let outlook = progress.time_for(&(end - generation + &self.served));
        let budget = self.account.budget(challenger, outlook);
        let Some(budget) = budget.filter(|_| self.setup.can_run(challenger)) else { return };

        let began = Instant::now();
        let limits = Limits { memory: limits.memory.saturating_sub(engine.bytes()), ..*limits };
        let loaded = is_affordable(&engine.occupied_squares(), budget)
            .then(|| Runner::load(self.setup, challenger, &engine.snapshot(), generation, &limits));
        if let Some(Ok(runner)) = loaded {
            let budget = budget.saturating_sub(began.elapsed());
            self.trial = Some(Trial::new(budget, outlook, progress.rate));
            self.resting = Some(std::mem::replace(&mut self.working, runner));
        }
        self.account.wasted += began.elapsed();
        self.account.last_loss = budget;
    }

    fn end_trial(&mut self, verdict: Verdict) {
        let Some(Trial { rate_to_beat, .. }) = self.trial.take() else { return };
        let challenger = self.working.kind();
        let (rate, time) = (self.working.progress.rate, self.working.progress.time);
        match verdict {
            Verdict::Won => {
                self.decide(Reason::Won { challenger, rate, rate_to_beat });
                self.account = Account::default();
            }
            Verdict::Lost => {
                self.decide(Reason::Lost { challenger, rate, rate_to_beat, time });
                self.account.wasted += time;
                self.account.last_loss = self.account.last_loss.max(time);
                if let Some(champion) = &mut self.resting {
                    std::mem::swap(champion, &mut self.working);
                }
            }
        }
    }

    /// Goes on some other way after the working engine has met a limit, if there is one.
    fn hand_over(&mut self, stop: Stop, limits: &Limits) -> Result<(), Stop> {
        let engine = self.working.kind();
        if self.trial.is_some() {
            self.end_trial(Verdict::Lost);
            return Ok(());
        }
        if let Some(ahead) = self.resting.take() {
            self.working = ahead;
        } else {
            let (rival, generation) = (rival_of(engine), &self.working.generation);
            if !self.setup.can_run(rival) || self.handed_over_at.as_ref() == Some(generation) {
                return Err(stop);
            }
            // An engine that would start nearly full could only creep on a little.
            let memory = if stop == Stop::OutOfMemory { limits.memory / 8 } else { limits.memory };
            let (cells, limits) = (self.working.engine.snapshot(), Limits { memory, ..*limits });
            let runner = Runner::load(self.setup, rival, &cells, generation, &limits);
            self.working = runner.map_err(|_| stop.clone())?;
            self.handed_over_at = Some(self.working.generation.clone());
        }
        self.decide(Reason::Stopped { engine, stop });
        Ok(())
    }

    fn decide(&mut self, reason: Reason) {
        self.decisions.push(Decision { generation: self.working.generation.clone(), reason });
    }
}
