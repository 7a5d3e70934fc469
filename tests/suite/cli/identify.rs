//! `identify` and `collide`: their fields, files and exit codes.

use serde_json::{Value, from_str, json, to_string};
use sparselife::Collider;

use super::{Folder, run};
use crate::support::builtin;

#[test]
fn identify_gives_all_of_fate_and_the_fields_of_the_contract() {
    for name in ["pulsar", "r-pentomino", "gosper-glider-gun"] {
        let [fate, found] =
            ["fate", "identify"].map(|command| run(&format!("{command} {name} --json")).json());
        assert!(
            fate.as_object().unwrap().iter().all(|(field, value)| found.get(field) == Some(value))
        );
        let report = builtin(name).identify().unwrap().report(&builtin(name));
        let numbers =
            |report: &Value| ["heat", "volatility", "mod"].map(|field| report[field].as_f64());
        assert_eq!(numbers(&from_str(&to_string(&report).unwrap()).unwrap()), numbers(&found));
        assert!(
            run(&format!("identify {name}"))
                .quiet()
                .starts_with(&run(&format!("fate {name}")).quiet())
        );
    }
    let toad = run("identify toad --json").json();
    for (field, value) in [
        ("apgcode", json!("xp2_7e")),
        ("name", json!("toad")),
        ("mod", json!(2)),
        ("heat", json!(8)),
        ("volatility", json!(0.8)),
        ("strict_volatility", json!(0.8)),
        ("min_population", json!(6)),
        ("max_population", json!(6)),
        ("envelope", run("bbox toad -g 2 --envelope --json").json()["envelope"].clone()),
        ("growth", Value::Null),
        ("emits", Value::Null),
    ] {
        assert_eq!(toad.get(field), Some(&value), "{field}");
    }
    for rule in ["min_rule", "max_rule"].map(|field| toad[field].as_str().unwrap()) {
        assert_eq!(run(&format!("identify toad --rule {rule} --json")).json()["apgcode"], "xp2_7e");
    }
}

#[test]
fn a_gun_says_what_it_emits() {
    let gun = run("identify gosper-glider-gun --json").json();
    let glider =
        json!({"apgcode": "xq4_153", "name": "glider", "count": 1, "direction": "south-east"});
    assert_eq!([&gun["growth"], &gun["emits"]], [&json!("linear"), &json!([glider])]);
    assert!(
        run("identify gosper-glider-gun --csv").quiet().contains(",linear,xq4_153:1:south-east,")
    );
}

#[test]
fn csv_has_a_value_for_each_column() {
    let csv = run("identify glider --csv").quiet();
    let [header, row] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert!(
        row.ends_with(",xq4_153,glider,2,4,,,5,5,B3/S23,B3678/S0235678,,,0,0,3,3,4,4,B3aijn/S2ae3jnr,B2ikn34-r5-n678/S0234-k5678"),
        "{row}"
    );
    assert_eq!(header.split(',').count(), row.split(',').count());

    let csv = run("collide glider block --csv").quiet();
    assert!(csv.starts_with("angle,rle,fate,settles_at,") && csv.lines().count() == 7, "{csv}");
    assert!(
        csv.lines()
            .all(|line| line.split(',').count() == csv.lines().next().unwrap().split(',').count())
    );
    assert_eq!(run("collide glider block --makes pulsar --csv").quiet().lines().count(), 1);
}

#[test]
fn the_text_says_why_a_figure_is_missing() {
    for (words, why) in [
        ("diehard", "no cell is left"),
        ("r-pentomino", "part for ever"),
        ("acorn -g 100", "its fate is unknown"),
        ("lwss", "volatility: a ship"),
        ("pulsar --max-work 10", "--max-work"),
    ] {
        let text = run(&format!("identify {words}")).quiet();
        assert!(
            text.lines().any(|line| line.starts_with("missing") && line.contains(why)),
            "{text}"
        );
    }
    let stopped =
        run("identify glider --torus 1000003x1000033 --max-work 1e18 --max-memory 20M --json");
    stopped.assert_says(3, "more memory than --max-memory");
    assert!(stopped.json()["fate"] == "oscillator" && stopped.json()["heat"].is_null());
}

#[test]
fn a_line_of_collide_has_the_fate_of_its_start() {
    let (folder, printed) = (Folder::new(), run("collide glider block --json").quiet());
    let found = Collider::default().collide(&builtin("glider"), &builtin("block")).unwrap();
    assert_eq!(printed, String::from_iter(found.map(|at| to_string(&at.unwrap()).unwrap() + "\n")));
    for line in printed.lines() {
        let mut line: serde_json::Map<String, Value> = from_str(line).unwrap();
        let (angle, rle) = (line.remove("angle").unwrap(), line.remove("rle").unwrap());
        assert_eq!(angle, Value::Null);
        assert_eq!(folder.pipe(rle.as_str().unwrap(), "fate - --json").json(), Value::Object(line));
    }
}

#[test]
fn collide_filters_and_writes_its_starts() {
    let folder = Folder::new();
    let printed = folder
        .pipe("bo$2bo$3o!", "collide - - --makes pond --makes block -o ponds.rle --json")
        .quiet();
    let starts = printed.lines().count();
    assert!(
        starts > 0 && printed.lines().all(|line| line.contains("pond") && line.contains("block"))
    );
    assert_eq!(folder.run("info ponds.rle --json").json()["population"], 10 * starts);
    let none =
        folder.run("collide glider block --rule HighLife --makes pulsar -o none.rle").quiet();
    assert_eq!(none, "0 of 6 collisions\n");
    assert!(folder.read("none.rle").contains("B36/S23"));
}

#[test]
fn collide_says_what_is_wrong() {
    run("collide block blinker").assert_says(2, "cannot meet");
    run("collide glider acorn").assert_says(2, "the second pattern is no ship");
    run("collide glider replicator").assert_says(2, "--rule");
    run("collide glider block --torus 30x30").assert_says(2, "--plane");
    run("collide glider block --makes blok").assert_says(2, "no object is called");
    run("collide glider block -o starts.txt2").assert_says(2, "the extension");
    let endless =
        "collide glider block --rule B3/S236 --max-population 1e12 -g 1e12 --timeout 200ms";
    run(endless).assert_says(3, "--timeout");
}
