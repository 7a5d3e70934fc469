//! The names that people use for rules.

use crate::base::rule_error::RuleError;

/// A line for each rule: its notation, and then its names.
const NAMES: &str = include_str!("names.txt");

/// Rules that have a name, though they have more states or a longer range.
const UNSUPPORTED: [(&str, &str); 2] = [
    (
        "Generations rules",
        "Brian's Brain, Brain, Star Wars, Bloomerang, Bombers, Fireworks, Frogs, Lava, Prairie on Fire, RainZha, Spirals, Sticks, Swirl, Transers, Worms",
    ),
    ("Larger than Life rules", "Bosco's Rule, Bosco, Bugsmovie, Globe, Majorly, Waffle"),
];

/// Case, spaces and punctuation do not count.
fn key(name: &str) -> impl Iterator<Item = char> {
    let is_ignored = |c: char| c.is_whitespace() || "-_'’".contains(c);
    name.chars().filter(move |&c| !is_ignored(c)).map(|c| c.to_ascii_lowercase())
}

/// `None` if it is no known name.
pub(super) fn notation_for(name: &str) -> Option<Result<&'static str, RuleError>> {
    let has_it = |names: &str| names.split(',').any(|known| key(known).eq(key(name)));
    let mut rules = NAMES.lines().filter_map(|line| line.split_once(' '));
    let known = rules.find(|(_, names)| has_it(names)).map(|(notation, _)| Ok(notation));
    known.or_else(|| {
        let (family, _) = UNSUPPORTED.iter().find(|(_, names)| has_it(names))?;
        Some(Err(RuleError::Unsupported(family)))
    })
}
