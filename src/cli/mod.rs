//! The command line: a file for each subcommand.

mod convert;
mod destination;
mod flags;
mod generate;
mod input;
mod output;
mod render;
mod solve;
mod stress;
mod validate;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  gridwalk-cli solve < sample.txt
  gridwalk-cli solve puzzles.ron --path --count
  gridwalk-cli convert puzzles.ron tests.zip --judge hdu
  gridwalk-cli validate --judge hdu 01.in 02.in
  gridwalk-cli generate letters --size 8x8 --seed week-4 --unique -o week-4.ron
  gridwalk-cli render week-4.ron week-4.pdf
  gridwalk-cli stress --judge hdu -o failing.ron -- ./a.out";

/// Solves, converts, generates and draws LETTERS and FatMouse and Cheese puzzles
#[derive(Parser)]
#[command(name = "gridwalk-cli", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Setting up all their arguments takes longer than most solves, so only the chosen subcommand's are. A doc comment
// on a struct of arguments would then replace its line of help, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print each puzzle's best score
    Solve(solve::Args),
    /// Write puzzles in another format
    Convert(convert::Args),
    /// Make seeded puzzles or test data
    Generate(generate::Args),
    /// Draw a puzzle as SVG or PNG, a replay as GIF or PDF, or a file's puzzles as a PDF booklet or a web page
    Render(render::Args),
    /// Check input files as strictly as a judge's validator
    Validate(validate::Args),
    /// Test your own solution, and find the smallest board that breaks it
    Stress(stress::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Arguments that clap accepts one by one, but that make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct UsageError(String);

/// Runs the command line. Exit 1 is bad input or a failed check, and 2 is bad usage.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Solve(args) => solve::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridwalk-cli", &mut script);
            output::print(&script)
        }
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}
