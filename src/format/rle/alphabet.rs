//! Which letters are live cells and which are dead, and a table that reads two bytes of runs at a time,
//! where counts have one digit, as in a soup.

use crate::{
    format::common::{Cause, Fault, MarkedStates, States, expected},
    strings::excerpt,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// Every spelling seen in two-state files, in any letter case.
    Lenient,
    /// For a file that may have more states, in which `B` is state 2.
    Strict,
    /// State 1 is `A`, and state 25 is `pA`.
    Marked(MarkedStates),
}

impl Alphabet {
    pub fn new(states: States, data: &str) -> Self {
        match states {
            States::Two => Self::for_two_states(data),
            States::Unknown => Self::Strict,
            States::Marked(states) => Self::Marked(states),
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
            Self::Marked(MarkedStates { last: ..=6, .. }) => b"oACE",
            Self::Marked(_) => b"oACEGIKMOQSUW",
        }
    }

    pub fn dead(self) -> &'static [u8] {
        match self {
            Self::Lenient => b"bB.",
            Self::Strict => b"b.",
            Self::Marked(MarkedStates { last, boundary_is_dead }) => {
                let all: &[u8] = if last <= 6 { b"Fb.BD" } else { b"Fb.BDHJLNPRTVX" };
                &all[usize::from(!boundary_is_dead)..]
            }
        }
    }

    /// Whether the text starts with a state of two letters, which is live as its second one is.
    pub fn has_a_prefix(self, text: &str) -> bool {
        matches!(self, Self::Marked(MarkedStates { last: 25.., .. })) && text.starts_with("pA")
    }

    /// What is wrong with a character that is neither live nor dead.
    pub fn fault(self, found: &str) -> Fault<'_> {
        match (self, found.as_bytes()) {
            (Self::Marked(_), b"F") => Cause::BoundaryState.at(found),
            (Self::Strict | Self::Marked(_), [b'B'..=b'X' | b'p'..=b'y']) => {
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

// A byte's kind. From 1 to 9, it is that digit.
const OTHER: u8 = 0;
const DEAD_KIND: u8 = 10;
const LIVE: u8 = 11;
const LINE_END: u8 = 12;

/// The most cells in a pair.
pub(super) const LONGEST_PAIR: u64 = 10;

/// The cells that two bytes add.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct BytePair {
    pub bits: u16,
    pub length: u8,
}

impl BytePair {
    /// It overfills any word, so a loop needs no test of its own for it.
    const RARE: Self = Self { bits: 0, length: 64 };

    #[inline(always)]
    pub fn is_rare(self) -> bool {
        self.length == Self::RARE.length
    }

    /// From the kinds of the byte before and of the two, a hexadecimal digit each.
    const fn of(kinds: usize) -> Self {
        let (mut bits, mut length) = (0, 0);
        let mut shift = 8;
        while shift > 0 {
            let count = count_in((kinds >> shift) as u8 & 15);
            shift -= 4;
            match (kinds >> shift) as u8 & 15 {
                1..=9 | LINE_END if count == 0 => {}
                kind @ (DEAD_KIND | LIVE) => {
                    let run = if count == 0 { 1 } else { count };
                    bits |= if kind == LIVE { ((1 << run) - 1) << length } else { 0 };
                    length += run;
                }
                _ => return Self::RARE,
            }
        }
        Self { bits, length }
    }
}

const fn count_in(kind: u8) -> u8 {
    if kind <= 9 { kind } else { 0 }
}

static PAIRS: [BytePair; 1 << 12] = {
    let (mut pairs, mut kinds) = ([BytePair::RARE; 1 << 12], 0);
    while kinds < pairs.len() {
        pairs[kinds] = BytePair::of(kinds);
        kinds += 1;
    }
    pairs
};

/// For each place in a trio of bytes: every byte's kind, shifted to its digit.
pub(super) struct Kinds([[u16; 256]; 3]);

impl Kinds {
    pub fn new(alphabet: Alphabet) -> Self {
        let mut kinds = [OTHER; 256];
        (1..=9).for_each(|digit| kinds[usize::from(b'0' + digit)] = digit);
        alphabet.dead().iter().for_each(|&byte| kinds[usize::from(byte)] = DEAD_KIND);
        alphabet.live().iter().for_each(|&byte| kinds[usize::from(byte)] = LIVE);
        (kinds[usize::from(b'\n')], kinds[usize::from(b'\r')]) = (LINE_END, LINE_END);
        Self([8, 4, 0].map(|shift| kinds.map(|kind| u16::from(kind) << shift)))
    }

    /// The byte before may be the count of the first run.
    #[inline(always)]
    pub fn pair(&self, before: u8, [first, second]: [u8; 2]) -> BytePair {
        let kind = |place: usize, byte: u8| self.0[place][usize::from(byte)];
        PAIRS[usize::from(kind(0, before) | kind(1, first) | kind(2, second)) % PAIRS.len()]
    }
}
