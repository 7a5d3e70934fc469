//! The gzip wrapping that any format may have.

use std::{
    io::{self, Read, Write},
    path::Path,
};

use flate2::{Compression, bufread::MultiGzDecoder, write::GzEncoder};

use super::{Cause, Limit};

/// All the bytes of a file, unpacked if they are gzipped.
pub(super) fn read_unpacked(input: impl Read) -> Result<Vec<u8>, Cause> {
    let bytes = read_within_limit(input, Cause::Io)?;
    if !bytes.starts_with(&[0x1F, 0x8B]) {
        return Ok(bytes);
    }
    read_within_limit(MultiGzDecoder::new(bytes.as_slice()), Cause::BrokenGzip)
}

fn read_within_limit(input: impl Read, blame: fn(io::Error) -> Cause) -> Result<Vec<u8>, Cause> {
    let mut bytes = Vec::new();
    input.take(Limit::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(blame)?;
    if bytes.len() as u64 > Limit::FILE_BYTES {
        return Err(Limit::File.into());
    }
    Ok(bytes)
}

pub(super) fn is_named_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

pub(super) fn pack(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
