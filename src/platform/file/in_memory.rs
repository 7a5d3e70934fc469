//! A file that is held in memory, up to a limit.

use std::io::{self, Write};

/// A write past the limit fails with [`io::ErrorKind::OutOfMemory`].
pub(crate) struct MemoryFile {
    pub bytes: Vec<u8>,
    most_bytes: u64,
}

impl MemoryFile {
    pub fn new(most_bytes: u64) -> Self {
        Self { bytes: Vec::new(), most_bytes }
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let fits = (self.bytes.len() + bytes.len()) as u64 <= self.most_bytes;
        if fits { self.bytes.write(bytes) } else { Err(io::ErrorKind::OutOfMemory.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
