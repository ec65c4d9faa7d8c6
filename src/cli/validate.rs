use std::path::PathBuf;

use anyhow::{Result, bail};

use super::input::Input;
use super::{flags, output};
use crate::format::Problem;
use crate::{plural, storage};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The problem whose layout and limits the files must keep to
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Problem,
    /// Input files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut faulty = 0;
    for path in &args.files {
        let input = Input::open(path, |file| Ok(Box::new(storage::read_all(file)?)));
        let (line, is_valid) = match input {
            Ok(Input { name, bytes, .. }) => match args.judge.validate(&bytes) {
                Ok(()) => (format!("{name}: valid"), true),
                Err(fault) => (format!("{name}: {fault}"), false),
            },
            Err(error) => (format!("{error:#}"), false),
        };
        faulty += usize::from(!is_valid);
        // The verdict must reach the exit code even if nobody reads the report.
        let _ = output::print(format!("{line}\n").as_bytes());
    }
    if faulty > 0 {
        bail!("{faulty} of {} not valid for {}", plural(args.files.len(), "file"), args.judge);
    }
    Ok(())
}
