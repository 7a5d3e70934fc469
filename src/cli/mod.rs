//! The command line. It parses, asks the library, and prints.

mod browser;
mod commands;
pub(crate) mod options;
mod output;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, error::ErrorKind};

use self::output::{Invocation, announce, usage_error};
use crate::{Error, error::Result, platform::tune_the_allocator, signals};

const EXAMPLES: &str = "\
Examples:
  sparselife run gosper-glider-gun -g 10000
  sparselife run my-pattern.rle --until-stale -o settled.rle
  sparselife bbox glider -g 1e30
  sparselife run acorn -g 1e9 --checkpoint acorn.mc
  sparselife objects gosper-glider-gun -g 1e30
  sparselife fate r-pentomino
  sparselife identify pentadecathlon
  sparselife collide glider glider --makes block
  sparselife soups --seeds 0..1000 -o soups.csv
  sparselife view acorn
  sparselife watch
  sparselife render pulsar -g 2 -o pulsar.gif
  sparselife info my-pattern.rle
  sparselife convert my-pattern.rle my-pattern.cells
  sparselife bench
  sparselife patterns";

/// Conway's Game of Life and its B/S relatives, on a plane with no edge or on a finite grid
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Run(commands::RunArgs),
    Bbox(commands::BboxArgs),
    Objects(commands::ObjectsArgs),
    Fate(commands::FateArgs),
    Identify(commands::IdentifyArgs),
    Collide(commands::CollideArgs),
    Soups(commands::SoupsArgs),
    Census(commands::CensusArgs),
    View(commands::ViewArgs),
    Watch(commands::WatchArgs),
    Render(commands::RenderArgs),
    Plot(commands::PlotArgs),
    Info(commands::InfoArgs),
    Convert(commands::ConvertArgs),
    Bench(commands::BenchArgs),
    Patterns(commands::PatternsArgs),
    Completions(commands::CompletionsArgs),
    Man(commands::ManArgs),
}

/// Runs the command that the arguments name, the first of which is the program. Gives the exit code.
pub fn main(arguments: &[OsString]) -> u8 {
    signals::listen();
    let outcome = match parse(arguments) {
        Ok(command) => command.execute(arguments),
        Err(help) if help.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            help.exit()
        }
        Err(help) if !help.use_stderr() => help.print().map_err(Error::from_stdout),
        Err(error) => Err(usage_error(&error)),
    };
    outcome.err().map_or(0, announce)
}

fn parse(arguments: &[OsString]) -> Result<Command, clap::Error> {
    let matches = Cli::command().try_get_matches_from(arguments)?;
    let max_memory =
        matches.subcommand().and_then(|(_, own)| own.try_get_one("max_memory").ok()?);
    tune_the_allocator(max_memory.copied());
    Ok(Cli::from_arg_matches(&matches)?.command)
}

impl Command {
    fn execute(&self, arguments: &[OsString]) -> Result<()> {
        let invocation = || Invocation::of(Cli::command(), arguments);
        match self {
            Self::Run(command) => command.execute(&invocation),
            Self::Bbox(command) => command.execute(&invocation),
            Self::Objects(command) => command.execute(),
            Self::Fate(command) => command.execute(),
            Self::Identify(command) => command.execute(),
            Self::Collide(command) => command.execute(),
            Self::Soups(command) => command.execute(&invocation),
            Self::Census(command) => command.execute(),
            Self::View(command) => command.execute(),
            Self::Watch(command) => command.execute(),
            Self::Render(command) => command.execute(),
            Self::Plot(command) => command.execute(),
            Self::Info(command) => command.execute(),
            Self::Convert(command) => command.execute(),
            Self::Bench(command) => command.execute(),
            Self::Patterns(command) => command.execute(),
            Self::Completions(command) => command.execute(Cli::command()),
            Self::Man(command) => command.execute(Cli::command()),
        }
    }
}
