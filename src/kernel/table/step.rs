//! Chooses the cheapest circuit for a table, and steps rows with it.

use super::{
    correction::{Correction, step_with_flips},
    expansion::{Expansion, FROM_ABOVE, HEXAGONAL, MOORE, VON_NEUMANN},
    isotropic::Isotropic,
    square::{SquareCircuit, step_rows},
};
use crate::{
    base::{LetterClass, Neighbourhood, Pattern3x3, Rule, RuleFamily, RuleTable},
    kernel::{
        batch::{BatchSteps, StackSteps, inner},
        circuit::{Circuit, CircuitJob},
        cpu::Cpu,
        rules::{AnyCircuit, NAMED},
        vector::{Job, Vector, eight, transpose},
        window::Window,
    },
};

/// About what each takes for a vector of cells, with a store counted as a few gates.
const GATES_OF_A_NAMED_RULE: usize = 20;
const GATES_OF_A_POLYNOMIAL: usize = 60;
const GATES_OF_A_CORRECTION: usize = 20;
const GATES_OF_ANY_ISOTROPIC_RULE: usize = 170;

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
impl StackSteps for TableCircuit {
    #[inline(always)]
    fn steps<V: Vector>(&self, rows: &mut [V], generations: usize) {
        let (cpu, stack) = (self.cpu, RowStack { words: words_of(rows), generations });
        match &self.form {
            CircuitForm::Corrected { base, corrections } => {
                cpu.run(CorrectedSteps { base, corrections, cpu, stack })
            }
            CircuitForm::Isotropic(circuit) => cpu.run(SquareSteps(circuit, stack)),
            CircuitForm::FromAbove(circuit) => cpu.run(SquareSteps(circuit, stack)),
            CircuitForm::VonNeumann(circuit) => cpu.run(SquareSteps(circuit, stack)),
            CircuitForm::Hexagonal(circuit) => cpu.run(SquareSteps(circuit, stack)),
            CircuitForm::Moore(circuit) => cpu.run(SquareSteps(circuit, stack)),
        }
    }
}

/// What [`StackSteps::steps`] is given.
struct RowStack<'a> {
    words: &'a mut [u64],
    generations: usize,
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

struct CorrectedSteps<'a> {
    base: &'a AnyCircuit,
    corrections: &'a [Correction],
    cpu: Cpu,
    stack: RowStack<'a>,
}

impl Job for CorrectedSteps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        let (mut rows, mut flips) =
            (vectors_of::<V>(token, self.stack.words), [V::splat(token, 0); 62]);
        let (last, others) = match (self.base, self.corrections) {
            (AnyCircuit::Life, [others @ .., last]) => (Some(last), others),
            (_, all) => (None, all),
        };
        for _ in 0..self.stack.generations {
            for (at, correction) in others.iter().enumerate() {
                correction.add_flips(rows, &mut flips, at == 0);
            }
            match last {
                Some(last) => last.step_by_life(rows, &flips),
                None => self.base.apply(
                    self.cpu,
                    BaseStep { rows: words_of(rows), flips: words_of(&mut flips) },
                ),
            }
            rows = inner(rows);
        }
    }
}

struct BaseStep<'a> {
    rows: &'a mut [u64],
    flips: &'a mut [u64],
}

impl CircuitJob for BaseStep<'_> {
    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token, circuit: &impl Circuit) {
        let (rows, flips) = (vectors_of::<V>(token, self.rows), vectors_of(token, self.flips));
        step_with_flips(
            rows,
            flips,
            circuit,
            #[inline(always)]
            |_| V::splat(token, 0),
        );
    }
}

struct SquareSteps<'a, C>(&'a C, RowStack<'a>);

impl<C: SquareCircuit> Job for SquareSteps<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: Vector<Token = V::Token>>(self, token: V::Token) {
        let mut rows = vectors_of::<V>(token, self.1.words);
        for _ in 0..self.1.generations {
            step_rows(rows, self.0);
            rows = inner(rows);
        }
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
        circuit.steps(&mut stack[..run + 2], 1);
        for y in (0..run).step_by(V::LANES) {
            let square = transpose(eight!(row => stack[1 + y + row % V::LANES]));
            for lane in 0..V::LANES {
                square[lane].store(&mut rows[lane * run + y..]);
            }
        }
    }
}
