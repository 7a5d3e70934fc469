//! The ways people write rules and sizes.

use sparselife::{Rule, Size, SizeError, Topology, unstable::RuleString};

#[test]
fn every_spelling_of_a_rule() {
    let spellings = [
        (
            "B3/S23",
            &["B3/S23", "b3/s23", "B3S23", "S23/B3", "23/3", "B3/S32", "Life", "Conway"][..],
        ),
        ("B2/S", &["B2/S", "B2", "/2", "Seeds"]),
        ("B/S", &["B/S", "/"]),
        ("B234/S", &["B234"]),
        ("B/S23", &["B/S23", "23/"]),
        ("B36/S23", &["HighLife", "highlife"]),
        ("B3678/S34678", &["Day & Night"]),
    ];
    for (canonical, texts) in spellings {
        for text in texts {
            assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
        }
    }
}

#[test]
fn a_suffix_names_the_grid() {
    let grid = |text: &str| text.parse::<RuleString>().unwrap().topology;
    assert_eq!(grid("B3/S23"), None);
    assert_eq!(grid("B3/S23:T30,15"), Some(Topology::Torus(Size::new(30, 15).unwrap())));
    assert_eq!(grid("Life:t30"), Some(Topology::Torus(Size::new(30, 30).unwrap())));
    assert_eq!(grid("23/3:P30,15"), Some(Topology::Bounded(Size::new(30, 15).unwrap())));
}

/// As `bgolly` writes them.
#[test]
fn the_other_families_are_spelt_as_in_golly() {
    for (text, canonical) in [
        ("b2n3s23-q", "B2n3/S23-q"),
        ("tlife", "B3/S2-i34q"),
        ("Just Friends", "B2-a/S12"),
        ("B2ceikn/S21", "B2-a/S12"),
        ("B4ynkieca/S4-aceikny", "B4aceikny/S4jqrtwz"),
        ("B3aceijk/S2-ace", "B3-nqry/S2ikn"),
        ("B3aceijknqry/S2aceikn3", "B3/S23"),
        ("34/2H", "B2/S34H"),
        ("b13/s012v", "B13/S012V"),
        ("w110", "W110"),
        ("MAPRhhZwA==", "MAPRhhZwA"),
        (
            "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA",
            "B3/S23",
        ),
        ("B36/S23History", "B36/S23"),
        ("LifeSuper", "B3/S23"),
        ("2x2", "B36/S125"),
        ("LifeWithoutDeath", "B3/S012345678"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
    }
    for (text, canonical) in [
        ("T0,0", "plane"),
        ("t30+0,20", "torus:30x20"),
        ("T30+35,20", "golly:T30+5,20"),
        ("P30,0", "golly:P30,0"),
        ("K30,20", "golly:K30,20*"),
        ("K30*+5,20", "golly:K30*+1,20"),
        ("K31*+1,20", "golly:K31*,20"),
        ("c30", "golly:C30,30"),
        ("golly:S30", "golly:S30"),
    ] {
        assert_eq!(text.parse::<Topology>().unwrap().to_string(), canonical, "{text}");
    }
}

#[test]
fn every_name_gives_a_rule_as_it_is_spelt() {
    for line in include_str!("../../src/base/rule/names.txt").lines() {
        let (notation, names) = line.split_once(' ').unwrap();
        for name in names.split(',') {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), notation, "{name}");
        }
    }
}

#[test]
fn a_fault_is_pointed_at_and_what_is_not_supported_is_refused_by_name() {
    for (text, cause) in [
        ("B2x/S23", "at character 3: `x` is no letter of the count 2"),
        ("B3/S20c", "at character 7: `c` is no letter of the count 0"),
        ("B2a-c/S", "at character 4: `-`"),
        ("B27/S34H", "at character 3: `7` is too many"),
        ("MAPARYX", "at character 8: a MAP has 86 characters"),
        ("MAPAR?XAA", "at character 6: `?` is not base64"),
        ("W111", "at character 2: Wolfram's number must be even"),
        ("B3/S23:K30*,15*", "at character 15: only one pair of edges is twisted"),
        ("B3/S23:S30,20", "at character 12: a sphere is square"),
        ("B3/S23:T30+5,15+1", "at character 16: only one pair of edges can be shifted"),
        ("B3/S23:C0,15", "at character 9: a side of 0 is endless"),
        ("B3/S23:Q30", "suffix"),
        ("345/2/4", "Generations"),
        ("Brian's Brain", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("B39/S23", "0 to 8"),
        ("", "not a B/S rule"),
    ] {
        let message = text.parse::<RuleString>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn sizes() {
    assert_eq!("30X15".parse(), Size::new(30, 15));
    assert_eq!("0x5".parse::<Size>(), Err(SizeError::Zero));
    assert_eq!("99999999999999999999x5".parse::<Size>(), Err(SizeError::TooLarge));
    for text in ["30", "30x", "-3x5", "3x5x7", "1.5x2"] {
        assert_eq!(text.parse::<Size>(), Err(SizeError::Malformed), "{text}");
    }
}
