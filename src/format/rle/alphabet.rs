//! Which letters are live cells and which are dead.

use crate::{
    format::common::{Cause, Fault, States, expected},
    strings::excerpt,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// Every spelling seen in two-state files, in any letter case.
    Lenient,
    /// For a file that may have more states, in which `B` is state 2.
    Strict,
    /// LifeHistory, whose odd states are live.
    History { boundary_is_dead: bool },
}

impl Alphabet {
    pub fn new(states: States, data: &str) -> Self {
        match states {
            States::Two => Self::for_two_states(data),
            States::Unknown => Self::Strict,
            States::History { boundary_is_dead } => Self::History { boundary_is_dead },
        }
    }

    fn for_two_states(data: &str) -> Self {
        // `A` is how many-state files write state 1, so beside it `B` is not a capital `b`.
        let runs = data.split('!').next().unwrap_or(data);
        let has_state_one = |line: &str| line.contains('A') && !line.contains('#');
        if runs.contains('A') && runs.lines().any(has_state_one) {
            Self::Strict
        } else {
            Self::Lenient
        }
    }

    pub fn live(self) -> &'static [u8] {
        match self {
            Self::Lenient => b"oOaxXyY",
            Self::Strict => b"oA",
            Self::History { .. } => b"oACE",
        }
    }

    pub fn dead(self) -> &'static [u8] {
        match self {
            Self::Lenient => b"bB.",
            Self::Strict => b"b.",
            Self::History { boundary_is_dead: false } => b"b.BD",
            Self::History { boundary_is_dead: true } => b"b.BDF",
        }
    }

    /// What is wrong with a character that is neither live nor dead.
    pub fn fault(self, found: &str) -> Fault<'_> {
        match (self, found.as_bytes()) {
            (Self::History { .. }, b"F") => Cause::BoundaryState.at(found),
            (Self::Strict | Self::History { .. }, [b'B'..=b'X' | b'p'..=b'y']) => {
                Cause::ManyStates(excerpt(found)).at(found)
            }
            _ => expected("a count, `b`, `o`, `$` or `!`", found),
        }
    }
}

pub(crate) fn is_surely_runs(line: &str) -> bool {
    let Some(end) = memchr::memchr2(b'$', b'!', line.as_bytes()) else { return false };
    // `Yay!` and `Bob!` are more likely titles.
    let is_a_word = matches!(&line.as_bytes()[..=end], [b'A'..=b'Z', b'a'..=b'z', .., b'!']);
    is_data(line) && !line.starts_with('!') && !is_a_word
}

/// Whether a line could be runs, as far as its first `!`.
pub(crate) fn is_data(line: &str) -> bool {
    line.bytes()
        .take_while(|&byte| byte != b'!')
        .all(|byte| byte.is_ascii_digit() || b"boxya.$ \t".contains(&byte.to_ascii_lowercase()))
}
