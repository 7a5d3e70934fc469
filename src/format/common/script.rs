//! LifeViewer's commands, which stand between `[[` and `]]` in a pattern's comments.

/// Those under which LifeViewer shows other cells than the rule gives.
const CHANGE_CELLS: [&str; 4] = ["PASTE", "PASTET", "RANDOMIZE", "KILLGLIDERS"];

pub(crate) fn changes_cells(comments: &[String]) -> bool {
    let (mut is_script, mut is_label) = (false, false);
    let first = comments.iter().position(|line| line.contains("[[")).unwrap_or(comments.len());
    comments[first..].iter().flat_map(|line| line.split_whitespace()).any(|word| {
        is_script |= word.starts_with("[[");
        let command = word.trim_matches(['[', ']']);
        let is_command = is_script && !is_label;
        is_script &= !word.ends_with("]]");
        is_label = is_script && is_label != (word.matches('"').count() % 2 == 1);
        is_command && CHANGE_CELLS.iter().any(|known| command.eq_ignore_ascii_case(known))
    })
}
