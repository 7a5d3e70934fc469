//! The automatic choice at work: runs an engine, changes it as the policy says, and jumps over cycles.
//!
//! In a trial, `tiles` runs on a copy while HashLife rests. If it loses, HashLife goes on from where it
//! was, since its memory is of little use from another generation. Until it has caught up, the loser
//! stays, for the pattern is always that of whichever engine is ahead.

use std::time::{Duration, Instant};

use super::{
    decision::{Decision, Reason},
    policy::{CreditAccount, HashLifeTurn, Trial},
    speedometer::{Interval, roughly},
    timed_engine::{Stretch, TimedEngine},
};
use crate::{
    base::{Budget, LEAST_GRACE, Stop, UBig},
    cycle::Cycle,
    engine::{Engine, EngineKind, Setup},
    quadtree::CellSet,
};

/// So many tiles are unpacked in about a millisecond.
const FEW_SQUARES: usize = 1000;

/// The rest are dropped, so that they do not pile up where nobody takes them.
const MOST_DECISIONS: usize = 1000;

pub(crate) struct Auto {
    setup: Setup,
    working: TimedEngine,
    /// HashLife during a trial; after one, the loser while it is ahead.
    resting: Option<TimedEngine>,
    trial: Option<Trial>,
    account: CreditAccount,
    turn: HashLifeTurn,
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
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (nodes, squares) = (cells.tree().node_count(), cells.occupied_squares());
        let load = |kind| TimedEngine::load(setup, kind, cells, generation, budget);
        let (working, reason) = if !setup.can_run(EngineKind::HashLife) {
            (load(EngineKind::Tiles)?, Reason::FiniteGrid)
        } else if squares > (nodes + FEW_SQUARES).into() {
            (load(EngineKind::HashLife)?, Reason::Compressed { nodes, squares })
        } else {
            match load(EngineKind::Tiles) {
                Ok(tiles) => (tiles, Reason::CheapStart),
                Err(stop @ (Stop::Deadline | Stop::Cancelled)) => return Err(stop),
                Err(stop) => (
                    load(EngineKind::HashLife)?,
                    Reason::Stopped { engine: EngineKind::Tiles, stop },
                ),
            }
        };
        let mut account = CreditAccount::default();
        if working.kind() == EngineKind::Tiles {
            account.observe(roughly(&working.engine.population()));
        }
        Ok(Self {
            setup,
            working,
            resting: None,
            trial: None,
            account,
            turn: HashLifeTurn::default(),
            cycle: None,
            first_generation: generation.clone(),
            served: UBig::ZERO,
            handed_over_at: None,
            decisions: vec![Decision { generation: generation.clone(), reason }],
        })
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
        } else if let Some(interval) = interval.filter(|_| self.resting.is_none()) {
            let outlook =
                self.working.progress.time_for(&(end - &self.working.generation + &self.served));
            match self.working.kind() {
                EngineKind::HashLife => self.consider_a_trial(interval, outlook, budget),
                _ if self.setup.can_run(EngineKind::HashLife) => {
                    self.consider_hashlife(outlook, budget)
                }
                _ => {}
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

    fn consider_hashlife(&mut self, outlook: Duration, budget: &Budget) {
        let tiles_rate = self.working.progress.rate;
        self.account.observe(roughly(&self.working.engine.population()));
        self.account.observe_ships(self.working.engine.ships_in_flight());
        let Some(credit) = self.account.credit(outlook, self.working.squares()) else { return };
        let began = Instant::now();
        if let Some(hashlife) = self.working.rival(budget) {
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
            && let Some(tiles) = self.working.rival(budget)
        {
            self.trial = Some(trial);
            self.resting = Some(std::mem::replace(&mut self.working, tiles));
        }
    }

    fn end_trial(&mut self, is_won: bool) {
        let Some(Trial { hashlife_rate, .. }) = self.trial.take() else { return };
        let tiles_rate = self.working.progress.rate;
        self.decide(Reason::Trial { is_won, tiles_rate, hashlife_rate });
        if is_won {
            self.account.write_off(self.turn.deficit, self.turn.outlook);
        } else if let Some(hashlife) = &mut self.resting {
            self.turn.tiles_rate = Some(tiles_rate);
            std::mem::swap(hashlife, &mut self.working);
        }
    }

    /// Goes on some other way after the working engine has met a limit, if there is one.
    fn hand_over(&mut self, stop: Stop, budget: &Budget) -> Result<(), Stop> {
        let engine = self.working.kind();
        if self.trial.is_some() {
            self.end_trial(false);
            return Ok(());
        }
        self.working = match self.resting.take() {
            Some(ahead) => ahead,
            None if !self.setup.can_run(EngineKind::HashLife) => return Err(stop),
            None if self.handed_over_at.as_ref() == Some(&self.working.generation) => {
                return Err(stop);
            }
            None if engine == EngineKind::Tiles && stop == Stop::OutOfMemory => {
                // Unless the pattern is regular, HashLife could only creep on a little. If it is,
                // the room that was kept for saving is enough for the change.
                let (small, held) = (budget.memory / 8, self.working.engine.usage());
                let room = held.engine + held.snapshot.saturating_sub(LEAST_GRACE) + small;
                let hashlife = self.working.rival(&budget.with_memory(room));
                hashlife.filter(|hashlife| hashlife.bytes() <= small).ok_or(stop)?
            }
            None => self.working.rival(budget).ok_or(stop)?,
        };
        self.handed_over_at = Some(self.working.generation.clone());
        if engine == EngineKind::HashLife {
            self.account.write_off(self.account.spent / 4, self.turn.outlook);
        }
        self.turn = HashLifeTurn::default();
        self.decide(Reason::Stopped { engine, stop });
        Ok(())
    }

    fn decide(&mut self, reason: Reason) {
        if self.decisions.len() < MOST_DECISIONS {
            self.decisions.push(Decision { generation: self.working.generation.clone(), reason });
        }
    }
}
