//! A circuit for each rule that has a name, with about a third of the gates that any rule takes.
//!
//! They were found by a random search that rewires one gate at a time, so their wires have no meaning
//! to name. The tests try every input.

use super::{
    circuit::{Circuit, CircuitJob, Polynomial, Sum, Total, gate},
    cpu::Cpu,
    vector::{EightLanes, Job, Vector},
};
use crate::base::Rule;

#[derive(Clone, Copy)]
pub(super) enum AnyCircuit {
    Life,
    HighLife,
    DayAndNight,
    Seeds,
    Other(Polynomial),
}

/// Bit n of a set stands for n neighbours.
pub(super) const NAMED: [(Rule, AnyCircuit); 4] = [
    (Rule::LIFE, AnyCircuit::Life),
    (Rule::totalistic(0b0_0100_1000, 0b0_0000_1100), AnyCircuit::HighLife),
    (Rule::totalistic(0b1_1100_1000, 0b1_1101_1000), AnyCircuit::DayAndNight),
    (Rule::totalistic(0b0_0000_0100, 0), AnyCircuit::Seeds),
];

impl AnyCircuit {
    /// The rule is totalistic.
    pub fn new(rule: &Rule) -> Self {
        let named = NAMED.iter().find(|(named, _)| named == rule);
        named.map_or_else(|| Self::Other(Polynomial::new(rule)), |&(_, circuit)| circuit)
    }

    #[inline(always)]
    pub fn apply(&self, cpu: Cpu, job: impl CircuitJob) {
        match self {
            Self::Life => cpu.run(With(job, &Life)),
            Self::HighLife => cpu.run(With(job, &HighLife)),
            Self::DayAndNight => cpu.run(With(job, &DayAndNight)),
            Self::Seeds => cpu.run(With(job, &Seeds)),
            Self::Other(polynomial) => cpu.run(With(job, polynomial)),
        }
    }
}

struct With<'a, J, C>(J, &'a C);

impl<J: CircuitJob, C: Circuit> Job for With<'_, J, C> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, W: EightLanes<Token = V::Token>>(self, token: V::Token) {
        self.0.run::<V, W>(token, self.1);
    }
}

pub(super) struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, [a, b, c]: [Sum<V>; 3]) -> V {
        if V::HAS_TERNARY_LOGIC {
            let Total { ones, carry, twos, fours } = Total::of([a, b, c]);
            let first = gate!(carry, twos, fours => (carry ^ twos) | (carry & fours));
            let second = gate!(ones, alive, first => (ones | alive) & !first);
            return gate!(ones, fours, second => (ones ^ second) & !(ones & fours));
        }
        let odd = a.low ^ b.low;
        let p = a.high ^ (a.low & !odd);
        let (q, r) = (p ^ b.high, p | (a.high ^ b.high));

        let ones = c.low ^ odd;
        let s = c.low | ones;
        let t = s ^ q;
        ((s & t) ^ r) & ((ones | alive) & !(c.high ^ t))
    }
}

struct HighLife;

impl Circuit for HighLife {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, [a, b, c]: [Sum<V>; 3]) -> V {
        let odd = a.low ^ b.low;
        let p = b.high ^ (b.low | odd);
        let (q, r) = (a.high ^ p, p | (a.high ^ b.high));

        let s = c.high ^ (alive | (c.low ^ odd));
        let t = c.low & !odd;
        (s ^ (t ^ q)) & !(r ^ (s | (c.high ^ t)))
    }
}

struct DayAndNight;

impl Circuit for DayAndNight {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, [a, b, c]: [Sum<V>; 3]) -> V {
        let (odd, one_high) = (a.low ^ b.low, a.high ^ b.high);
        let p = one_high ^ (a.low & b.low);
        let q = one_high | (a.high ^ p);

        let (s, t) = (alive ^ (c.low ^ odd), c.low | odd);
        let u = q & !s;
        p ^ (u ^ ((s ^ (u & !(p ^ t))) & !(c.high ^ t)))
    }
}

struct Seeds;

impl Circuit for Seeds {
    #[inline(always)]
    fn next<V: Vector>(&self, alive: V, sums: [Sum<V>; 3]) -> V {
        let Total { ones, carry, twos, fours } = Total::of(sums);
        (carry ^ twos) & !gate!(alive, ones, fours => alive | ones | fours)
    }
}
