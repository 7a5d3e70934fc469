//! `sparselife collide`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::{
    CollideError, Collider, Collision, Error, ObjectFilter, UBig,
    cli::{
        options::{EngineOptions, Overrides, Style, Timeout},
        output::{CollisionPrinter, Progress, console, last_of},
    },
    error::Result,
    run::Destination,
    signals,
    strings::count,
};

/// List every distinct way that two objects meet, with the result of each
///
/// Reflections, rotations and shifts in time are left out.
#[derive(Args)]
#[command(after_help = "\
Examples:
  sparselife collide glider glider
  sparselife collide glider lwss --makes beehive --json
  sparselife collide glider block --rule HighLife --csv
  sparselife collide glider glider --makes eater -o eaters.rle")]
pub struct CollideArgs {
    /// A ship: a pattern file, `-` for standard input, a built-in name or an apgcode
    #[arg(value_name = "A")]
    first: PathBuf,

    /// A ship, a still life or an oscillator
    #[arg(value_name = "B")]
    second: PathBuf,

    #[command(flatten)]
    overrides: Overrides,

    /// A collision is unknown if it has not settled after so many generations [default: 50000]
    #[arg(short, long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    generations: Option<UBig>,

    /// So is one that grows past this many live cells [default: 2000 and four times those of A and B]
    #[arg(long, value_name = "N", value_parser = count::count, allow_hyphen_values = true)]
    #[arg(help_heading = "Limits")]
    max_population: Option<UBig>,

    #[command(flatten, next_help_heading = "Limits")]
    timeout: Timeout,

    #[command(flatten, next_help_heading = "Advancing")]
    engine: EngineOptions,

    #[command(flatten)]
    style: Style,

    /// Keep those whose census has an object with this name or apgcode, or of this kind: still_life,
    /// oscillator or spaceship; given several times, it must have them all
    #[arg(long, value_name = "WHAT")]
    makes: Vec<ObjectFilter>,

    /// Write the starts side by side, far enough apart to run together
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl CollideArgs {
    pub fn execute(&self) -> Result<()> {
        let memory = self.engine.machine.memory.max_memory;
        let check = |path: &Path| Destination::check(path, None, memory);
        let output = self.output.as_deref().map(check).transpose()?;
        let collider = self.collider();
        let load = |path| self.overrides.load_to_run(path, &self.engine, &collider.limits);
        let first = load(&self.first)?;
        // Standard input can be read only once.
        let second = if self.second == self.first { first.clone() } else { load(&self.second)? };

        signals::defer();
        let collisions = collider.collide(&first, &second).map_err(|error| explained(error, 0))?;
        let (total, mut kept) = (collisions.len(), Vec::<Collision>::new());
        let mut printer = CollisionPrinter::new(self.style.row_format());
        let mut progress = Progress::new(&UBig::ZERO, &total.into());
        for (done, collision) in collisions.enumerate() {
            let collision = match collision {
                Ok(collision) => collision,
                Err(error) => {
                    drop(progress);
                    let printed = printer.finish(done);
                    return last_of(printed.err().into_iter().chain([explained(error, done)]));
                }
            };
            progress.show_count(&done.into(), format!("collision {done} of {total}"));
            if self.makes.iter().all(|wanted| collision.makes(wanted)) {
                progress.hidden(|| printer.add(&collision, &collider.limits));
                kept.extend(output.is_some().then_some(collision));
            }
            if printer.has_failed() && output.is_none() {
                break;
            }
        }
        drop(progress);
        let printed = printer.finish(total);

        let saved = output.map_or(Ok(()), |output| {
            let row =
                collider.side_by_side(&kept).map_err(|stop| Error::of_collisions(stop, total))?;
            let warnings = output.save(&row.with_rule(first.rule()))?;
            console::warnings(output.name(), &warnings);
            Ok(())
        });
        last_of(printed.err().into_iter().chain(saved.err()))
    }

    fn collider(&self) -> Collider {
        let usual = Collider::default();
        Collider {
            generations: self.generations.clone().unwrap_or(usual.generations),
            max_population: self.max_population.clone(),
            limits: self.timeout.limits(&self.engine.machine),
            settings: self.engine.settings(),
        }
    }
}

/// After so many collisions were done.
fn explained(error: CollideError, done: usize) -> Error {
    match error {
        CollideError::Stopped(stop) => Error::of_collisions(stop, done),
        CollideError::TwoRules => Error::usage(format!("{error}; --rule gives them one")),
        CollideError::FiniteGrid => Error::usage(format!("{error}; --plane drops the grid")),
        error => Error::usage(error),
    }
}
