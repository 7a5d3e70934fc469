//! Suggestions for mistyped names.

/// The known name that `typed` is closest to, if any is close.
pub(crate) fn nearest(
    typed: &str,
    known: impl IntoIterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed: String = typed.chars().take(100).collect::<String>().to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let is_part = typed.len() >= 3 && name.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name) + if is_part { 0.5 } else { 0.0 }
    };
    let scored = known.into_iter().map(|name| (likeness(name), name));
    scored
        .filter(|(score, _)| *score >= 0.5)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}
