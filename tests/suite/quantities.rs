//! Counts, times and amounts of memory, as people type them.

use std::time::Duration;

use sparselife::{UBig, unstable::quantity::*};

#[test]
fn counts_are_exact_in_every_spelling() {
    for million in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+6", "10^6", "0.1e7", "1.0e6"] {
        assert_eq!(count(million), Ok(1_000_000u32.into()), "{million}");
    }
    assert_eq!(count("1e30").unwrap().to_string(), format!("1{}", "0".repeat(30)));
    assert_eq!(count("2^100").unwrap().to_string(), "1267650600228229401496703205376");
    assert_eq!(count("1^99999999999999999999999"), Ok(UBig::ONE));
    assert_eq!(count("9e9999").unwrap().to_string().len(), 10_000);
}

#[test]
fn bad_counts_are_refused_with_their_cause() {
    for text in
        ["", "ten", "1.5", "1.000", "1,5", ",100", "1e-3", "1.25e1", "0x10", "2^", "e3", "_"]
    {
        assert_eq!(count(text), Err(CountError::Malformed), "{text}");
    }
    for text in ["1e10000", "2^33220", "9^9999999999", "1e99999999999999999999999"] {
        assert_eq!(count(text), Err(CountError::TooLong), "{text}");
    }
    assert_eq!(count("-5"), Err(CountError::Negative));
}

#[test]
fn a_count_is_held_to_its_range() {
    assert_eq!(positive_count("0"), Err(QuantityError::Zero));
    assert_eq!(count_in(1..=8192)("2^13"), Ok(8192u32));
    for text in ["0", "1e4", "1e30"] {
        assert_eq!(count_in::<u32>(1..=8192)(text), Err(QuantityError::Outside(1..=8192)));
    }
}

#[test]
fn a_time_has_a_unit_or_is_in_seconds() {
    for text in ["90", "90s", "1.5m", "1.5 min", "90000ms", "0.025h", "9e1s"] {
        assert_eq!(duration(text), Ok(Duration::from_secs(90)), "{text}");
    }
    assert_eq!(duration("1e99d"), Ok(Duration::MAX));
    for text in ["", "s", "0s", "-1s", "3 weeks", "inf", "1m30s"] {
        assert_eq!(duration(text), Err(QuantityError::Time), "{text}");
    }
}

#[test]
fn a_delay_has_a_unit_or_is_in_whole_milliseconds() {
    for (text, milliseconds) in [("250", 250), ("0.25s", 250), ("0", 0), ("0ms", 0), ("0s", 0)] {
        assert_eq!(delay(text), Ok(Duration::from_millis(milliseconds)), "{text}");
    }
    for text in ["", "0.5", "-1", "-1s", "soon"] {
        assert_eq!(delay(text), Err(QuantityError::Delay), "{text}");
    }
}

#[test]
fn memory_has_binary_units() {
    for (text, bytes) in [("4G", 4 << 30), ("50mb", 50 << 20), ("1.5 KiB", 1536), ("7", 7)] {
        assert_eq!(memory(text), Ok(bytes), "{text}");
    }
    for text in ["", "G", "0", "-1G", "4X", "inf"] {
        assert_eq!(memory(text), Err(QuantityError::Memory), "{text}");
    }
}
