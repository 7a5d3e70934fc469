//! The completions and the manual page name every command and option.

use super::run;

#[test]
fn the_completions_and_the_manual_page_have_every_option() {
    let mut texts: Vec<_> = ["bash", "zsh", "fish", "powershell", "elvish"]
        .map(|shell| run(&format!("completions {shell}")).quiet())
        .into();
    let page = run("man").quiet();
    assert!(page.contains(".TH sparselife 1") && page.contains("EXIT STATUS"));
    texts.push(page.replace(r"\-", "-"));
    let help = run("--help").quiet();
    let commands =
        help.lines().skip_while(|&line| line != "Commands:").take_while(|line| !line.is_empty());
    let commands: Vec<_> = commands
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() >= 14, "{commands:?}");
    for command in commands {
        let help = run(&format!("{command} --help")).quiet();
        let options =
            help.lines().filter_map(|line| line.get(6..)?.strip_prefix("--")?.split(' ').next());
        for word in options.chain([command]) {
            assert!(texts.iter().all(|text| text.contains(word)), "{command}: {word}");
        }
    }
}

#[test]
fn the_manual_page_explains_the_options_that_only_the_long_help_has() {
    let page = run("man").quiet();
    assert_eq!(
        page.matches("instruction set").count(),
        page.matches(r"\fB\-\-vector\-path\fR \fI").count()
    );
    assert!(page.contains("instruction set"));
}
