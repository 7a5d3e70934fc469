//! Searches of soups, through the library.

use std::fs;

use sparselife::{
    CancelToken, ErrorKind, Limits, Soup, Stop,
    search::{Merge, SeedRange, Shard, SoupSearch, SoupSettings},
};

fn search(seeds: &str, shard: &str) -> SoupSearch {
    let seeds = seeds.parse::<SeedRange>().unwrap().with_shard(shard.parse().unwrap());
    SoupSearch::new(SoupSettings::new("8x8".parse().unwrap()), seeds).unwrap()
}

fn seeds(range: &str, shard: &str) -> Vec<u64> {
    let mut seeds = Vec::new();
    search(range, shard).run(|soup| seeds.push(soup.seed)).unwrap();
    seeds
}

#[test]
fn shards_take_every_seed_once() {
    assert_eq!(seeds("5..1e1", "1/1"), [5, 6, 7, 8, 9]);
    let thirds = ["1/3", "2/3", "3/3"].map(|shard| seeds("5..10", shard));
    assert_eq!(thirds, [&[6, 9][..], &[7], &[5, 8]]);
    assert_eq!(seeds("0..2", "3/4"), [0; 0]);
    assert_eq!(seeds("18446744073709551615..2^64", "2/2"), [u64::MAX]);
}

#[test]
fn bad_ranges_and_shards_are_refused() {
    let fault = |text: &str| text.parse::<SeedRange>().unwrap_err().to_string();
    for text in ["", "5", "..5", "5..", "1..=5", "1...5", "1-5"] {
        assert!(fault(text).starts_with("seeds are written"), "{text}");
    }
    assert!(fault("5..5").contains("empty") && fault("0..1e20").contains("less than 2^64"));
    for text in ["0/4", "5/4", "1/0", "4", "-1/4"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn each_seed_has_the_fate_of_its_soup() {
    let mut found = Vec::new();
    search("0..20", "1/1").run(|soup| found.push(soup.clone())).unwrap();
    assert_eq!(found.len(), 20);
    for soup in found {
        let fate = Soup::new("8x8".parse().unwrap(), soup.seed).unwrap().pattern().fate().unwrap();
        assert_eq!((soup.kind, soup.settles_at), (fate.kind, fate.settles_at));
        assert_eq!(soup.census, fate.census);
    }
}

#[test]
fn a_cancelled_search_goes_on_with_the_next_seed() {
    let (mut search, mut seeds) = (search("0..1e9", "1/1"), Vec::new());
    for _ in 0..2 {
        let token = CancelToken::new();
        search.limits = Limits::default().with_cancel_token(&token);
        let outcome = search.run(|soup| {
            seeds.push(soup.seed);
            token.cancel();
        });
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Stopped(Stop::Cancelled));
    }
    assert!(seeds.len() >= 2 && seeds.into_iter().eq(0..search.summary().soups()));
}

#[test]
fn a_resumed_file_and_merged_shards_are_those_of_one_search() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, resumed, odd, even, merged] =
        ["a.csv", "b.csv", "1.jsonl", "2.csv", "c.csv"].map(|name| folder.path().join(name));
    let mut unbroken = search("0..60", "1/1");
    unbroken.run_to_file(&whole).unwrap();
    let lines = fs::read_to_string(&whole).unwrap();

    fs::write(&resumed, &lines[..lines.find("\n30,").unwrap() + 6]).unwrap();
    assert!(Merge::open([&resumed]).unwrap().cut_short().eq([&resumed]));
    let mut second = search("0..60", "1/1");
    second.run_to_file(&resumed).unwrap();
    search("0..60", "1/2").run_to_file(&even).unwrap();
    search("0..60", "2/2").run_to_file(&odd).unwrap();
    let summary = Merge::open([&odd, &even, &odd]).unwrap().save(&merged).unwrap();

    assert_eq!([resumed, merged].map(|path| fs::read_to_string(path).unwrap()), [&*lines; 2]);
    let expected = serde_json::to_value(unbroken.summary()).unwrap();
    assert_eq!(expected["soups"], 60);
    for summary in [second.summary(), &summary] {
        assert_eq!(serde_json::to_value(summary).unwrap(), expected);
    }
    assert_eq!(search("1..60", "1/1").run_to_file(&whole).unwrap_err().kind(), ErrorKind::Read);
    assert_eq!(fs::read_to_string(&whole).unwrap(), lines);
}
