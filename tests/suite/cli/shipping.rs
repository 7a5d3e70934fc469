//! The completions and the manual page have every option, under its own command.

use std::collections::BTreeSet;

use super::run;

fn commands() -> Vec<String> {
    let help = run("--help").quiet();
    let lines = help.lines().skip_while(|&line| line != "Commands:");
    let names =
        lines.take_while(|line| !line.is_empty()).filter_map(|line| line.strip_prefix("  "));
    let names = names.filter_map(|line| line.split(' ').next());
    let names = Vec::from_iter(names.filter(|name| !["", "help"].contains(name)).map(String::from));
    assert!(names.len() >= 14, "{names:?}");
    names
}

/// The word after `sign` in each line that has it.
fn words_after<'a>(sign: &str, lines: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let is_end = |c: char| !c.is_ascii_lowercase() && c != '-';
    lines.filter_map(|line| line.split_once(sign)?.1.split(is_end).next()).collect()
}

fn options_in(help: &str) -> BTreeSet<&str> {
    let lines = help.lines().filter(|line| line.get(6..8) == Some("--"));
    words_after("--", lines)
}

fn section<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text.split_once(start).unwrap_or_else(|| panic!("there is no {start}")).1;
    rest.split(end).next().unwrap()
}

#[test]
fn each_shell_completes_just_the_options_of_each_command() {
    let [bash, zsh, fish, powershell, elvish] = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| run(&format!("completions {shell}")).quiet());
    for command in commands() {
        let help = run(&format!("{command} --help")).quiet();
        let bash =
            section(&bash, &format!(" sparselife__subcmd__{command})\n            opts=\""), "\"");
        let zsh = section(&zsh, &format!("({command})\n_arguments"), ";;");
        // What an option rules out stands in brackets before it, and its text after it.
        let zsh = zsh.lines().filter(|line| !line.contains(" -- "));
        let zsh = zsh.filter_map(|line| line.split_once('[')?.0.rsplit(')').next());
        let own = format!("_using_subcommand {command}\"");
        let powershell = section(&powershell, &format!("'sparselife;{command}' {{"), "break");
        let elvish = section(&elvish, &format!("&'sparselife;{command}'= {{"), "\n        }");
        for (shell, completed) in [
            ("bash", words_after("--", bash.split(' '))),
            ("zsh", words_after("--", zsh)),
            ("fish", words_after(" -l ", fish.lines().filter(|line| line.contains(&own)))),
            ("powershell", words_after("new('--", powershell.lines())),
            ("elvish", words_after("cand --", elvish.lines())),
        ] {
            assert_eq!(completed, options_in(&help), "{shell}: {command}");
        }
    }
}

#[test]
fn the_manual_page_explains_each_option_under_its_command() {
    let page = run("man").quiet().replace(r"\-", "-");
    assert!(page.contains(".TH sparselife 1") && page.contains("EXIT STATUS"));
    for command in commands() {
        let help = run(&format!("{command} --help")).quiet();
        let part = section(&page, &format!(".SH \"SPARSELIFE {}\"", command.to_uppercase()), ".SH");
        // An entry is the option's line, and its text below that.
        let explained = part.split(".TP\n").skip(1).filter_map(|entry| {
            let (option, text) = entry.split_once('\n')?;
            text.starts_with(char::is_alphabetic).then_some(option)
        });
        assert_eq!(words_after(r"\fB--", explained), options_in(&help), "{command}");
    }
}
