//! The manual's `console` examples print what they show.

use super::Folder;

const PAGES: [&str; 10] = [
    include_str!("../../../README.md"),
    include_str!("../../../docs/commands.md"),
    include_str!("../../../docs/formats.md"),
    include_str!("../../../docs/seeing.md"),
    include_str!("../../../docs/fate.md"),
    include_str!("../../../docs/long-runs.md"),
    include_str!("../../../docs/ships.md"),
    include_str!("../../../docs/identify.md"),
    include_str!("../../../docs/rules.md"),
    include_str!("../../../docs/soups.md"),
];

/// The engine that `auto` ends with depends on timing too. Of a row of `bench`, the first three columns
/// and the last are kept.
fn without_the_time(report: &str) -> Vec<String> {
    let is_steady = |line: &&str| {
        !["seconds", "engine", "vector path", "threads"].iter().any(|name| line.starts_with(name))
    };
    let steady_part = |line: &str| match line.strip_suffix("agrees") {
        Some(row) => row.split_whitespace().take(3).collect(),
        None => line.to_owned(),
    };
    report.lines().filter(is_steady).map(steady_part).collect()
}

#[test]
fn the_readmes_other_commands_work() {
    let folder = Folder::new();
    let commands: Vec<_> =
        PAGES[0].lines().filter_map(|line| line.strip_prefix("sparselife ")).collect();
    assert!(commands.len() >= 10);
    for command in commands {
        folder.run_example(command.split('#').next().unwrap().trim_end()).quiet();
    }
}

#[test]
fn examples_print_what_they_show() {
    for page in PAGES {
        let folder = Folder::new();
        // A config that starts with its name is there for the commands.
        for config in page.split("```").filter_map(|block| block.strip_prefix("yaml\n# ")) {
            let (name, text) = config.split_once('\n').unwrap();
            folder.write(name, text);
        }
        let blocks = page.split("```").filter_map(|block| block.strip_prefix("console"));
        let examples: Vec<_> =
            blocks.flat_map(|block| block.split("$ sparselife ").skip(1)).collect();
        assert!(!examples.is_empty());
        for example in examples {
            let (words, shown) = example.split_once('\n').unwrap();
            // A slow machine must not give up.
            let patience = if words.starts_with("bench") { " --timeout 1h" } else { "" };
            // No shell takes the quotes off.
            let printed = folder.run(&(words.trim_end().replace('\'', "") + patience)).quiet();
            assert_eq!(without_the_time(&printed), without_the_time(shown), "{words}");
        }
    }
}

#[test]
fn the_readmes_picture_is_what_its_command_makes() {
    let folder = Folder::new();
    let command = PAGES[3].lines().find(|line| line.ends_with("-o gun.gif")).unwrap();
    folder.run(command.trim_start_matches("sparselife ")).quiet();
    std::fs::write(folder.path("shown.gif"), include_bytes!("../../../docs/gun.gif")).unwrap();
    assert!(folder.gif("gun.gif") == folder.gif("shown.gif"));
}
