//! Reading and writing the YAML and JSON config.

use sparselife::format::{Format, Warning};

use crate::support::{assert_refused, builtin, cells, read, try_read, written};

#[test]
fn every_spelling_of_one_config() {
    for text in [
        "width: 10\nheight: 5\ninitialLiveCells:\n  - [1, 0]\n  - [2, 1]\n",
        "---\nWIDTH: 10 # it's [wide\nHeight: '5'\ninitial_live_cells: [[1, 0], [2, 1], [2, 1]]\n---\n",
        "initialLiveCells:\n- - 1\n  - 0\n- - 2.0\n  - +1\nrule: B3/S23:T10,5\nname:\n",
        "{width: 10, height: 5, topology: Torus,\n\tinitialLiveCells: [[1,0],[2,1]]}",
        "name: Conway's \"best\" * [1 & 2\nrule: 23/3\nwidth: 10\nheight: 5\ninitialLiveCells: [[1,0],[2,1]]",
        r#"{"width":10,"height":5,"name":null,"initialLiveCells":[[1,0],[2,1]]}"#,
    ] {
        let loaded = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(cells(&loaded.pattern), [(1, 0), (2, 1)].into(), "{text:?}");
        assert_eq!(loaded.pattern.topology().to_string(), "torus:10x5", "{text:?}");
        assert_eq!(loaded.warnings, [], "{text:?}");
    }
}

#[test]
fn any_valid_yaml_is_read_as_its_parser_reads_it() {
    for text in [
        "name: |\n  #1 glider\n  * moves\n  & \"more\n  ---\ninitialLiveCells: [[1, 0]]\n",
        "name: >-\n  [[[ x\n\n  !\n  ...\n# Note\ninitialLiveCells: [[1, 0]]\n",
        "name: |\n  x = 3, y = 1\n  3o!\ninitialLiveCells: [[1, 0]]\n",
        "name: |\n  OO\n  ```\n  [code]\n  <html>\ninitialLiveCells: [[1, 0]]\n",
        "{initialLiveCells: [[1, 0]], name: 'a long name, which PyYAML\n    # folds *'}\n",
        "{initialLiveCells: [[1, 0]], name: \"two\\\n    \\ lines ]\"}\n",
        "name: a plain\n  * one\ninitialLiveCells: [[1, 0]]\n",
        "--- {name: flow, initialLiveCells: [[1, 0]]}\n",
        "%YAML 1.1\n--- # start\nname: 'Try: [code]3o![/code]'\n? initialLiveCells\n: - [1, 0]\n...\n",
        "{\"name\": \"Try: [code]3o![/code]\", \"initialLiveCells\": [[1, 0]]}",
    ] {
        let pattern = try_read(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).pattern;
        let parsed: serde_yaml::Value = serde_yaml::from_str(text).unwrap();
        assert_eq!(pattern.notes().name.as_deref(), parsed["name"].as_str(), "{text:?}");
        assert_eq!(cells(&pattern), [(1, 0)].into(), "{text:?}");
        assert_eq!(pattern.notes().comments.len(), text.matches("# Note").count(), "{text:?}");
    }
    assert_refused("--- {width: 3}\n--- {height: 3}\n", "line 2: a second YAML document");
    let pasted = read("  ---\n\t# a\u{7}\n  initialLiveCells: [[1, 0]]\n\t\n  ---\n");
    assert_eq!(pasted.notes().comments, ["a\u{7}"]);
}

#[test]
fn integers_are_spelt_as_in_an_option() {
    let plain = "generation: 1024\nwidth: 10000000000\nheight: 2000\n\
                 initialLiveCells: [[1000, 1500]]\npatterns: [{pattern: glider, at: [1000000000, 1], rotate: -90}]";
    let spelt = "generation: 2^10\nwidth: 1E+10\nheight: 2,000\n\
                 initialLiveCells: [[1_000, 1.5e3]]\npatterns: [{pattern: glider, at: [1e9, 1], rotate: -9e1}]";
    assert_eq!(read(spelt), read(plain));
    for text in [r#"{"initialLiveCells": [[-1e9, "2^4"]]}"#, "#Life 1.06\n-1e9 2^4", "-10^9 1_6"] {
        assert_eq!(cells(&read(text)), [(-1_000_000_000, 16)].into(), "{text}");
    }
    assert_refused("initialLiveCells: [[1.25e1, 0]]", "expected a whole number");
    assert_refused("initialLiveCells: [[9^9999999999, 0]]", "digits");
}

#[test]
fn the_keys_choose_the_grid() {
    let grid = |keys: &str| {
        let loaded = try_read(format!("{keys}\ninitialLiveCells: []")).unwrap();
        (loaded.pattern.topology().to_string(), loaded.warnings)
    };
    assert_eq!(grid(""), ("plane".into(), vec![]));
    assert_eq!(grid("topology: bounded\nwidth: 3\nheight: 4"), ("bounded:3x4".into(), vec![]));
    assert_eq!(
        grid("topology: plane\nwidth: 3\nheight: 4"),
        ("plane".into(), vec![Warning::SizeIgnored])
    );
    assert_eq!(try_read("width: 3\nheight: 4").unwrap().warnings, [Warning::NoCells]);
}

