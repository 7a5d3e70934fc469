//! The gzip wrapping that any format may have.

use std::{
    collections::VecDeque,
    io::{self, BufReader, Read},
};

use flate2::bufread::MultiGzDecoder;

use super::common::{Allowance, Cause};

/// Past so many bytes, a file is measured before it is kept, so that a bomb takes no memory.
const UNPACKED_ON_TRUST: u64 = 64 << 20;

/// The bytes of a file, unpacked if they are gzipped.
pub(super) enum Unpacked<'a> {
    Whole(Vec<u8>),
    /// They are too many to be held.
    Stream(Box<dyn Read + 'a>),
}

/// Bytes that give their memory back as they are read.
struct ShrinkingReader(VecDeque<u8>);

impl Read for ShrinkingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        if self.0.len() <= self.0.capacity() / 8 * 7 {
            self.0.shrink_to_fit();
        }
        Ok(count)
    }
}

pub(super) fn unpack<'a>(
    mut input: impl Read + 'a,
    allowance: Allowance,
) -> Result<Unpacked<'a>, Cause> {
    let (mut packed, most) = (Vec::new(), allowance.whole_text());
    input.by_ref().take(most.max(1) + 1).read_to_end(&mut packed).map_err(Cause::Io)?;
    allowance.check_bytes(packed.len() as u64)?;
    let is_packed = packed.starts_with(&[0x1F, 0x8B]);
    if packed.len() as u64 <= most {
        if !is_packed {
            return Ok(Unpacked::Whole(packed));
        } else if let Some(bytes) = unpack_whole(&packed, allowance)? {
            return Ok(Unpacked::Whole(bytes));
        }
    }
    let all = ShrinkingReader(packed.into()).chain(input);
    Ok(Unpacked::Stream(match is_packed {
        true => Box::new(MultiGzDecoder::new(BufReader::new(all)).take(allowance.bytes)),
        false => Box::new(all.take(allowance.bytes)),
    }))
}

/// `None` if it is too large to be held.
fn unpack_whole(packed: &[u8], allowance: Allowance) -> Result<Option<Vec<u8>>, Cause> {
    let unpacked = |most| MultiGzDecoder::new(packed).take(most);
    let trusted = UNPACKED_ON_TRUST.min(allowance.whole_text());
    let (mut bytes, mut rest) = (Vec::new(), unpacked(trusted));
    if rest.read_to_end(&mut bytes).map_err(Cause::BrokenGzip)? as u64 == trusted {
        let size = io::copy(&mut unpacked(allowance.bytes + 1), &mut io::sink());
        let size = size.map_err(Cause::BrokenGzip)?;
        allowance.check_bytes(size)?;
        if size > allowance.whole_text() {
            return Ok(None);
        }
        let reserved = bytes.try_reserve_exact(size as usize - bytes.len());
        reserved.map_err(|error| Cause::Io(error.into()))?;
        rest.into_inner().read_to_end(&mut bytes).map_err(Cause::BrokenGzip)?;
    }
    Ok(Some(bytes))
}
