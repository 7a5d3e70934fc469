//! The step, set up for one rule and one CPU.

use std::{borrow::Cow, cell::RefCell, ops::Range, sync::Arc};

use super::{
    batch::BatchSteps,
    cpu::{Cpu, VectorPath},
    difference::DifferenceSteps,
    rules::AnyCircuit,
    single::SingleSteps,
    table::TableCircuit,
    window::Window,
};
use crate::base::{Background, Dynamics, Rule, RuleFamily};

/// The most windows that are stepped side by side, on any path.
pub(crate) const MOST_LANES: usize = 8;

#[derive(Clone)]
pub(crate) struct Kernel {
    circuit: RuleCircuit,
    pub cpu: Cpu,
    /// Where there is one, windows hold the cells that differ from it.
    background: Option<Background>,
}

#[derive(Clone)]
enum RuleCircuit {
    Totalistic(AnyCircuit),
    Table(Arc<TableCircuit>),
}

impl RuleCircuit {
    fn new(rule: &Rule, cpu: Cpu) -> Self {
        thread_local! {
            /// A search of soups asks for the same one again and again.
            static LAST: RefCell<Option<(Rule, Cpu, Arc<TableCircuit>)>> = const { RefCell::new(None) };
        }
        if rule.family() == RuleFamily::Totalistic {
            return Self::Totalistic(AnyCircuit::new(rule));
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(other, other_cpu, _)| (&*other, *other_cpu) != (rule, cpu));
            let made =
                last.get_or_insert_with(|| (*rule, cpu, Arc::new(TableCircuit::new(rule, cpu))));
            Self::Table(made.2.clone())
        })
    }
}

impl Kernel {
    pub fn new(&Dynamics { ref rule, background }: &Dynamics, cpu: Cpu) -> Self {
        Self { circuit: RuleCircuit::new(rule, cpu), cpu, background }
    }

    /// Whether what a step does depends on whether the generation is even.
    #[inline]
    pub fn alternates(&self) -> bool {
        self.background.is_some()
    }

    /// If it alternates: what it is where a step starts.
    pub fn background(&self) -> Option<Background> {
        self.background
    }

    /// Makes its steps start so many generations later.
    #[inline]
    pub fn go_on(&mut self, generations: u64) {
        self.background = self.background.map(|background| background.after(generations));
    }

    /// As it would be after [`Kernel::go_on`].
    #[inline]
    pub fn after(&self, generations: u64) -> Cow<'_, Self> {
        let mut kernel = Cow::Borrowed(self);
        if self.alternates() && generations % 2 == 1 {
            kernel.to_mut().go_on(generations);
        }
        kernel
    }

    /// Steps one window. Cells outside `grid` stay dead.
    #[inline(never)]
    pub fn step(&self, window: &mut Window, generations: u32, grid: Option<&Window>) {
        match grid.filter(|_| self.alternates()) {
            Some(grid) => (0..generations).for_each(|done| {
                self.after(done.into()).step(window, 1, None);
                window.mask(grid);
            }),
            None => self.with_live_cells(std::slice::from_mut(window), generations, |windows| {
                self.step_live_cells(&mut windows[0], generations, grid);
            }),
        }
    }

    #[inline]
    fn step_live_cells(&self, window: &mut Window, generations: u32, grid: Option<&Window>) {
        match &self.circuit {
            RuleCircuit::Totalistic(circuit) => {
                circuit.apply(self.cpu, SingleSteps { window, generations, grid })
            }
            RuleCircuit::Table(circuit) => (0..generations).for_each(|_| {
                circuit.step_window(window);
                grid.iter().for_each(|grid| window.mask(grid));
            }),
        }
    }

    /// Shows `step` the live cells, whatever the background.
    #[inline]
    fn with_live_cells(
        &self,
        windows: &mut [Window],
        generations: u32,
        step: impl FnOnce(&mut [Window]),
    ) {
        let invert_after = |generations: u32, windows: &mut [Window]| {
            if self
                .background
                .is_some_and(|first| first.after(generations.into()) == Background::Live)
            {
                windows.iter_mut().for_each(Window::invert);
            }
        };
        invert_after(0, windows);
        step(windows);
        invert_after(generations, windows);
    }

    /// Steps a window's `difference` from a `background` of period 2, given in both its phases, which is empty if
    /// the rule's own alternates. There is an envelope for each [`LEG`](super::LEG), which gets the cells that
    /// differ before its last generation, and their neighbours. Nothing is spoilt while those stay off the rim.
    #[inline(never)]
    pub fn step_difference(
        &self,
        difference: &mut Window,
        background: &[Window; 2],
        envelopes: &mut [Window],
        generations: u32,
    ) {
        let background = match self.background {
            None => background,
            Some(Background::Dead) => &[Window::EMPTY, Window::FULL],
            Some(Background::Live) => &[Window::FULL, Window::EMPTY],
        };
        let steps = DifferenceSteps { difference, background, envelopes, generations };
        match &self.circuit {
            RuleCircuit::Totalistic(circuit) => circuit.apply(self.cpu, steps),
            RuleCircuit::Table(circuit) => steps.run_by_rows(|window| circuit.step_window(window)),
        }
    }

    /// Steps up to a register's lanes of windows, as far as it takes to know the `wanted` rows. Those
    /// start and end at multiples of 8, and lie at least `generations` from the rim.
    #[inline(never)]
    pub fn step_many(&self, windows: &mut [Window], wanted: Range<usize>, generations: u32) {
        // Side by side, each lane costs the same whether it holds a window or not.
        let rows_in_a_batch = self.cpu.lanes() * (wanted.len() + generations as usize);
        if windows.len() * 72 < rows_in_a_batch {
            return windows.iter_mut().for_each(|window| self.step(window, generations, None));
        }
        self.with_live_cells(windows, generations, |windows| {
            let steps = BatchSteps { windows, wanted, generations };
            match &self.circuit {
                RuleCircuit::Totalistic(circuit) => circuit.apply(self.cpu, steps),
                RuleCircuit::Table(circuit) => circuit.step_batch(steps),
            }
        });
    }
}

/// Steps one 64×64 window with no engine around it; `None` if the CPU lacks the path.
///
/// Each generation spoils one more ring of cells at the rim.
pub fn step_window(
    rows: &[u64; 64],
    rule: Rule,
    generations: u32,
    path: VectorPath,
) -> Option<[u64; 64]> {
    let mut window = Window(*rows);
    Kernel::new(&Dynamics { rule, background: None }, Cpu::with(path)?).step(
        &mut window,
        generations,
        None,
    );
    Some(window.0)
}