#[test]
fn integers_of_any_length_stay_exact() {
    let long = "123456789012345678901234567890123456789012345678901";
    let json = format!(r#"{{"generation": {long}, "initialLiveCells": [[-{long}, 0]]}}"#);
    for text in [json.replace('"', ""), json] {
        let pattern = read(text);
        assert_eq!(pattern.generation().to_string(), long);
        assert_eq!(pattern.cells().next().unwrap().x.to_string(), format!("-{long}"));
    }
}

#[test]
fn faults_name_their_line() {
    let torus = "width: 3\nheight: 3\ninitialLiveCells:\n  - [0, 0]\n";
    assert_refused(
        format!("{torus}  - [3, 1]\n"),
        "line 5: the cell (3, 1) lies outside the grid (torus:3x3)",
    );
    assert_refused(
        format!("{torus}  - [1, 1.5]\n"),
        "line 5: expected a whole number, found `1.5`",
    );
    assert_refused(
        format!("{torus}  - [1, 1, 1]\n"),
        "line 5: initialLiveCells[1]: a cell is two numbers",
    );
    assert_refused(format!("{torus}  - 7\n"), "expected a cell `[x, y]`");
    assert_refused(format!("{torus}\t- [1, 1]\n"), "line 5: YAML is indented with spaces");
    assert_refused(format!("{torus}  - [1, 1\n"), "line 5: ");
    assert_refused(format!("{torus}Width: 4\n"), "line 5: the key `width` is given twice");
    assert_refused(format!("{torus}---\nwidth: 4\n"), "line 6: a second YAML document");
    assert_refused(format!("{torus}rule: Life:T4,4\n"), "line 5: the rule's suffix");
    assert_refused("name: a\nwidht: 3\n", "line 2: unknown key `widht`; did you mean `width`?");
    assert_refused("cells: []\n", "did you mean `initialLiveCells`?");
    assert_refused("colour: red\n", "the keys are width, height,");
    assert_refused("{\"width\": tru\n\n}", "line 1:");
    assert_refused("name: a\nheight: 3\n", "line 2: give both `width` and `height`");
    assert_refused("width: 3\nheight: 0\n", "line 2: width and height must be at least 1");
    assert_refused("topology: torus\n", "needs `width` and `height`");
    assert_refused("topology: klein\n", "expected `plane`, `torus`, `bounded`");
    assert_refused("topology: golly:S3,4\n", "a sphere is square");
    assert_refused(
        "topology: golly:S3\nwidth: 4\nheight: 4\n",
        "line 2: `width` and `height` are not those",
    );
    assert_refused("name: a\nrule: \"B9\\x2FS\"\n", "line 2: rule `B9/S`: a cell has 8");
    assert_refused(
        "{\"width\": 3,\n\"height\": true}",
        "line 2: expected a whole number, found `true`",
    );
    assert_refused(
        "{\"width\": 3, \"height\": 3,\n\"initialLiveCells\": [\n[0, 9]]}",
        "line 3: the cell (0, 9)",
    );
    assert_refused("{\"initialLiveCells\": [\n[0, 0],", "line 2: EOF");
    assert_refused("{}\n{}", "line 2: trailing characters");
    assert_refused("{\n// saved\n\"width\": 3}", "line 2: JSON has no comments");
    assert_refused("{\"width\": 3,\n  /* tall */ \"height\": 9}", "line 2: JSON has no comments");
}

#[test]
fn a_few_bytes_cannot_take_the_machine() {
    assert_refused("initialLiveCells:\n  - &a [0, 0]\n  - *a\n", "line 2: YAML anchors, aliases");
    for opening in ["[", "[\n", "{a: ", "[\"]\", "] {
        assert_refused(format!("initialLiveCells: {}", opening.repeat(100_000)), "depth of 32");
    }
    assert_refused(format!("initialLiveCells: {}", "[\"\n]\", ".repeat(100_000)), "depth of 32");
    assert_refused(format!("{{\"name\": {}", "[".repeat(100_000)), "line 1");
    assert_refused(format!("name: {}", "a".repeat(16 << 20)), "16 MiB");
}

#[test]
fn the_written_forms() {
    let pattern = read(
        "#CXRLE Pos=-2,-1 Gen=7\n#N Pair\n#C Two cells.\nx = 2, y = 1, rule = Seeds:P4,3\n2o!",
    );
    let yaml = "# Two cells.\nname: \"Pair\"\nrule: B2/S\ntopology: bounded\nwidth: 4\nheight: 3\n\
                generation: 7\ninitialLiveCells:\n  - [0, 0]\n  - [1, 0]\n";
    assert_eq!(written(&pattern, Format::Yaml), yaml);
    let mut json: serde_json::Value =
        serde_json::from_str(&written(&pattern, Format::Json)).unwrap();
    let comments = json.as_object_mut().unwrap().remove("comments");
    assert_eq!(comments, Some(serde_json::json!(["Two cells."])));
    assert_eq!(json, serde_yaml::from_str::<serde_json::Value>(yaml).unwrap());
    for format in [Format::Yaml, Format::Json] {
        assert_eq!(read(written(&builtin("glider"), format)), builtin("glider"));
    }
}
