//! The gzip wrapping that any format may have.

use std::{
    io::{self, Read},
    path::Path,
};

use flate2::bufread::MultiGzDecoder;

use super::{Cause, limit::Allowance};

/// Past so many bytes, a file is measured before it is kept, so that a bomb takes no memory.
const UNPACKED_ON_TRUST: u64 = 64 << 20;

/// All the bytes of a file, unpacked if they are gzipped.
pub(super) fn read_unpacked(input: impl Read, allowance: Allowance) -> Result<Vec<u8>, Cause> {
    let mut packed = Vec::new();
    input.take(allowance.bytes + 1).read_to_end(&mut packed).map_err(Cause::Io)?;
    allowance.check_bytes(packed.len() as u64)?;
    if !packed.starts_with(&[0x1F, 0x8B]) {
        return Ok(packed);
    }

    let unpacked = |most| MultiGzDecoder::new(packed.as_slice()).take(most);
    let (mut bytes, mut rest) = (Vec::new(), unpacked(UNPACKED_ON_TRUST));
    if rest.read_to_end(&mut bytes).map_err(Cause::BrokenGzip)? as u64 == UNPACKED_ON_TRUST {
        let size = io::copy(&mut unpacked(allowance.bytes + 1), &mut io::sink());
        let size = size.map_err(Cause::BrokenGzip)?;
        allowance.check_bytes(size)?;
        let reserved = bytes.try_reserve_exact(size as usize - bytes.len());
        reserved.map_err(|error| Cause::Io(error.into()))?;
        rest.into_inner().read_to_end(&mut bytes).map_err(Cause::BrokenGzip)?;
    }
    Ok(bytes)
}

pub(super) fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
