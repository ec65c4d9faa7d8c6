use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::input::Input;
use super::{flags, output};
use crate::format::Problem;
use crate::{plural, storage, test_set};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The problem whose layout and limits the files must keep to
    #[arg(long, value_name = "PROBLEM", value_parser = flags::problem())]
    judge: Problem,
    /// Input files, zips or folders of them, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut checked = 0_usize;
    let mut faulty = 0;
    let mut report = |verdict: Result<String>| {
        checked += 1;
        faulty += usize::from(verdict.is_err());
        let line = verdict.map_or_else(|fault| format!("{fault:#}\n"), |name| format!("{name}: valid\n"));
        // The verdict must reach the exit code even if nobody reads the report.
        let _ = output::print(line.as_bytes());
    };
    let check = |name: String, bytes: &[u8]| args.judge.validate(bytes).context(name.clone()).map(|()| name);
    for path in &args.files {
        match test_set::inputs(path) {
            Ok(Some(inputs)) => {
                for (path, bytes) in inputs {
                    report(check(path.display().to_string().replace(char::is_control, "\u{FFFD}"), &bytes));
                }
            }
            Ok(None) => {
                let input = Input::open(path, |file| Ok(Box::new(storage::read_all(file)?)));
                report(input.and_then(|input| check(input.name, &input.bytes)));
            }
            Err(error) => report(Err(error)),
        }
    }
    if faulty > 0 {
        bail!("{faulty} of {} not valid for {}", plural(checked, "file"), args.judge);
    }
    Ok(())
}
