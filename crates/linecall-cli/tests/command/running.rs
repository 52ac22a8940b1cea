//! Runs the command, and keeps what it printed.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_linecall");

#[derive(Debug, PartialEq)]
pub(crate) struct Done {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Done {
    pub(crate) fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of each line of JSON, or the code of its error.
    pub(crate) fn column(&self, name: &str) -> Vec<String> {
        let plain = |value: &Value| value.as_str().map_or(value.to_string(), Into::into);
        let field = |line: &Value| plain(line.get(name).unwrap_or(&line["error"]["code"]));
        self.lines().iter().map(field).collect()
    }
}

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The command with these arguments, which are split at spaces.
pub(crate) fn linecall(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

pub(crate) fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Done {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may end without reading it all.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let (out, err) = (text(output.stdout), text(output.stderr));
    Done { code: output.status.code().expect(&err), out, err }
}

pub(crate) fn run(arguments: &str, input: impl AsRef<[u8]>) -> Done {
    finish(&mut linecall(arguments), input)
}

pub(crate) fn run_in(folder: impl AsRef<Path>, arguments: &str) -> Done {
    finish(linecall(arguments).current_dir(folder.as_ref()), "")
}

/// A new folder with these files in it.
pub(crate) fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// An `.npy` file of bytes, whose shape is written as Python would.
pub(crate) fn npy(shape: &str, cells: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), cells]
        .concat()
}

/// The arguments of each hint in a message.
pub(crate) fn flags_in(message: &str) -> Vec<Vec<String>> {
    let flags = message.split("hint: with `").skip(1).filter_map(|hint| hint.split('`').next());
    flags.map(|flags| shlex::split(flags).unwrap()).collect()
}
