//! A small process that sees to it that no player's process outlives the run, even one that is killed.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

const VARIABLE: &str = "LINECALL_RUN";

pub(crate) struct Warden {
    run: String,
    /// Its process, and the players' process groups that are alive.
    state: Mutex<(Child, Vec<u32>)>,
}

impl Warden {
    /// It removes `folder` too.
    pub(crate) fn start(folder: Option<&Path>) -> io::Result<Warden> {
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let run = format!("{}-{now}-{:016x}", std::process::id(), fastrand::u64(..));
        let child = Command::new("/bin/sh")
            .args([
                "-c",
                include_str!("warden.sh"),
                "linecall-warden",
                &format!("{VARIABLE}={run}"),
            ])
            .args(folder)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Warden { run, state: Mutex::new((child, Vec::new())) })
    }

    /// Starts a process as the leader of a group of its own.
    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let child = command.env(VARIABLE, &self.run).process_group(0).spawn()?;
        self.change(|groups| groups.push(child.id()));
        Ok(child)
    }

    /// Forgets a group that was killed, before its number can be given to another.
    pub(crate) fn release(&self, group: u32) {
        self.change(|groups| groups.retain(|&own| own != group));
    }

    fn change(&self, change: impl FnOnce(&mut Vec<u32>)) {
        let (child, groups) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        change(groups);
        tell(child, &groups.iter().map(u32::to_string).collect::<Vec<_>>().join(" "));
    }
}

/// If somebody has killed it, the run still ends its players' groups by itself.
fn tell(warden: &mut Child, line: &str) {
    warden.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
}

impl Drop for Warden {
    fn drop(&mut self) {
        let (child, _) = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        // A fork of this process may hold the pipe open, so closing it would not do.
        tell(child, "end");
        let _ = child.wait();
    }
}
