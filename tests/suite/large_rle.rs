//! The RLE reader's fast paths: two bytes at a time, and a large file by pieces.

use std::fs;

use proptest::{collection::vec, prelude::*, sample::select};
use sparselife::format::{self, ReadOptions};

use crate::{
    naive::Cells,
    support::{cells, read, seeded, try_read},
};

/// The size of a piece, and so the least of a file that is read by pieces.
const PIECE: usize = 64 << 10;

#[derive(Clone, Debug)]
struct Run {
    count: Option<i64>,
    /// White space after the count.
    gap: &'static str,
    tag: char,
    /// White space after the tag.
    end: &'static str,
}

/// Mostly as in a soup.
fn runs(spaces: &'static [&'static str]) -> impl Strategy<Value = Vec<Run>> {
    let count = prop_oneof![20 => Just(None), 20 => (1..10i64).prop_map(Some), 1 => (10..200i64).prop_map(Some)];
    let space = || prop_oneof![60 => Just(""), 1 => select(spaces)];
    let tag = prop_oneof![60 => Just('b'), 60 => Just('o'), 1 => Just('$')];
    let run = |(count, gap, tag, end)| Run { count, gap, tag, end };
    vec((count, space(), tag, space()).prop_map(run), 100..400)
}

fn text_of(runs: &[Run]) -> String {
    let text = |Run { count, gap, tag, end }: &Run| {
        format!("{}{gap}{tag}{end}", count.map(|count| count.to_string()).unwrap_or_default())
    };
    runs.iter().map(text).collect()
}

fn cells_of(runs: &[Run]) -> Cells {
    let (mut live, mut x, mut y) = (Cells::new(), 0, 0);
    for run in runs {
        let count = run.count.unwrap_or(1);
        if run.tag == 'o' {
            live.extend((x..x + count).map(|x| (x, y)));
        }
        (x, y) = if run.tag == '$' { (0, y + count) } else { (x + count, y) };
    }
    live
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn runs_mean_what_they_say_however_they_are_spaced(runs in runs(&["\n", "\r\n", " ", "\n\n"])) {
        let text = format!("x = 0, y = 0\n{}", text_of(&runs));
        prop_assert!(cells(&read(text.clone() + "!")) == cells_of(&runs));
        let message = try_read(format!("{text}?!")).unwrap_err().to_string();
        let line = format!("line {}:", text.matches('\n').count() + 1);
        prop_assert!(message.contains(&line), "{}", message);
    }

    /// `format::read` takes any text whole, so it is the judge.
    #[test]
    fn a_large_file_gives_what_its_text_gives(
        head in select(&[
            "x = 0, y = 0\n",
            "x = 0, y = 0\n",
            "#N Large\r\n#CXRLE Pos=-5,7 Gen=3\r\nx = 9, y = 9, rule = B36/S23\r\n",
            "\u{FEFF}#C é\nx = 9, y = 9999999\n",
            "x = 99999, y = 99999, rule = B3/S23:T99999,99999\n",
            "x = 300, y = 99999, rule = B3/S23:P300,99999\n",
            "x = 0, y = 0, rule = LifeHistory\n",
            "```\nx = 0, y = 0\n",
            "",
        ][..]),
        runs in runs(&["\n", "\r\n"]),
        length in prop_oneof![PIECE..3 * PIECE, 2 * PIECE - 9..2 * PIECE + 9],
        flaw in prop_oneof![3 => Just(""), 2 => select(&["!", "\r", " ", "q", "\0", "$0b", "\n#C a!\n", "\nx = 1, y = 1\n"][..])],
        place in 0.0..1.0f64,
        tail in select(&["o!", "o!\n", "o!\r\n#C after\r\n", "o!\r#C a\r#C b", "o!\nx = 1, y = 1\no!", "o!\n```", "o!\x1A", "o", "3"][..]),
    ) {
        let mut body: String = (text_of(&runs) + "$").chars().cycle().take(length - head.len()).collect();
        body.insert_str((place * body.len() as f64) as usize, flaw);
        let (text, file) = ([head, &body, tail].concat(), tempfile::NamedTempFile::new().unwrap());
        fs::write(&file, &text).unwrap();
        match (format::load(&file, &ReadOptions::default()), try_read(&text)) {
            (Ok(by_pieces), Ok(whole)) => {
                prop_assert!(by_pieces.pattern == whole.pattern);
                prop_assert_eq!(by_pieces.warnings, whole.warnings);
            }
            (Err(by_pieces), Err(whole)) => prop_assert!(by_pieces.to_string().ends_with(&whole.to_string())),
            (by_pieces, whole) => panic!("{:?}, but whole {:?}", by_pieces.err(), whole.err()),
        }
    }
}
