//! Random patterns through every format, and random damage to their files.

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use sparselife::{Settings, format::Format};

use crate::{
    support::{after, read, seeded, try_read, written},
    worlds::{pattern, worlds},
};

fn formats() -> impl Strategy<Value = Format> {
    select(vec![Format::Rle, Format::Yaml, Format::Json])
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_saved_run_goes_on_as_if_unbroken(world in worlds(), format in formats(), a in 0..9u64, b in 0..9u64) {
        let advance = |pattern, generations| after(pattern, generations, Settings::default());
        let start = pattern(&world);
        let saved = advance(&start, a);
        let loaded = read(written(&saved, format));
        prop_assert_eq!(&loaded, &saved);
        prop_assert_eq!(advance(&loaded, b), advance(&start, a + b));
    }

    #[test]
    fn lines_of_runs_are_short_and_end_in_a_letter(world in worlds()) {
        for line in written(&pattern(&world), Format::Rle).lines().skip(2) {
            prop_assert!(line.len() <= 70 && line.ends_with(['b', 'o', '$', '!']), "{}", line);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_on_one_line_or_can_be_saved_again(
        world in worlds(),
        format in formats(),
        edits in vec((any::<Index>(), 0..3usize, "[-0-9bo$!#,:=xyA\\[\\]{}\"' \n\x1Bé]{0,3}"), 1..4),
    ) {
        let mut bytes = written(&pattern(&world), format).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len().min(200));
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        match try_read(&bytes) {
            Ok(loaded) => prop_assert!(read(written(&loaded.pattern, format)).cells().eq(loaded.pattern.cells())),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
