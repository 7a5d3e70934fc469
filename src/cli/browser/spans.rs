//! A raster as `page/picture.js` reads it. A browser pays for every byte, so a dot has four bits and most dead
//! ones are left out.
//!
//! A span is its row, its column and its length, in two bytes each, and then its dots, the first in the low bits.

use crate::raster::{Dot, Raster};

/// Single cells keep their own codes. The shades that follow them are a third as many.
const FAINTEST: u8 = Dot::shade(0).0;
const HELD: u8 = 15;

/// The dots of eight bytes. Dead ones are left out so many at a time.
const STRETCH: usize = 16;

/// A shorter gap costs the page less than another span would.
const LEAST_GAP: usize = 4;

fn code_of(dot: Dot) -> u8 {
    dot.0.min(FAINTEST) + dot.0.saturating_sub(FAINTEST) / 3
}

pub fn add_spans(cells: &Raster, held: Option<Raster>, bytes: &mut Vec<u8>) {
    let (mut held_rows, mut codes, mut line) =
        (held.iter().flat_map(Raster::rows), Vec::new(), Vec::new());
    for (row, dots) in cells.rows().enumerate() {
        codes.clear();
        codes.extend(dots.iter().copied().map(code_of));
        for (code, dot) in codes.iter_mut().zip(held_rows.next().unwrap_or_default()) {
            *code = if dot.is_alive() { HELD } else { *code };
        }
        codes.resize(codes.len().next_multiple_of(STRETCH), Dot::DEAD.0);
        line.clear();
        line.extend(
            codes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| u16::from_le_bytes(pair))
                .map(|pair| (pair | pair >> 4) as u8),
        );

        let stretches: &[[u8; STRETCH / 2]] = line.as_chunks().0;
        let mut live =
            (0..stretches.len()).filter(|&at| u64::from_ne_bytes(stretches[at]) != 0).peekable();
        while let Some(first) = live.next() {
            let mut last = first;
            while let Some(next) = live.next_if(|&next| next <= last + LEAST_GAP) {
                last = next;
            }
            let head = [row, first * STRETCH, (last + 1 - first) * STRETCH];
            bytes.extend(head.into_iter().flat_map(|number| (number as u16).to_le_bytes()));
            bytes.extend_from_slice(stretches[first..=last].as_flattened());
        }
    }
}
