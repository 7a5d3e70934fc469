//! The command under rules with letters, hexagons or B0, and on Golly's other grids.

use std::collections::BTreeSet;

use super::{Folder, run};

const ANTI_LIFE: &str = "B0123478/S01234678";

#[test]
fn a_report_names_the_grid_and_only_an_endless_one_has_a_background() {
    let bottle = run("run glider -g 40 --grid k8*,8 --json").json();
    assert_eq!((&bottle["topology"], &bottle["population"]), (&"golly:K8*,8".into(), &5.into()));
    for (options, background) in
        [("-g 1", Some("live")), ("-g 2", Some("dead")), ("-g 1 --torus 9x9", None)]
    {
        let report = run(&format!("run glider --rule B026/S1 --json {options}")).json();
        assert_eq!(report.get("background").and_then(|at| at.as_str()), background);
    }
}

#[test]
fn b0_on_a_finite_grid_warns_where_golly_differs_and_converts() {
    let folder = Folder::new();
    folder.write("golly.rle", &format!("x = 3, y = 3, rule = {ANTI_LIFE}:T16,16\nb2o$2o$bo!"));
    let ours = folder.run("run golly.rle -g 10 --json");
    ours.assert_says(0, "--invert");
    assert_eq!(ours.json()["population"], 256);

    folder.run("run golly.rle --invert -g 10 -o ours.rle").assert_says(0, "ours.rle: under B0");
    folder.run("convert ours.rle back.rle --invert").quiet();
    assert_eq!(folder.run("bbox back.rle --json").json()["population"], 11);

    folder.pipe("x = 1, y = 1, rule = B026/S1:T9,9\no!", "info -").quiet();
    folder
        .pipe("#CXRLE Gen=1\nx = 1, y = 1, rule = B026/S1:T9,9\no!", "info -")
        .assert_says(0, "--invert");
    let walled = format!("x = 1, y = 1, rule = {ANTI_LIFE}:P9,9\no!");
    folder.pipe(&walled, "info -").assert_says(0, "--rule B3/S23 runs it as Golly does");
}

#[test]
fn a_checkpoint_keeps_the_background_and_the_grid() {
    for options in
        ["--rule B01245/S0125", "--rule tlife --grid C40,30", "--rule B2/S34H --grid T0,25"]
    {
        let (folder, start) = (Folder::new(), format!("run soup:20x20 {options}"));
        assert_eq!(folder.run(&format!("{start} -g 33 -o saved.rle")).code, 0);
        let whole = folder.run(&format!("{start} -g 100 --json"));
        let again = "run saved.rle --to-generation 100 --checkpoint later.yaml --json";
        assert_eq!(folder.run(again).code, 0);
        let resumed = folder.run(again);
        assert!(resumed.stderr.contains("generation 100"), "{resumed:?}");
        for field in ["population", "bounding_box", "background", "topology"] {
            assert_eq!(resumed.json()[field], whole.json()[field]);
        }
    }
}

#[test]
fn a_file_of_soups_on_a_klein_bottle_is_resumed_and_summed_up() {
    for name in ["a.csv", "a.jsonl"] {
        let (folder, search) =
            (Folder::new(), format!("soups --rule LeapLife --grid K20*,18 -o {name} --seeds"));
        folder.run(&format!("{search} 0..3")).quiet();
        folder.run(&format!("{search} 0..6")).assert_says(0, "has 3 of the 6");
        let summary = folder.run(&format!("census {name}")).quiet();
        assert!(summary.contains("--rule B2n3/S23-q --grid 'K20*,18'"), "{summary}");
    }
}

#[test]
fn a_config_places_ships_under_any_rule() {
    let place = |rule: &str, entry: &str| {
        Folder::new().pipe(&format!("rule: {rule}\npatterns: [{entry}]\n"), "bbox - --json")
    };
    let far = place(ANTI_LIFE, "{pattern: glider, heading: north-west, advance: -400}");
    assert_eq!(far.json()["bounding_box"]["min_x"], 100);
    let odd = place("B026/S1", "{pattern: glider, advance: 1}");
    assert!(odd.code == 1 && odd.stderr.contains("`advance` must be even"), "{odd:?}");
}

#[test]
fn a_hexagon_has_its_six_neighbours_at_one_distance() {
    let folder = Folder::new();
    folder.write("ring.rle", "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!");
    folder.run("render ring.rle -o ring.svg --cell-size 30").quiet();
    let svg = folder.read("ring.svg");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let live = svg
        .descendants()
        .filter(|at| at.has_tag_name("polygon") && at.attribute("fill") != Some("#ffffff"));
    let tips = Vec::from_iter(live.map(|at| {
        let (x, y) =
            at.attribute("points").unwrap().split(' ').next().unwrap().split_once(',').unwrap();
        [x, y].map(|at| at.parse::<f64>().unwrap() as i64)
    }));
    let middle = [0, 1].map(|axis| tips.iter().map(|tip| tip[axis]).sum::<i64>() / 6);
    let steps = BTreeSet::from_iter(tips.iter().map(|[x, y]| (x - middle[0], y - middle[1])));
    assert_eq!(steps, [(-15, -30), (15, -30), (-30, 0), (30, 0), (-15, 30), (15, 30)].into());

    // Each hexagon has the area of a square.
    let pattern = crate::support::read(folder.read("ring.rle"));
    for cell in [2, 7, 30, 31] {
        let mut options = sparselife::render::RenderOptions::default();
        (options.sizing, options.grid_lines) = (sparselife::render::Sizing::Cell(cell), false);
        let pixels = sparselife::render::draw(&pattern, &options).unwrap().to_rgb();
        let live = pixels.chunks(3).filter(|pixel| *pixel != [255; 3]).count() as u32;
        assert!(live.abs_diff(6 * cell * cell) <= cell / 4 * 6, "{live} pixels at {cell}");
    }
}
