//! `fate`: its fields and exit codes.

use serde_json::{Value, json};

use super::{Folder, run};

#[test]
fn json_has_the_fields_of_the_contract() {
    let fate = run("fate r-pentomino --json").json();
    for (field, value) in [
        ("fate", json!("stabilises")),
        ("settles_at", json!(1103)),
        ("period", json!(2)),
        ("displacement", Value::Null),
        ("speed", Value::Null),
        ("population", json!(116)),
        ("stopped", Value::Null),
    ] {
        assert_eq!(fate.get(field), Some(&value), "{field}");
    }
    assert_eq!(fate["census"][0], json!({"apgcode": "xs4_33", "name": "block", "count": 8}));
    let gliders = &fate["escaping"][0];
    assert_eq!([&gliders["apgcode"], &gliders["count"]], [&json!("xq4_153"), &json!(6)]);
    assert_eq!(
        gliders["directions"][2],
        json!({"direction": "south-east", "displacement": {"x": 1, "y": 1}, "count": 3})
    );
    assert_eq!(fate["bounding_box"], run("bbox r-pentomino -g 1103 --json").json()["bounding_box"]);
    assert_eq!(fate["core_box"]["width"], 109);
}

#[test]
fn csv_is_one_row() {
    let csv = run("fate glider --csv").quiet();
    let [header, row] = csv.lines().collect::<Vec<_>>()[..] else { panic!("{csv}") };
    assert_eq!(row, "spaceship,0,4,1,1,c/4 diagonal,5,xq4_153:1,1,0,0,2,2,3,3,,,,,,");
    assert_eq!(header.split(',').count(), row.split(',').count());
}

#[test]
fn an_apgcode_is_a_pattern_unless_a_file_has_its_name() {
    let folder = Folder::new();
    assert_eq!(folder.run("fate xq4_6frc --json").json()["speed"], "c/2 orthogonal");
    assert_eq!(folder.run("info xq4_153 --json").json()["name"], "glider");
    assert_eq!(folder.run("bbox xp2_7 --torus 9x9 -g 1 --json").json()["population"], 3);
    folder.run("run xs4_3 -g 1").assert_says(1, "xs4_3: the apgcode is mistyped or cut short");
    folder.run("info xs4_33.rle").assert_says(1, "no such file");
    folder.write("xq4_153", "2o$2o!");
    assert_eq!(folder.run("fate xq4_153 --json").json()["fate"], "still_life");
}

#[test]
fn only_the_limits_of_the_machine_are_failures() {
    let early = run("fate acorn -g 100 --json");
    assert_eq!((early.code, &early.json()["fate"]), (0, &json!("unknown")));
    assert_eq!(early.json()["stopped"]["generation"], 100);
    assert!(early.json()["population"].is_null() && early.json()["census"].is_null());
    let outgrown = run("fate soup:16x16 --rule Seeds --json");
    assert_eq!((outgrown.code, &outgrown.json()["stopped"]["limit"]), (0, &json!("population")));

    for (option, limit) in [("--timeout 200ms", "time"), ("--max-memory 2M", "memory")] {
        let stopped = run(&format!("fate soup:16x16 --rule Seeds --json {option}"));
        stopped.assert_says(3, "stopped at generation");
        assert_eq!(stopped.json()["stopped"]["limit"], limit);
    }
    run("fate glider --rule B9/S").assert_says(2, "0 to 8");
}

#[test]
fn an_unknown_says_how_to_go_on_and_marks_its_guess() {
    let folder = Folder::new();
    folder.write(
        "far.yaml",
        "patterns: [{pattern: gosper-glider-gun}, {pattern: block, at: [1000014, 1000000]}]",
    );
    let text = folder.run("fate far.yaml").quiet();
    assert!(text.contains("as in -g 1e7") && text.contains("not proven: linear growth"), "{text}");
    let unknown = folder.run("fate far.yaml --json").json();
    assert_eq!([&unknown["growth"], &unknown["guess"]["growth"]], [&Value::Null, &json!("linear")]);
    let proven = folder.run("fate far.yaml -g 1e7 --json").json();
    assert_eq!([&proven["growth"], &proven["guess"]], [&json!("linear"), &Value::Null]);

    assert!(run("fate soup:16x16 --rule Seeds").quiet().contains("raise --max-population"));
}

#[test]
fn a_missing_field_says_why() {
    let folder = Folder::new();
    folder.write("ships.yaml", "patterns: [{pattern: lwss}, {pattern: glider, at: [0, 20]}]");
    folder.write("stripes.rle", "6o2$6o!");
    for (arguments, field, reason) in [
        ("gosper-glider-gun", "census", "it grows for ever"),
        ("ships.yaml", "period", "only ships are left"),
        ("stripes.rle --torus 6x4", "census", "this grid"),
    ] {
        let text = folder.run(&format!("fate {arguments}")).quiet();
        assert!(
            text.lines().any(|line| line.starts_with(field) && line.contains(reason)),
            "{text}"
        );
    }
}

#[test]
fn a_long_apgcode_keeps_the_columns_of_the_census() {
    let (folder, code) = (Folder::new(), "xp46_033y133zzzckgsxsgkczz0cc");
    folder.write(
        "both.yaml",
        &format!("patterns: [{{pattern: {code}}}, {{pattern: glider, at: [99, 99]}}]"),
    );
    let text = folder.run("fate both.yaml").quiet();
    let line = |word| text.lines().find(|line| line.contains(word)).unwrap();
    let column = line("apgcode").find("escaping").unwrap();
    assert!(line(code).len() < column && line("xq4_153")[column..].starts_with("1 "), "{text}");
}
