//! The arithmetic of periods.

use std::ops::{Div, Mul};

use dashu_int::ops::Gcd;
use itertools::Itertools;

use crate::base::UBig;

pub(super) fn lcm<N>(a: N, b: N) -> N
where
    N: Clone + Gcd<Output = N> + Div<Output = N> + Mul<Output = N>,
{
    a.clone() / a.gcd(b.clone()) * b
}

/// The least common multiple, unless that is more than the `most`.
pub(super) fn lcm_up_to(most: u64, periods: impl IntoIterator<Item = u64>) -> Option<u64> {
    periods.into_iter().try_fold(1, |all, period| Some(lcm(all, period)).filter(|&all| all <= most))
}

/// The period, from a multiple of it. Each prime that may be divided out of `multiple` divides one of the `suspects`.
pub(super) fn shortest<E>(
    mut multiple: UBig,
    suspects: &[u64],
    mut is_period: impl FnMut(&UBig) -> Result<bool, E>,
) -> Result<UBig, E> {
    for prime in suspects.iter().copied().flat_map(primes_of).sorted_unstable().dedup() {
        while &multiple % prime == 0 && is_period(&(&multiple / prime))? {
            multiple /= prime;
        }
    }
    Ok(multiple)
}

/// From the least up.
pub(super) fn divisors(number: u64) -> impl DoubleEndedIterator<Item = u64> {
    let small = (1..=number.isqrt()).filter(move |&at| number.is_multiple_of(at));
    let large = small.clone().rev().filter(move |at| at * at < number);
    small.chain(large.map(move |at| number / at))
}

/// From the least up, each as often as it divides the number.
pub(super) fn primes_of(mut number: u64) -> Vec<u64> {
    let (mut primes, mut factor) = (Vec::new(), 2);
    while number > 1 {
        if factor > number / factor {
            factor = number;
        }
        if number.is_multiple_of(factor) {
            primes.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    primes
}
