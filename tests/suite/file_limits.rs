//! The sizes past which a file is neither read nor written.

use sparselife::format::{self, Format, Limit, ReadOptions, WriteError, WriteOptions};

use crate::support::{agar, assert_refused, cells, gzipped, pattern_of, read, try_write};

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
