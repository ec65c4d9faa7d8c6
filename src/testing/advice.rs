//! Says why a program could not be started, and what to give instead.

use std::io;
use std::path::Path;

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The usual command that runs a script like `path`.
pub fn interpreter_for(path: &Path) -> Option<&'static str> {
    Some(match extension(path).as_str() {
        "py" if cfg!(windows) => "python",
        "py" => "python3",
        "js" | "mjs" => "node",
        "rb" => "ruby",
        "sh" => "sh",
        "java" => "java",
        "jar" => "java -jar",
        _ => return None,
    })
}

fn compiler_for(path: &Path) -> Option<&'static str> {
    Some(match extension(path).as_str() {
        "cpp" | "cc" | "cxx" => "g++ -O2 -o solution",
        "c" => "gcc -O2 -o solution",
        "rs" => "rustc -O -o solution",
        "go" => "go build -o solution",
        _ => return None,
    })
}

pub(super) fn cannot_start(program: &Path, error: &io::Error) -> String {
    let name = program.display().to_string();
    let advice = if name.contains(' ') && !program.exists() {
        "if that is a program and its arguments, give them as separate words, with no quotes around the whole".into()
    } else if let Some(compiler) = compiler_for(program) {
        format!("it is source code, so compile it first, as with `{compiler} {name}`, and give ./solution")
    } else if let Some(interpreter) = interpreter_for(program) {
        format!("it is a script, so name its interpreter first: {interpreter} {name}")
    } else if error.kind() != io::ErrorKind::NotFound {
        error.to_string()
    } else if program.is_file() && program.components().count() == 1 {
        format!("a program in this folder is named like ./{name}")
    } else if program.is_file() {
        "the interpreter on its first line is missing, or that line ends in a carriage return".into()
    } else {
        "there is no such program".into()
    };
    format!("cannot start \"{name}\": {advice}")
}
