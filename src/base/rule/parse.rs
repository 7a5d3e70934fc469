//! Reads a rule in any notation.

use base64::{DecodeError, Engine, prelude::BASE64_STANDARD};
use itertools::Itertools;

use super::{
    letters::LetterClass,
    names::notation_for,
    notation::{Neighbourhood, Notation},
    table::{Pattern3x3, RuleTable},
};
use crate::{base::rule_error::RuleError, strings::excerpt};

/// Longer than any rule with every letter written out, and spaces between.
const MOST_CHARACTERS: usize = 4096;

/// Golly's endings for a rule with more states, which only mark cells.
const MARKED: [&str; 2] = ["history", "super"];

pub(super) struct ParsedRule {
    pub table: RuleTable,
    pub notation: Notation,
}

/// A character that is not white space.
#[derive(Clone, Copy)]
struct Symbol {
    typed: char,
    lower: char,
    /// The characters before it in the text.
    before: usize,
}

impl Symbol {
    fn fault(self, cause: &str) -> RuleError {
        RuleError::at(self.before, format_args!("{} {cause}", excerpt(&self.typed.to_string())))
    }
}

/// The text before `History` or `Super`, if it ends so.
pub(crate) fn without_marks(text: &str) -> Option<&str> {
    let text = text.trim_end();
    MARKED.into_iter().find_map(|ending| {
        let (rule, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(rule)
    })
}

pub(super) fn parse(text: &str) -> Result<ParsedRule, RuleError> {
    if text.len() > MOST_CHARACTERS {
        return Err(RuleError::Unknown);
    }
    let text = without_marks(text).unwrap_or(text);
    let text = notation_for(text).unwrap_or(Ok(text))?;
    let symbol = |(before, typed): (usize, char)| Symbol {
        typed,
        lower: typed.to_ascii_lowercase(),
        before,
    };
    let symbols =
        text.chars().enumerate().map(symbol).filter(|at| !at.typed.is_whitespace()).collect_vec();
    let lower: String = symbols.iter().map(|symbol| symbol.lower).collect();
    let is_number = |digits: &str| !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit());

    if lower.starts_with("map") {
        map(&symbols)
    } else if let Some(digits) = lower.strip_prefix('w').filter(|digits| is_number(digits)) {
        wolfram(digits, symbols[1])
    } else if let Some(family) = unsupported_family(&lower) {
        Err(RuleError::Unsupported(family))
    } else {
        counts(&symbols)
    }
}

fn unsupported_family(text: &str) -> Option<&'static str> {
    let has_digit = text.contains(|c: char| c.is_ascii_digit());
    let is_counted =
        has_digit && text.starts_with(|c: char| c.is_ascii_digit() || "bs/".contains(c));
    let has_states =
        |mark| text.rsplit_once(mark).is_some_and(|(_, states)| states.parse::<u8>().is_ok());
    if text.starts_with('r') && text.contains(",c") && has_digit {
        Some("Larger than Life rules")
    } else if has_digit && text.matches('/').count() == 2
        || is_counted && has_states('g')
        || text.strip_prefix('g').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    {
        Some("Generations rules")
    } else if is_counted
        && text.contains('/')
        && ["l", "le", "lv", "li", "lo"].iter().any(|end| text.ends_with(end))
    {
        Some("triangular rules")
    } else {
        None
    }
}

fn map(symbols: &[Symbol]) -> Result<ParsedRule, RuleError> {
    let digits = &symbols[3..];
    let padding = digits.iter().rev().take(2).take_while(|symbol| symbol.typed == '=').count();
    let digits = &digits[..digits.len() - padding];
    let Some(neighbourhood) =
        Neighbourhood::ALL.into_iter().find(|kind| kind.map_length() == digits.len())
    else {
        let longest = Neighbourhood::Moore.map_length();
        let end =
            digits.get(longest).map_or(symbols[2 + digits.len()].before + 1, |extra| extra.before);
        let cause = format!(
            "a MAP has 86 characters, 22 if hexagonal or 6 if von Neumann, and this has {}",
            digits.len()
        );
        return Err(RuleError::at(end, cause));
    };
    // Two more characters make whole bytes, with the spare bits in the last but one.
    let ascii = digits.iter().map(|symbol| u8::try_from(symbol.typed).unwrap_or(0)).chain(*b"AA");
    let bytes = BASE64_STANDARD.decode(Vec::from_iter(ascii)).map_err(|error| {
        let at = if let DecodeError::InvalidByte(at, _) = error { at } else { 0 };
        digits[at.min(digits.len() - 1)]
            .fault("is not base64, which has letters, digits, `+` and `/`")
    })?;
    let (squares, mut table) = (neighbourhood.squares(), RuleTable([0; 8]));
    for (bit, &square) in squares.iter().enumerate() {
        if bytes[bit / 8] << (bit % 8) & 0x80 != 0 {
            table.insert(square);
        }
    }
    let table = RuleTable::from_fn(|square| table.next(square.within(neighbourhood.cells())));
    Ok(ParsedRule {
        table,
        notation: Notation::Map { neighbourhood, spare: bytes[squares.len() / 8] },
    })
}

/// Live cells stay, and each row gives birth to the one below it.
fn wolfram(digits: &str, first: Symbol) -> Result<ParsedRule, RuleError> {
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number
        .ok_or(RuleError::at(first.before, "Wolfram's number must be even, from 0 to 254"))?;
    let table =
        RuleTable::from_fn(|square| square.is_alive() || number >> (square.0 >> 6) & 1 == 1);
    Ok(ParsedRule { table, notation: Notation::Wolfram(number) })
}

