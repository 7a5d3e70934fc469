//! A table that reads two bytes of runs at a time, where counts have one digit, as in a soup.

use super::Alphabet;

// A byte's kind. From 1 to 9, it is that digit.
const OTHER: u8 = 0;
const DEAD: u8 = 10;
const LIVE: u8 = 11;
const LINE_END: u8 = 12;

/// What two bytes add: cells in the low 24 bits, then how many cells, then the line ends.
#[derive(Clone, Copy)]
pub(super) struct Pair(u32);

impl Pair {
    const RARE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn bits(self) -> u64 {
        (self.0 & 0xFF_FFFF).into()
    }

    #[inline(always)]
    pub fn length(self) -> u64 {
        (self.0 >> 24 & 31).into()
    }

    #[inline(always)]
    pub fn lines(self) -> usize {
        (self.0 >> 29) as usize
    }

    /// From the kinds of the byte before and of the two, a hexadecimal digit each.
    const fn of(kinds: usize) -> Self {
        let (mut bits, mut length, mut lines) = (0, 0, 0);
        let mut shift = 8;
        while shift > 0 {
            let count = count_in((kinds >> shift) as u8 & 15);
            shift -= 4;
            match (kinds >> shift) as u8 & 15 {
                1..=9 if count == 0 => {}
                LINE_END if count == 0 => lines += 1,
                kind @ (DEAD | LIVE) => {
                    let run = if count == 0 { 1 } else { count as u32 };
                    bits |= if kind == LIVE { ((1 << run) - 1) << length } else { 0 };
                    length += run;
                }
                _ => return Self::RARE,
            }
        }
        Self(bits | length << 24 | lines << 29)
    }
}

const fn count_in(kind: u8) -> u8 {
    if kind <= 9 { kind } else { 0 }
}

static PAIRS: [Pair; 1 << 12] = {
    let (mut pairs, mut kinds) = ([Pair::RARE; 1 << 12], 0);
    while kinds < pairs.len() {
        pairs[kinds] = Pair::of(kinds);
        kinds += 1;
    }
    pairs
};

pub(super) struct Kinds([u8; 256]);

/// The kind of the byte before a pair.
#[derive(Clone, Copy)]
pub(super) struct Context(u8);

impl Context {
    /// After a count of at most one digit; 0 for none.
    pub fn after(count: u64) -> Option<Self> {
        (count <= 9).then_some(Self(count as u8))
    }

    pub fn count(self) -> u64 {
        count_in(self.0).into()
    }
}

impl Kinds {
    pub fn new(alphabet: Alphabet) -> Self {
        let mut kinds = [OTHER; 256];
        (1..=9).for_each(|digit| kinds[usize::from(b'0' + digit)] = digit);
        alphabet.dead().iter().for_each(|&byte| kinds[usize::from(byte)] = DEAD);
        alphabet.live().iter().for_each(|&byte| kinds[usize::from(byte)] = LIVE);
        kinds[usize::from(b'\n')] = LINE_END;
        Self(kinds)
    }

    /// `None`, with the context as it was, if either byte is rare.
    #[inline(always)]
    pub fn read(&self, context: &mut Context, bytes: [u8; 2]) -> Option<Pair> {
        let (first, second) = (self.0[usize::from(bytes[0])], self.0[usize::from(bytes[1])]);
        let kinds = usize::from(context.0) << 8 | usize::from(first) << 4 | usize::from(second);
        let pair = PAIRS[kinds % PAIRS.len()];
        (pair.0 != Pair::RARE.0).then(|| {
            *context = Context(second);
            pair
        })
    }
}
