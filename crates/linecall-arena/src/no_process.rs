//! Stands in where there are no process groups, without which a player's children could not be ended.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) enum Warden {}

pub(crate) enum Process {}

impl Warden {
    pub(crate) fn start(_: Option<&Path>) -> io::Result<Warden> {
        let cause = "files and commands can play only on Linux, macOS and the like; try WSL";
        Err(io::Error::new(ErrorKind::Unsupported, cause))
    }
}

impl Process {
    pub(crate) fn start(_: Command, warden: &Arc<Warden>) -> io::Result<Process> {
        match **warden {}
    }

    pub(crate) fn ask(
        &mut self,
        _: &[u8],
        _: Duration,
        _: &AtomicBool,
    ) -> io::Result<(Option<String>, Duration)> {
        match *self {}
    }

    pub(crate) fn clear_log(&mut self) {}

    pub(crate) fn into_log(self) -> String {
        match self {}
    }
}
