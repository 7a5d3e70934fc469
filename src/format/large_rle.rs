//! Reads a large, plain RLE file piece by piece, so that its text is never in memory.
//!
//! Plain means a header within the first piece, and then nothing but `b`, `o`, `$`, counts and line ends
//! up to a `!` near the end. For any other file, and any fault, the reader of whole texts has the say.

use std::io::Read;

use super::{
    common::{Format, Loaded, ReadOptions, decode, is_clean},
    detect::{count_after_runs, detect, may_have_marks, pieces_of, unquote},
    rle::{Alphabet, BodyReader, Ending, OpenRle, is_header},
};

pub(in crate::format) const PIECE: usize = 64 << 10;

pub(in crate::format) fn read_plain(mut input: impl Read, options: &ReadOptions) -> Option<Loaded> {
    let mut piece = Vec::with_capacity(PIECE);
    let mut refill = |piece: &mut Vec<u8>| {
        piece.clear();
        input.by_ref().take(PIECE as u64).read_to_end(piece).ok()
    };
    refill(&mut piece)?;
    let mut at = header_end(&piece)?;
    let head = decode(piece[..at].to_vec()).ok()?;
    detect(&head).ok().filter(|found| found.format == Format::Rle && found.is_signed)?;
    let is_bare = matches!(pieces_of(&head)[..], [only] if only.text.len() == head.len());
    if !is_bare || unquote(head.clone()) != head || options.check_index(1).is_err() {
        return None;
    }
    let mut opened =
        OpenRle::read(&head, options).ok().filter(|opened| opened.preamble.data.is_empty())?;

    let alphabet = Alphabet::new(opened.world.states, "");
    let (origin, topology) = (opened.origin(), opened.world.topology);
    let room = options.allowance().room_for_cells();
    let mut body = BodyReader::new(origin, topology, alphabet, &mut opened.preamble.notes, room);
    while is_plain(&piece[at..]) {
        body.read_piece(str::from_utf8(&piece[at..]).ok()?).ok()?;
        refill(&mut piece).filter(|&read| read > 0)?;
        at = 0;
    }
    let mark = at + piece[at..].iter().position(|&byte| byte == b'!')?;
    if !is_plain(&piece[at..mark]) {
        return None;
    }
    let mut tail = piece[at..].to_vec();
    if refill(&mut piece)? == PIECE {
        return None;
    }
    tail.extend(piece);
    // A piece may start in the middle of a line, where markup means something else.
    let tail =
        String::from_utf8(tail).ok().filter(|tail| is_clean(tail) && !may_have_marks(tail))?;
    let (cells, Ending::Mark { rest }) = body.read(&tail).ok()? else { return None };
    let patterns = 1 + count_after_runs(rest);
    if patterns > 1 && options.index.is_some() {
        return None;
    }
    Some(opened.finish(cells, Ending::Mark { rest }).ok()?.one_of(patterns, options))
}

/// The length up to the end of the first line that is a header.
fn header_end(bytes: &[u8]) -> Option<usize> {
    let mut end = 0;
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        end += line.len();
        if line.ends_with(b"\n") && str::from_utf8(line).is_ok_and(is_header) {
            return Some(end);
        }
    }
    None
}

/// With no early exit, so that it runs on vectors.
fn is_plain(bytes: &[u8]) -> bool {
    let is_plain = |byte: u8| {
        byte.is_ascii_digit()
            | (byte == b'b')
            | (byte == b'o')
            | (byte == b'$')
            | (byte == b'\n')
            | (byte == b'\r')
    };
    bytes.iter().fold(true, |all, &byte| all & is_plain(byte))
}
