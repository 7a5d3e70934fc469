//! `sparselife completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use crate::{cli::output::printer, error::Result};

/// Print a script that lets a shell complete the commands and options
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife completions bash > ~/.local/share/bash-completion/completions/sparselife
  sparselife completions zsh > ~/.zfunc/_sparselife
  sparselife completions fish > ~/.config/fish/completions/sparselife.fish")]
pub struct CompletionsArgs {
    /// The shell that is to read it
    shell: Shell,
}

impl CompletionsArgs {
    pub fn execute(&self, mut program: Command) -> Result<()> {
        // The generator would panic on a closed pipe.
        let (mut script, name) = (Vec::new(), program.get_name().to_owned());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        printer::print(&String::from_utf8_lossy(&script))
    }
}
