//! `sparselife info`.

use serde_json::json;

use super::{Folder, run};

#[test]
fn json_has_the_fields_of_a_report_and_those_of_the_file() {
    let file =
        "#CXRLE Pos=-1,0 Gen=7\n#N Pair\n#C One.\n#C Two.\nx = 2, y = 1, rule = 23/36:P4,3\n2o!";
    let expected = json!({
        "generation": 7, "population": 2, "rule": "B36/S23", "topology": "bounded:4x3", "stale_at": null,
        "bounding_box": {"min_x": 1, "min_y": 1, "max_x": 2, "max_y": 1, "width": 2, "height": 1},
        "format": "rle", "name": "Pair", "author": null, "comments": ["One.", "Two."],
        "patterns": 1,
    });
    assert_eq!(Folder::new().pipe(file, "info - --json").json(), expected);
    assert_eq!(run("info soup:4x4 --json").json()["format"], json!(null));
    assert_eq!(run("info pulsar --csv").quiet(), run("bbox pulsar --csv").quiet());
}

#[test]
fn notes_stay_harmless_text() {
    let note = "\"a\"\\\x1B[2J\u{9B}\x7F\u{202E}\npopulation    9";
    let config = json!({"name": note, "author": note, "comments": [note], "initialLiveCells": []});
    let [text, line] =
        ["info -", "info - --json"].map(|words| Folder::new().pipe(&config.to_string(), words));
    for field in ["name", "author", "comments"] {
        assert_eq!(line.json()[field], config[field]);
    }
    let (text, line) = (text.quiet(), line.quiet());
    assert_eq!((text.lines().count(), line.lines().count()), (9, 1));
    assert!((text + &line).chars().all(|c| c == '\n' || (' '..='~').contains(&c)));
}
