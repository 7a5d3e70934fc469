//! Chooses the cheapest circuit for a table, and steps rows with it.

use std::mem::MaybeUninit;

use super::{
    correction::Correction,
    expansion::{Expansion, FROM_ABOVE, HEXAGONAL, MOORE, VON_NEUMANN},
    isotropic::Isotropic,
    square::{SquareCircuit, step_rows},
};
use crate::{
    base::{LetterClass, Neighbourhood, Pattern3x3, Rule, RuleFamily, RuleTable},
    kernel::{
        batch::{self, BatchSteps, StackStep},
        circuit::{Circuit, CircuitJob},
        cpu::Cpu,
        rules::{AnyCircuit, NAMED},
        vector::{Job, Vector, eight, transpose},
        window::Window,
    },
};

/// About what each takes for a vector of cells.
const GATES_OF_A_NAMED_RULE: usize = 20;
const GATES_OF_A_POLYNOMIAL: usize = 60;
const GATES_OF_A_CORRECTION: usize = 20;
const GATES_OF_ANY_ISOTROPIC_RULE: usize = 130;

/// The centre and the row above it.
const ABOVE: Pattern3x3 = Pattern3x3(0b111_010_000);

pub(crate) struct TableCircuit {
    cpu: Cpu,
    form: CircuitForm,
}

enum CircuitForm {
    Corrected { base: AnyCircuit, corrections: Vec<Correction> },
    Isotropic(Isotropic),
    FromAbove(Expansion<FROM_ABOVE>),
    VonNeumann(Expansion<VON_NEUMANN>),
    Hexagonal(Expansion<HEXAGONAL>),
    Moore(Expansion<MOORE>),
}

impl TableCircuit {
    pub fn new(rule: &Rule, cpu: Cpu) -> Self {
        let (table, lanes) = (*rule.table(), cpu.lanes());
        let form = if table.reads_only(ABOVE) {
            CircuitForm::FromAbove(Expansion::new(table, lanes))
        } else if table.reads_only(Neighbourhood::VonNeumann.cells()) {
            CircuitForm::VonNeumann(Expansion::new(table, lanes))
        } else if table.reads_only(Neighbourhood::Hexagonal.cells()) {
            CircuitForm::Hexagonal(Expansion::new(table, lanes))
        } else if rule.family() == RuleFamily::Isotropic {
            corrected(table).unwrap_or_else(|| CircuitForm::Isotropic(Isotropic::new(table, lanes)))
        } else {
            CircuitForm::Moore(Expansion::new(table, lanes))
        };
        Self { cpu, form }
    }

    /// By one generation.
    pub fn step_window(&self, window: &mut Window) {
        self.cpu.run(WindowStep { circuit: self, window });
    }

    pub fn step_batch(&self, steps: BatchSteps) {
        self.cpu.run(TableBatch { circuit: self, steps });
    }
}

/// `None` if no totalistic rule is near enough.
fn corrected(table: RuleTable) -> Option<CircuitForm> {
    let by_majority = |alive| {
        let vote =
            |class: LetterClass| if table.next(class.example.with_centre(alive)) { 1 } else { -1 };
        (0..=8)
            .filter(|&count| LetterClass::with_count(count).map(vote).sum::<i32>() > 0)
            .map(|count| 1 << count)
            .sum()
    };
    let nearest = (Rule::totalistic(by_majority(false), by_majority(true)), GATES_OF_A_POLYNOMIAL);
    let bases = NAMED.into_iter().map(|(rule, _)| (rule, GATES_OF_A_NAMED_RULE)).chain([nearest]);
    let ways = bases.map(|(base, gates)| {
        let corrections = Correction::all_for(RuleTable(std::array::from_fn(|word| {
            table.0[word] ^ base.table().0[word]
        })));
        (gates + GATES_OF_A_CORRECTION * corrections.len(), base, corrections)
    });
    let (gates, base, corrections) = ways.min_by_key(|way| way.0)?;
    (gates < GATES_OF_ANY_ISOTROPIC_RULE)
        .then(|| CircuitForm::Corrected { base: AnyCircuit::new(&base), corrections })
}

