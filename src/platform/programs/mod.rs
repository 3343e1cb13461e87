//! Child processes and their pipes. Nothing that a child does can block the game.

mod cpu_time;
mod process_group;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use flume::{Receiver, RecvTimeoutError, Sender};

use self::cpu_time::CpuMeter;
pub(crate) use self::cpu_time::thread_cpu_time;
use self::process_group::ProcessGroup;
use super::environment;
use crate::host::{MAX_LINE, NoLine, Process, Programs, lock};

/// How many unread lines are kept before the child has to wait.
const BACKLOG: usize = 16;
/// How long a child has to quit by itself.
const GRACE: Duration = Duration::from_millis(10);

/// Runs each program as a child process.
pub struct ChildProcesses;

impl Programs for ChildProcesses {
    fn launch(&self, program: &str, arguments: &[String]) -> io::Result<Arc<dyn Process>> {
        let mut command = environment::command(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut child, group) = ProcessGroup::spawn(&mut command)?;
        let (outbox, to_write) = flume::unbounded();
        let (lines, inbox) = flume::bounded(BACKLOG);
        let (input, output) = (child.stdin.take(), child.stdout.take());
        thread::spawn(move || input.map(|input| write_all(input, &to_write)));
        thread::spawn(move || output.map(|output| read_all(output, &lines)));
        Ok(Arc::new(ChildProcess {
            meter: CpuMeter::new(&group),
            child: Mutex::new((child, group)),
            start: Instant::now(),
            outbox,
            inbox,
        }))
    }
}

struct ChildProcess {
    child: Mutex<(Child, ProcessGroup)>,
    meter: Option<CpuMeter>,
    start: Instant,
    outbox: Sender<Vec<u8>>,
    inbox: Receiver<Vec<u8>>,
}

impl Process for ChildProcess {
    fn send(&self, bytes: Vec<u8>) {
        self.outbox.send(bytes).ok();
    }

    fn receive(&self, timeout: Duration) -> Result<Vec<u8>, NoLine> {
        self.inbox.recv_timeout(timeout).map_err(|cause| match cause {
            RecvTimeoutError::Timeout => NoLine::Timeout,
            RecvTimeoutError::Disconnected => NoLine::Closed,
        })
    }

    fn age(&self) -> Duration {
        self.start.elapsed()
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
    }

    fn cpu_time(&self) -> Option<Duration> {
        self.meter.as_ref()?.read()
    }

    fn end(&self) {
        let (child, group) = &mut *lock(&self.child);
        let deadline = Instant::now() + GRACE;
        while matches!(child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(GRACE / 10);
        }
        group.end();
        child.kill().ok();
        child.wait().ok();
    }
}

fn write_all(mut input: ChildStdin, messages: &Receiver<Vec<u8>>) -> io::Result<()> {
    messages.iter().try_for_each(|bytes| input.write_all(&bytes))
}

fn read_all(output: ChildStdout, lines: &Sender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let read = output.by_ref().take(MAX_LINE as u64).read_until(b'\n', &mut line);
        if !read.is_ok_and(|count| count > 0) || lines.send(line).is_err() {
            return;
        }
    }
}
