//! Random damage to files of every format.

mod check;

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use sparselife::format::Format;

use self::check::check;
use crate::{
    support::{seeded, written},
    worlds::{pattern, worlds},
};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_saved_again(
        world in worlds(),
        format in select(Format::ALL),
        edits in vec((any::<Index>(), 0..3usize, "[-0-9bo.*$!#,:=xyAP`\\[\\]{}\"' \n\x1Bé]{0,3}"), 1..4),
    ) {
        let start = pattern(&world);
        let is_wide = start.bounding_box().is_some_and(|bounds| bounds.width().max(bounds.height()) > 1000u16.into());
        let mut bytes = written(&start, if is_wide && format == Format::Plaintext { Format::Rle } else { format }).into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len().clamp(1, 200));
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        check(&bytes);
    }
}