fn counts(symbols: &[Symbol]) -> Result<ParsedRule, RuleError> {
    let (symbols, neighbourhood) = match symbols {
        [rest @ .., Symbol { lower: 'h', .. }] => (rest, Neighbourhood::Hexagonal),
        [rest @ .., Symbol { lower: 'v', .. }] => (rest, Neighbourhood::VonNeumann),
        _ => (symbols, Neighbourhood::Moore),
    };
    let [birth, survival] = halves(symbols).ok_or(RuleError::Unknown)?;
    let [birth, survival] =
        [classes_of(birth, neighbourhood)?, classes_of(survival, neighbourhood)?];
    let table = RuleTable::from_fn(|square: Pattern3x3| {
        let class = LetterClass::of(square.within(neighbourhood.cells()));
        (if square.is_alive() { survival } else { birth }) >> class.index & 1 == 1
    });
    Ok(ParsedRule { table, notation: Notation::Counts(neighbourhood) })
}

/// What is written for birth and for survival. `None` if the text does not look like B/S notation.
fn halves(symbols: &[Symbol]) -> Option<[&[Symbol]; 2]> {
    fn split(symbols: &[Symbol], at: char) -> Option<[&[Symbol]; 2]> {
        let at = symbols.iter().position(|symbol| symbol.lower == at)?;
        Some([&symbols[..at], &symbols[at + 1..]])
    }
    let up_to = |rest, letter| match split(rest, letter) {
        Some([[first @ .., Symbol { lower: '/' | '_', .. }], second] | [first, second]) => {
            [first, second]
        }
        None => split(rest, '/').unwrap_or([rest, &[]]),
    };
    let swapped = |[survival, birth]: [_; 2]| [birth, survival];
    let halves = match symbols {
        [Symbol { lower: 'b' | 's', .. }] => return None,
        [Symbol { lower: 'b', .. }, rest @ ..] => up_to(rest, 's'),
        [Symbol { lower: 's', .. }, rest @ ..] => swapped(up_to(rest, 'b')),
        _ => swapped(split(symbols, '/')?),
    };
    let starts_well =
        |half: &[Symbol]| half.first().is_none_or(|first| first.lower.is_ascii_digit());
    let has_counts = halves.iter().any(|half| !half.is_empty() && starts_well(half));
    (halves.into_iter().all(starts_well) || has_counts && symbols.iter().any(|at| at.lower == '/'))
        .then_some(halves)
}

/// A bit for each class that one half names, by its index.
fn classes_of(half: &[Symbol], neighbourhood: Neighbourhood) -> Result<u64, RuleError> {
    // For each count: the letters, and whether they are those left out.
    let mut named: [Option<(u64, bool)>; 9] = [None; 9];
    for group in half.chunk_by(|_, next| !next.lower.is_ascii_digit()) {
        let (digit, rest) = (group[0], &group[1..]);
        let count =
            digit.lower.to_digit(10).ok_or_else(|| digit.fault("is no count of neighbours"))?
                as usize;
        match neighbourhood {
            Neighbourhood::Moore if count > 8 => return Err(RuleError::TooManyNeighbours),
            Neighbourhood::Hexagonal if count > 6 => {
                return Err(digit.fault("is too many: a hexagon has 6 neighbours"));
            }
            Neighbourhood::VonNeumann if count > 4 => {
                return Err(digit.fault("is too many: von Neumann's neighbourhood has 4 cells"));
            }
            Neighbourhood::Hexagonal if rest.iter().any(|at| "omp".contains(at.lower)) => {
                return Err(RuleError::Unsupported(
                    "letters in hexagonal rules, other than as a MAP,",
                ));
            }
            Neighbourhood::Hexagonal | Neighbourhood::VonNeumann if !rest.is_empty() => {
                return Err(
                    rest[0].fault("is out of place: a rule that ends in H or V has only counts")
                );
            }
            _ => {}
        }
        let (letters, is_negated) = named[count].get_or_insert_default();
        *is_negated |= rest.first().is_some_and(|sign| sign.lower == '-');
        for (symbol, place) in rest.iter().zip(0..) {
            if symbol.lower != '-' || place > 0 {
                *letters |= 1 << class_for(*symbol, count)?.index;
            }
        }
    }
    let chosen = named.into_iter().enumerate().filter_map(|(count, named)| {
        let (all, (letters, is_negated)) =
            (LetterClass::with_count(count).map(|class| 1 << class.index).sum::<u64>(), named?);
        Some(if is_negated || letters == 0 { all & !letters } else { letters })
    });
    Ok(chosen.sum())
}

fn class_for(symbol: Symbol, count: usize) -> Result<LetterClass, RuleError> {
    let classes = LetterClass::with_count(count);
    classes.clone().find(|class| class.letter == Some(symbol.lower)).ok_or_else(|| {
        let letters = classes.filter_map(|class| class.letter).join(" ");
        symbol.fault(&match symbol.lower {
            '-' => "must come straight after the count".to_owned(),
            _ if letters.is_empty() => format!("is no letter of the count {count}, which has none"),
            _ => format!("is no letter of the count {count}, which has {letters}"),
        })
    })
}
