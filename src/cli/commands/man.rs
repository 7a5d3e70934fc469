//! `sparselife man`.

use std::io;

use clap::{Args, Command};
use clap_mangen::roff::{Roff, roman};

use crate::{Error, cli::output::printer, error::Result};

const EXIT_CODES: [[&str; 2]; 5] = [
    ["0", "Done, or the reader closed the pipe."],
    ["1", "A bad or oversized file, a checkpoint of another run, or a failed read or write."],
    ["2", "Bad usage."],
    ["3", "The run reached --timeout, the memory limit or an engine's range."],
    [
        "129, 130, 143",
        "Hung up on, interrupted, terminated. As with 3, a run is still reported and saved.",
    ],
];

/// Print the manual page, in roff
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife man | man -l -
  sparselife man > ~/.local/share/man/man1/sparselife.1")]
pub struct ManArgs {}

impl ManArgs {
    pub fn execute(&self, program: Command) -> Result<()> {
        printer::print(&page(program).map_err(Error::from_stdout)?)
    }
}

/// One page, with a section for each command.
fn page(program: Command) -> io::Result<String> {
    // `clap_mangen` leaves out the text of an option that only the long help shows.
    let in_full = |command: Command| command.mut_args(|option| option.hide_short_help(false));
    let mut program = program.disable_help_subcommand(true).mut_subcommands(in_full);
    program.build();
    let (whole, mut start) = (clap_mangen::Man::new(program.clone()), Vec::new());
    whole.render_title(&mut start)?;
    whole.render_name_section(&mut start)?;
    whole.render_synopsis_section(&mut start)?;
    whole.render_options_section(&mut start)?;
    let mut page = String::from_utf8_lossy(&start).into_owned() + &examples(&program);
    for command in program.get_subcommands() {
        let (part, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        part.render_description_section(&mut text)?;
        part.render_synopsis_section(&mut text)?;
        part.render_options_section(&mut text)?;
        let text = String::from_utf8_lossy(&text).into_owned() + &examples(command);
        page += &format!(".SH \"SPARSELIFE {}\"\n", command.get_name().to_uppercase());
        page += &text.replace("\n.SH DESCRIPTION", "").replace("\n.SH ", "\n.SS ");
    }
    let mut codes = Roff::new();
    codes.control("SH", ["EXIT STATUS"]);
    for [code, meaning] in EXIT_CODES {
        codes.control("TP", []).text([roman(code)]).text([roman(meaning)]);
    }
    Ok(page + &codes.render())
}

fn examples(command: &Command) -> String {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    roff.control("SH", ["EXAMPLES"]).control("nf", []);
    for line in help.lines().filter(|&line| line != "Examples:") {
        roff.text([roman(line.trim_start())]);
    }
    roff.control("fi", []).render()
}
