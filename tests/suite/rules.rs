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

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (text, cause) in [
        ("B2-a/S12", "non-totalistic"),
        ("345/2/4", "Generations"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("B3/S23:K30*,15", "Klein bottles"),
        ("B3/S23:S30", "spheres"),
        ("B3/S23:T30+5,15", "shifted tori"),
        ("B3/S23:T0,15", "tubes"),
        ("B39/S23", "0 to 8"),
        ("B3/S23:", "suffix"),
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