// The circuits are large, so they are compiled once for each path, and not into each job. A job's type cannot name
// the path's vector, so the rows go there as plain words.
impl StackStep for TableCircuit {
    #[inline(always)]
    fn step<V: Vector>(&self, rows: &mut [V]) {
        match &self.form {
            CircuitForm::Corrected { base, corrections } => {
                let mut before = [const { MaybeUninit::<V>::uninit() }; 64];
                for (copy, &row) in before[..rows.len()].iter_mut().zip(&*rows) {
                    copy.write(row);
                }
                // SAFETY: the loop has written that many.
                let before = unsafe {
                    std::slice::from_raw_parts_mut(before.as_mut_ptr().cast::<V>(), rows.len())
                };
                base.apply(self.cpu, BaseStep(words_of(rows)));
                self.cpu.run(Correct {
                    corrections,
                    before: words_of(before),
                    rows: words_of(rows),
                });
            }
            CircuitForm::Isotropic(circuit) => self.cpu.run(SquareStep(circuit, words_of(rows))),
            CircuitForm::FromAbove(circuit) => self.cpu.run(SquareStep(circuit, words_of(rows))),
            CircuitForm::VonNeumann(circuit) => self.cpu.run(SquareStep(circuit, words_of(rows))),
            CircuitForm::Hexagonal(circuit) => self.cpu.run(SquareStep(circuit, words_of(rows))),
            CircuitForm::Moore(circuit) => self.cpu.run(SquareStep(circuit, words_of(rows))),
        }
    }
}

#[inline(always)]
fn words_of<V: Vector>(rows: &mut [V]) -> &mut [u64] {
    // SAFETY: a vector is its lanes and nothing else, and any bits are one.
    unsafe { std::slice::from_raw_parts_mut(rows.as_mut_ptr().cast(), rows.len() * V::LANES) }
}

/// Undoes [`words_of`].
#[inline(always)]
fn vectors_of<V: Vector>(_: V::Token, words: &mut [u64]) -> &mut [V] {
    // SAFETY: any bits are a vector, and the token shows that the CPU has its instructions.
    let (unaligned, rows, _) = unsafe { words.align_to_mut() };
    assert!(unaligned.is_empty());
    rows
}

struct BaseStep<'a>(&'a mut [u64]);

impl CircuitJob for BaseStep<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        batch::step(vectors_of::<V>(token, self.0), circuit);
    }
}

struct Correct<'a> {
    corrections: &'a [Correction],
    before: &'a mut [u64],
    rows: &'a mut [u64],
}

impl Job for Correct<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        let (before, rows) = (vectors_of::<V>(token, self.before), vectors_of(token, self.rows));
        for correction in self.corrections {
            correction.apply(before, rows);
        }
    }
}

struct SquareStep<'a, C>(&'a C, &'a mut [u64]);

impl<C: SquareCircuit> Job for SquareStep<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        step_rows(vectors_of::<V>(token, self.1), self.0);
    }
}

struct TableBatch<'a> {
    circuit: &'a TableCircuit,
    steps: BatchSteps<'a>,
}

impl Job for TableBatch<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        self.steps.run_with::<V>(token, self.circuit);
    }
}

/// Each lane takes a run of the window's rows.
struct WindowStep<'a> {
    circuit: &'a TableCircuit,
    window: &'a mut Window,
}

impl Job for WindowStep<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        let (Self { circuit, window: Window(rows) }, run) = (self, 64 / V::LANES);
        let mut stack = [V::splat(token, 0); 18];
        for y in (0..run).step_by(V::LANES) {
            let square =
                transpose(eight!(lane => V::load(token, &rows[lane % V::LANES * run + y..])));
            stack[1 + y..][..V::LANES].copy_from_slice(&square[..V::LANES]);
        }
        stack[0] = stack[run].behind_last_of(stack[run]);
        stack[run + 1] = stack[1].before_first_of(stack[1]);
        circuit.step(&mut stack[..run + 2]);
        for y in (0..run).step_by(V::LANES) {
            let square = transpose(eight!(row => stack[1 + y + row % V::LANES]));
            for lane in 0..V::LANES {
                square[lane].store(&mut rows[lane * run + y..]);
            }
        }
    }
}
