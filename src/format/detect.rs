//! Tells a format from the content.

use super::{
    Cause, Format, ReadError, macrocell,
    printable::Excerpt,
    rle,
    text::{self, Line, strip_prefix_in_any_case},
};

pub(super) fn format_of(text: &str) -> Result<Format, ReadError> {
    let first = text::lines(text).next().ok_or(Cause::Empty)?;
    refuse_by_first_line(first.text).map_err(|cause| cause.at(first.number))?;
    if let Some(rest) = text.trim_start().strip_prefix('{')
        && rest.trim_start().starts_with(['"', '}'])
    {
        return Ok(Format::Json);
    }

    let content = text::lines(text).filter(|line| !line.is_comment());
    let start = content.clone().next().ok_or(Cause::Empty)?;
    if strip_prefix_in_any_case(start.text, macrocell::SIGNATURE).is_some() {
        return Ok(Format::Macrocell);
    }
    let all = |test: fn(Line) -> bool| content.clone().all(test);
    let cause = if content.clone().any(|line| rle::is_header(line.text)) {
        return Ok(Format::Rle);
    } else if content.clone().map(|line| line.text).eq(["!"]) {
        // The empty pattern, not a plaintext comment.
        return Ok(Format::Rle);
    } else if start.text.starts_with('!') || all(is_plaintext) {
        // As RLE, the rows of a plaintext file would run together.
        Cause::UnsupportedFormat("plaintext (.cells)")
    } else if all(is_coordinates) {
        Cause::UnsupportedFormat("Life 1.06 (x y)")
    } else if rle::is_data(start.text) {
        return Ok(Format::Rle);
    } else if content.clone().any(is_yaml) {
        return Ok(Format::Yaml);
    } else if start.text.contains('$') {
        // Its reader can say which character is wrong.
        return Ok(Format::Rle);
    } else {
        Cause::Unrecognised(Excerpt::of(start.text))
    };
    Err(cause.at(start.number))
}

fn refuse_by_first_line(line: &str) -> Result<(), Cause> {
    let starts = |prefix| strip_prefix_in_any_case(line, prefix).is_some();
    Err(if starts("#Life 1.0") {
        Cause::UnsupportedFormat("Life 1.05 and 1.06")
    } else if starts("#MCell") {
        Cause::UnsupportedFormat("MCell")
    } else if ["<!doctype", "<html", "<?xml"].into_iter().any(starts) {
        Cause::Foreign("a web page")
    } else {
        return Ok(());
    })
}

fn is_plaintext(line: Line) -> bool {
    line.text.starts_with('!') || line.text.bytes().all(|byte| b".*OoXx \t".contains(&byte))
}

fn is_coordinates(line: Line) -> bool {
    let numbers = line.text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    numbers.map(|word| word.parse::<i64>().is_ok()).eq([true, true])
}

fn is_yaml(line: Line) -> bool {
    let is_word = |key: &str| key.chars().all(|c| c.is_alphanumeric() || "_-\"' ".contains(c));
    line.text.starts_with('{') || line.text.split_once(':').is_some_and(|(key, _)| is_word(key))
}
