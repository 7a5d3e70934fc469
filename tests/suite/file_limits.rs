//! The sizes past which a file is neither read nor written.

use sparselife::format::{self, Format, Limit, ReadOptions, WriteError, WriteOptions};

use crate::support::{agar, assert_refused, cells, gzipped, pattern_of, read, try_write, written};

#[test]
fn a_small_gzip_is_refused_once_it_unpacks_past_the_limit() {
    let mebibyte = gzipped(&" ".repeat(1 << 20));
    assert_refused(mebibyte.repeat(1025), "limited to 1 GiB");
    let large = [gzipped("o"), mebibyte.repeat(65), gzipped("$o!")].concat();
    assert_eq!(cells(&read(large)), [(0, 0), (0, 1)].into());
}

#[test]
fn more_memory_raises_the_limit_on_a_file_and_less_does_not_lower_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(4 << 30).unwrap();
    for (memory, message) in [(1 << 20, "limited to 1 GiB"), (5 << 29, "limited to 2.5 GiB")] {
        let mut options = ReadOptions::default();
        options.memory = Some(memory);
        let refusal = format::load(&file, &options).unwrap_err().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }

    // A stream with no room shows that the writer has begun.
    let wide = pattern_of([(0, 0), (2 << 30, 0)]);
    let mut options = WriteOptions::new(Format::Plaintext);
    let refusal = format::write(&wide, &options, &mut [][..]);
    assert!(matches!(refusal, Err(WriteError::TooLarge(Limit::File { .. }))));
    options.memory = Some(3 << 30);
    assert!(matches!(format::write(&wide, &options, &mut [][..]), Err(WriteError::Io(_))));
}

#[test]
fn only_a_macrocell_file_takes_a_million_million_cells() {
    let huge = read(agar("Life", 23));
    for &format in Format::ALL {
        match try_write(&huge, format) {
            Ok(_) => assert_eq!(format, Format::Macrocell),
            Err(refusal) => {
                assert!(refusal.to_string().contains("million live cells; use macrocell"))
            }
        }
    }
    let refusal = try_write(&read(agar("Life", 14)), Format::Yaml);
    assert!(matches!(refusal, Err(WriteError::TooLarge(Limit::YamlSize))));
}

#[test]
fn numbers_comments_and_far_cells_have_limits() {
    let nines = "9".repeat(10_000);
    let widest = read(format!("#Life 1.06\n-{nines} 0\n{nines} 0\n"));
    assert!(matches!(try_write(&widest, Format::Rle), Err(WriteError::TooLarge(Limit::Digits))));
    assert_refused(
        format!("#Life 1.06\n{nines}9 0\n"),
        "line 2: a number is limited to 10000 digits",
    );
    let far_rows = format!("#Life 1.05\n*\n#P {nines} 0\n{}", "********\n".repeat(200));
    assert_refused(far_rows, "2^59 apart");
    assert_refused("#C\n".repeat(1_000_001) + "o!", "a million lines of comments");
    assert_refused(format!("patterns:\n{}", "- ".repeat(100_000)), "depth of 32");
}

#[test]
fn a_file_too_large_to_hold_is_read_by_pieces_or_refused() {
    // The text may take a third of the limit and its grace of 8 MB, and the tree a half.
    let mut options = ReadOptions::default();
    options.memory = Some(1);
    let read_tightly = |bytes: &[u8]| format::read(bytes, &options).map(|loaded| loaded.pattern);
    let soup = sparselife::unstable::workload::soup(2200);
    for format in [Format::Rle, Format::Macrocell] {
        let text = written(&soup, format);
        assert!(text.len() > 3 << 20);
        assert!(read_tightly(text.as_bytes()).unwrap() == soup);
        assert!(read_tightly(&gzipped(&text)).unwrap() == soup);
        let cut = read_tightly(&text.as_bytes()[..text.len() - 30]);
        assert_eq!(cut.unwrap_err().limit(), Some(Limit::Memory));
    }
    for text in [
        written(&soup, Format::Plaintext),
        format!("{}!", "o99999999b".repeat(50_000)),
        format!(
            "#Life 1.06\n{}",
            (0..30_000u64).map(|at| format!("{} 0\n", at << 30)).collect::<String>()
        ),
        format!("initialLiveCells:\n{}", "- [0, 0]\n".repeat(20_000)),
        "#C\n".repeat(100_000) + "o!",
    ] {
        assert_eq!(
            read_tightly(text.as_bytes()).unwrap_err().limit(),
            Some(Limit::Memory),
            "{}",
            &text[..20]
        );
    }
}

#[test]
fn a_macrocell_file_is_right_when_equal_nodes_outgrow_their_table() {
    let mut options = WriteOptions::new(Format::Macrocell);
    options.memory = Some(1);
    let (soup, mut bytes) = (sparselife::unstable::workload::soup(2000), Vec::new());
    let twice = soup.union(&soup.shift(4096, 0).unwrap()).unwrap().shift(3, 5).unwrap();
    format::write(&twice, &options, &mut bytes).unwrap();
    assert!(bytes.len() > written(&twice, Format::Macrocell).len() && read(bytes) == twice);
}
