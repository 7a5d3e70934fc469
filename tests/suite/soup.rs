//! A seed's cells never change.

use sparselife::{Density, HashSoup, Soup, SoupError, SoupSymmetry, format::Format};

use crate::support::{cells, corners, written};

fn soup(size: &str, seed: u64) -> Soup {
    Soup::new(size.parse().unwrap(), seed).unwrap()
}

#[test]
fn a_row_of_an_even_soup_is_the_published_output_of_splitmix64() {
    let live = cells(&soup("64x3", 0).pattern());
    let row = |y| (0..64).fold(0, |bits, x| bits | u64::from(live.contains(&(x, y))) << x);
    assert_eq!(
        [0, 1, 2].map(row),
        [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F]
    );
}

/// These were worked out from the definition in `docs/formats.md` by a separate program.
#[test]
fn other_sizes_seeds_and_densities_are_pinned() {
    let thin = soup("8x4", 7).with_density(Density::new(0.3).unwrap()).pattern();
    assert_eq!(written(&thin, Format::Rle).lines().last(), Some("b2obo$2bo3bo$o4b2o$3o!"));
    assert_eq!(soup("300x200", 42).pattern().population(), 29_911u32.into());
}

#[test]
fn density_goes_from_nothing_to_everything() {
    let at = |chance| soup("100x70", 1).with_density(Density::new(chance).unwrap()).pattern();
    assert_eq!(at(0.0).bounding_box(), None);
    assert_eq!(at(1.0).cells().count(), 7000);
    assert_eq!(corners(at(1.0).bounding_box()), Some([(0, 0), (99, 69)]));
    assert!((1300..1500).contains(&at(0.2).cells().count()));
    for bad in [-0.1, 1.1, f64::NAN] {
        assert_eq!(Density::new(bad), Err(SoupError::Density));
    }
}

#[test]
fn a_density_is_written_shortly_and_reads_back_the_same() {
    for text in ["0", "0.3", "0.375", "1"] {
        assert_eq!(text.parse::<Density>().unwrap().to_string(), text);
    }
    for chance in [1.0 / 3.0, 3e-10, 1.0 - 3e-10] {
        let density = Density::new(chance).unwrap();
        assert_eq!(density.to_string().parse(), Ok(density));
    }
}

#[test]
fn a_soup_that_would_fill_the_memory_is_refused() {
    assert_eq!(Soup::new("1000000x1000000".parse().unwrap(), 0), Err(SoupError::TooLarge));
}

/// The figures are those of lifelib's `hashsoup`, mirrored: the population, and a sum over the cells.
#[test]
fn every_symmetry_has_the_cells_that_catagolue_has() {
    for (name, id, population, sum) in [
        ("C1", "k_abc1", 134, 516089),
        ("C2_1", "k_abc1", 267, 21447),
        ("C2_2", "k_abc1", 268, 170452),
        ("C2_4", "k_abc1", 268, 94563),
        ("C4_1", "k_abc1", 529, 29365),
        ("C4_4", "k_abc1", 536, 882597),
        ("D2_+1", "k_abc1", 265, 772709),
        ("D2_+2", "k_abc1", 268, 596438),
        ("D2_x", "k_abc1", 107, 963809),
        ("D4_+1", "k_abc1", 507, 629534),
        ("D4_+2", "k_abc1", 530, 965989),
        ("D4_+4", "k_abc1", 536, 491443),
        ("D4_x1", "k_abc1", 529, 662733),
        ("D4_x4", "k_abc1", 536, 344189),
        ("D8_1", "k_abc1", 417, 734726),
        ("D8_4", "k_abc1", 428, 842918),
        ("8x32", "k_abc1", 134, 214800),
        ("4x64", "k_abc1", 134, 296861),
        ("2x128", "k_abc1", 134, 301489),
        ("1x256", "k_abc1", 134, 407209),
        ("C2_2", "l_abc1", 248, 229350),
    ] {
        let symmetry: SoupSymmetry = name.to_lowercase().parse().unwrap();
        let pattern = HashSoup::new(symmetry, id).pattern();
        let [(left, top), (right, bottom)] = corners(pattern.bounding_box()).unwrap();
        let own = cells(&pattern).into_iter().map(|(x, y)| (x - left + 257 * (y - top)).pow(3));
        assert_eq!((own.len(), own.sum::<i64>() % 1_000_003), (population, sum), "{name}");
        let size = symmetry.size();
        assert!(
            left >= 0 && top >= 0 && right < size.width() as i64 && bottom < size.height() as i64
        );
        assert_eq!(symmetry.to_string(), name);
        assert!(SoupError::Symmetry.to_string().contains(name));
    }
}

/// The published digest of `abc` begins `ba 78 16 bf`.
#[test]
fn a_row_of_a_hash_has_its_highest_bit_at_the_left() {
    let live = cells(&HashSoup::new(SoupSymmetry::C1, "abc").pattern());
    let row = |y| (0..16).fold(0, |bits, x| bits << 1 | u16::from(live.contains(&(x, y))));
    assert_eq!([0, 1].map(row), [0xBA78, 0x16BF]);
}
