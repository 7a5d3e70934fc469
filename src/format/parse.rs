//! From bytes to a pattern: unpack, decode, unwrap, detect, and parse.

use std::io::{BufRead, BufReader, Read};

use super::{
    common::{
        Cause, Format, Limit, Loaded, Parsed, ReadError, ReadOptions, Warning, decode, keep_note,
        notes, text,
    },
    config::{self, Placer},
    detect::{Choice, Detected, choose, unquote},
    gzip::{self, Unpacked},
    large_rle, life10x, macrocell, plaintext, rle,
};
use crate::pattern::{Notes, Pattern};

pub(super) fn read_with(
    input: impl Read,
    options: &ReadOptions,
    placer: &mut dyn Placer,
) -> Result<Loaded, ReadError> {
    let too_large = || ReadError::from(Cause::Limit(Limit::Memory));
    let text = match gzip::unpack(input, options.allowance())? {
        Unpacked::Whole(bytes) => unquote(decode(bytes)?),
        Unpacked::Stream(stream) => return read_by_pieces(stream, options).ok_or_else(too_large),
    };
    let bytes = text.len() as u64 + notes::bytes_in(&text, options.allowance().spare_memory());
    let options = options.holding(bytes).map_err(|_| too_large())?;
    parse(&text, &options, placer).map_err(|fault| fault.found_in(&text))
}

/// `None` unless it is a sound RLE or macrocell file with nothing around it, whose tree fits.
fn read_by_pieces(stream: impl Read, options: &ReadOptions) -> Option<Loaded> {
    let mut stream = BufReader::new(stream);
    match stream.fill_buf().ok()?.starts_with(macrocell::SIGNATURE.as_bytes()) {
        true => options.check_index(1).ok().and_then(|()| macrocell::read_plain(stream, options)),
        false => large_rle::read_plain(stream, options),
    }
}

fn parse<'a>(text: &'a str, options: &ReadOptions, placer: &mut dyn Placer) -> Parsed<'a, Loaded> {
    let Choice { pattern, above, below, count } = choose(text, options)?;
    let Detected { format, title, body, is_signed } = pattern;
    let mut loaded = match format {
        Format::Rle => rle::read(body, options),
        Format::Plaintext => plaintext::read(body, options),
        Format::Life105 => life10x::read_blocks(body, options),
        Format::Life106 => life10x::read_coordinates(body, options),
        Format::Macrocell => macrocell::read(body, options),
        Format::Yaml | Format::Json => config::read(body, format, options, placer),
    }?;

    let Loaded { pattern: Pattern { notes, .. }, warnings, .. } = &mut loaded;
    let own_comments = notes.comments.len();
    keep_prose(above.into_iter().chain([title]), notes)?;
    notes.comments.rotate_left(own_comments);
    keep_prose(below.into_iter(), notes)?;
    if !is_signed && !title.trim().is_empty() {
        warnings.push(Warning::Title);
    }
    Ok(loaded.one_of(count, options))
}

fn keep_prose<'a>(texts: impl Iterator<Item = &'a str>, notes: &mut Notes) -> Parsed<'a, ()> {
    texts.flat_map(text::lines).try_for_each(|line| keep_note(line.text, notes))
}
