//! What the commands print.

use serde_json::json;

use super::{Folder, run};

#[test]
fn the_main_job() {
    let folder = Folder::new();
    folder.write("gun.rle", include_str!("../../../patterns/gosper-glider-gun.rle"));
    let report = folder.run("run gun.rle -g 10000").quiet();
    let expected = "generation    10000\npopulation    1713\nbounding box  (0, 0)..(2517, 2504)\n\
                    size          2518x2505\nrule          B3/S23\ntopology      plane\nengine        ";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn json_has_the_fields_of_the_interface() {
    let expected = r#"{"generation":6000,"population":5,"bounding_box":{"min_x":1500,"min_y":1500,"max_x":1502,"max_y":1502,"width":3,"height":3},"rule":"B3/S23","topology":"plane","stale_at":null}"#;
    assert_eq!(run("bbox glider -g 6,000 --json").quiet().trim_end(), expected);
    let report = run("run diehard -g 130 --engine cells --json").json();
    assert_eq!((&report["bounding_box"], &report["engine"]), (&json!(null), &json!("cells")));
    assert!(report["seconds"].is_f64());
    let far = run("run block -g 1e30 --json").quiet();
    assert!(far.starts_with(r#"{"generation":1000000000000000000000000000000,"#), "{far}");
}

#[test]
fn a_torus_has_a_wrapped_box_too() {
    let report = run("bbox glider --torus 30x15 -g 56 --json").json();
    assert_eq!(
        (&report["topology"], &report["bounding_box"]["height"]),
        (&json!("torus:30x15"), &json!(15))
    );
    assert_eq!(report["wrapped_box"], json!({"x": 14, "y": 14, "width": 3, "height": 3}));
}

#[test]
fn every_reports_the_start_each_stride_and_the_end_once() {
    let expected = "generation,population,min_x,min_y,max_x,max_y,width,height\n\
                    0,5,0,0,2,2,3,3\n8,5,2,2,4,4,3,3\n16,5,4,4,6,6,3,3\n";
    assert_eq!(run("run glider -g 16 --every 8 --csv").quiet(), expected);
    assert_eq!(
        run("run glider -g 20 --every 8 --csv").quiet(),
        format!("{expected}20,5,5,5,7,7,3,3\n")
    );
    assert!(run("run diehard -g 130 --csv").quiet().ends_with("height\n130,0,,,,,,\n"));
    let table = run("bbox diehard -g 130 --every 100").quiet();
    assert_eq!(table.lines().map(str::len).collect::<Vec<_>>(), [87; 4]);
}

#[test]
fn every_works_at_any_scale() {
    for engine in ["auto", "hashlife"] {
        let rows =
            run(&format!("run gosper-glider-gun -g 3e30 --every 6e29 --csv --engine {engine}"));
        let rows = rows.quiet();
        let populations = rows.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().parse());
        assert!(populations.eq((0..=5).map(|row| Ok(36 + row * 10u128.pow(29)))), "{rows}");
    }
}

#[test]
fn verbose_says_what_was_chosen_and_why() {
    let notes = |words| run(words).stderr;
    assert!(
        notes("run demo -g 1e30 -v").contains("chose tiles, the fastest engine for a finite grid")
    );
    assert!(notes("run demo -g 1e30 -v").contains("so whole periods are jumped"));
    assert!(notes("run acorn -g 1e30 -v").contains("changed to hashlife, because"));
    assert_eq!(notes("run glider -g 9 -v --engine cells"), "note: chose cells, as --engine asks\n");
}

#[test]
fn until_stale_says_how_it_ended() {
    let rows = run("run diehard --until-stale --every 65 --json");
    rows.assert_says(0, "stale at generation 130");
    let stale_at =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["stale_at"].as_u64();
    assert_eq!(rows.stdout.lines().map(stale_at).collect::<Vec<_>>(), [None, None, Some(130)]);

    assert_eq!(run("run diehard --until-stale -g 129 --json").json()["stale_at"], json!(null));
    assert_eq!(run("run diehard -g 200 --json").json()["stale_at"], json!(null));
    let repeats = run("run lwss --until-stale --json").json();
    assert_eq!(repeats["repeats"], json!({"generation": 0, "displacement": {"x": 2, "y": 0}}));
    assert!(run("run blinker --until-stale").quiet().contains("generation 2 repeats generation 0"));
}

#[test]
fn options_override_the_rule_and_the_grid() {
    let world = |options: &str| {
        let report = run(&format!("bbox demo --json {options}")).json();
        format!("{} {}", report["rule"].as_str().unwrap(), report["topology"].as_str().unwrap())
    };
    assert_eq!(world("--rule HighLife"), "B36/S23 torus:30x15");
    assert_eq!(world("--rule B0/S:P20,20"), "B0/S bounded:20x20");
    assert_eq!(world("--plane"), "B3/S23 plane");

    let (folder, outside) = (Folder::new(), "#CXRLE Pos=-1,21\nx = 3, y = 1, rule = B0/S\n3o!");
    let wrapped = folder.pipe(outside, "bbox - --torus 10x10 --json").json();
    assert_eq!(wrapped["wrapped_box"], json!({"x": 9, "y": 1, "width": 3, "height": 1}));
    folder.pipe(outside, "bbox - --bounded 9x9").assert_says(0, "centred at (3, 4)..(5, 4)");
}

#[test]
fn soups_follow_their_seed_and_density() {
    let population = |options: &str| {
        run(&format!("bbox soup:300x200 --json{options}")).json()["population"].clone()
    };
    assert_eq!(population(""), population(" --seed 0 --density 0.5"));
    assert_ne!(population(""), population(" --seed 1"));
    assert_eq!(population(" --density 1"), 60_000);
    run("bbox glider --seed 1").assert_says(0, "apply only to a soup");
}

#[test]
fn patterns_are_listed_in_each_style() {
    let count = sparselife::Builtin::all().count();
    assert_eq!(run("patterns").quiet().lines().count(), count + 1);
    assert!(
        run("patterns --csv")
            .quiet()
            .contains("\ntoad,\"oscillator, period 2\",6,B3/S23,\"Simon Norton, 1970\"\n")
    );
    let lines = run("patterns --json").quiet();
    let first: serde_json::Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
    assert_eq!(
        (&first["name"], &first["population"], lines.lines().count()),
        (&json!("block"), &json!(4), count)
    );
}

#[test]
fn the_examples_in_the_help_work() {
    let folder = Folder::new();
    folder.write("my-pattern.rle", "4o!");
    for command in [
        "",
        "run ",
        "bbox ",
        "fate ",
        "identify ",
        "collide ",
        "soups ",
        "census ",
        "view ",
        "watch ",
        "objects ",
        "render ",
        "plot ",
        "patterns ",
    ] {
        let help = run(&format!("{command}--help")).quiet();
        let examples: Vec<_> =
            help.lines().filter_map(|line| line.strip_prefix("  sparselife ")).collect();
        assert!(examples.len() >= 3, "{help}");
        for example in examples {
            assert_eq!(folder.run_example(example).code, 0, "{example}");
        }
    }
}

#[test]
fn the_threads_do_not_change_a_result() {
    for engine in ["auto", "tiles", "hashlife"] {
        let [one, two, many] = ["1", "2", "1e9"].map(|threads| {
            run(&format!("run soup:900x900 -g 301 --engine {engine} --threads {threads} -o -"))
                .quiet()
        });
        assert!(one.len() > 50_000 && one == two && one == many, "{engine}");
    }
}
