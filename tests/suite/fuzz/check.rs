//! What must hold for any bytes at all. The fuzz target uses it too.

use sparselife::format::{self, Format, ReadOptions, WriteOptions};

/// The bytes are refused in harmless words, or give a pattern that comes back from every format.
pub fn check(bytes: &[u8]) {
    let read = |bytes: &[u8]| format::read(bytes, &ReadOptions::default());
    let pattern = match read(bytes) {
        Ok(loaded) => loaded.pattern,
        Err(error) => {
            let snippet = sparselife::unstable::snippet_of(&error);
            assert!(
                snippet.is_none_or(|snippet| snippet.text.get(snippet.fault.clone()).is_some())
            );
            let shown = format!("{error}{}", snippet.map_or("", |snippet| &snippet.text));
            return assert!(!shown.contains(|c: char| c.is_control() && c != '\t'), "{shown:?}");
        }
    };
    let is_small = pattern.population() < 2000u16.into();
    for &format in Format::ALL.iter().filter(|&&format| is_small || format == Format::Macrocell) {
        // A file that outgrows this is given up.
        let mut file = std::io::Cursor::new([0; 1 << 15]);
        if format::write(&pattern, &WriteOptions::new(format), &mut file).is_err() {
            continue;
        }
        let again = read(&file.get_ref()[..file.position() as usize]).unwrap();
        assert_eq!((again.format, again.pattern.population()), (format, pattern.population()));
        if format != Format::Plaintext {
            assert_eq!(again.pattern.bounding_box(), pattern.bounding_box());
            assert!(!is_small || again.pattern.cells().eq(pattern.cells()));
        }
    }
}
