//! A player's process, which is asked a line at a time. Nothing that it does can hold the caller up.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use crate::stopwatch::{SHORT_MOVE, Stopwatch};
pub(crate) use crate::warden::Warden;

/// So much is kept of the end of its standard error, and so long an answer may be.
const LOG_BYTES: usize = 2000;

/// How often a wait looks whether the run is to stop, and whether the process has ended.
const TICK: Duration = Duration::from_millis(50);

/// No pipe holds more than so many reads.
const READS_OF_A_FULL_PIPE: usize = 256;

pub(crate) struct Process {
    child: Child,
    input: ChildStdin,
    /// Each is `None` once it is closed.
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unread: Vec<u8>,
    log: Vec<u8>,
    /// `None` once it is killed.
    warden: Option<Arc<Warden>>,
}

/// Appends what can be read without waiting, and says whether there was any.
fn read_some(pipe: &mut Option<impl Read>, bytes: &mut Vec<u8>) -> bool {
    let mut block = [0; 4096];
    match pipe.as_mut().map(|pipe| pipe.read(&mut block)) {
        Some(Ok(length @ 1..)) => {
            bytes.extend_from_slice(&block[..length]);
            return true;
        }
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
    false
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Process {
    pub(crate) fn start(mut command: Command, warden: &Arc<Warden>) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = warden.spawn(&mut command)?;
        let input = child.stdin.take().ok_or(ErrorKind::BrokenPipe)?;
        let (output, errors) = (child.stdout.take(), child.stderr.take());
        let (unread, log, warden) = (Vec::new(), Vec::new(), Some(warden.clone()));
        let process = Process { child, input, output, errors, unread, log, warden };
        ioctl_fionbio(&process.input, true)?;
        process.output.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        process.errors.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        Ok(process)
    }

    /// Its next line, and the time that it is charged. There is no line if it has ended, or if that
    /// time has passed what is `allowed`.
    pub(crate) fn ask(
        &mut self,
        mut request: &[u8],
        allowed: Duration,
        stop: &AtomicBool,
    ) -> io::Result<(Option<String>, Duration)> {
        let (mut stopwatch, mut deadline) = (Stopwatch::start(self.child.id()), allowed);
        loop {
            if !request.is_empty() {
                request = match self.input.write(request) {
                    Ok(length) => &request[length..],
                    Err(error) if is_transient(&error) => request,
                    // It may have answered without reading.
                    Err(_) => &[],
                };
            }
            let line = self.take_line();
            if line.is_some() || self.output.is_none() {
                return Ok((line, stopwatch.charge()));
            }
            let elapsed = stopwatch.elapsed();
            if elapsed > deadline {
                match stopwatch.charge() {
                    charge if charge > allowed => return Ok((None, charge)),
                    charge => deadline = elapsed + (allowed - charge),
                }
            }
            if stop.load(Relaxed) {
                return Err(ErrorKind::Interrupted.into());
            }
            // A child of its own may keep the pipe open.
            let has_ended = elapsed >= SHORT_MOVE && self.has_ended();
            let tick = if elapsed < SHORT_MOVE { SHORT_MOVE } else { TICK };
            self.wait(tick.min(deadline - elapsed), !request.is_empty())?;
            if !read_some(&mut self.output, &mut self.unread) {
                self.output.take_if(|_| has_ended);
                self.read_log();
            }
        }
    }

    fn wait(&self, time: Duration, wants_to_write: bool) -> io::Result<()> {
        let mut pipes = Vec::with_capacity(3);
        pipes.extend(self.output.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        pipes.extend(self.errors.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        pipes.extend(wants_to_write.then(|| PollFd::new(&self.input, PollFlags::OUT)));
        match poll(&mut pipes, Timespec::try_from(time).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => Ok(()),
            Err(error) => Err(error.into()),
        }
    }

    fn take_line(&mut self) -> Option<String> {
        let is_last = self.output.is_none() && !self.unread.is_empty();
        let end = self.unread.iter().position(|&byte| byte == b'\n').map(|end| end + 1);
        let end = end.or((is_last || self.unread.len() > LOG_BYTES).then_some(self.unread.len()))?;
        Some(String::from_utf8_lossy(self.unread.drain(..end).as_slice()).trim().into())
    }

    fn read_log(&mut self) -> bool {
        let has_read = read_some(&mut self.errors, &mut self.log);
        self.log.drain(..self.log.len().saturating_sub(LOG_BYTES));
        has_read
    }

    fn drain_log(&mut self) {
        (0..READS_OF_A_FULL_PIPE).find(|_| !self.read_log());
    }

    /// It is not reaped, so its number stays that of its group.
    fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(Some(_)))
    }

    /// Ends it and its group.
    fn kill(&mut self) -> Option<ExitStatus> {
        let warden = self.warden.take()?;
        let _ = (kill_process_group(Pid::from_child(&self.child), Signal::KILL), self.child.kill());
        warden.release(self.child.id());
        self.child.wait().ok()
    }

    /// Forgets what it has written so far.
    pub(crate) fn clear_log(&mut self) {
        self.drain_log();
        self.log.clear();
    }

    /// Ends it, and gives the end of its standard error; with how it ended, if it did so by itself.
    pub(crate) fn into_log(mut self) -> String {
        let is_gone = self.output.is_none();
        // A program may close its output a moment before it writes why.
        for _ in 0..TICK.as_millis() {
            if is_gone && !self.has_ended() {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        let status = self.kill().filter(|_| is_gone);
        self.drain_log();
        let mut log = String::from_utf8_lossy(&self.log).into_owned();
        log.extend((!log.is_empty() && !log.ends_with('\n')).then_some('\n'));
        log.extend(status.map(|status| format!("[it ended with no answer: {status}]\n")));
        log
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
