//! Background work, in slices between the frames of the page's one thread.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::time::Duration;

use super::system::uptime;
use crate::host::{Jobs, Task};

/// How long jobs run before the browser gets its thread back for input and frames.
const TURN: Duration = Duration::from_millis(2);

#[link(wasm_import_module = "jobs")]
unsafe extern "C" {
    /// Has `run_jobs` called soon.
    safe fn schedule_jobs();
}

thread_local! {
    static TASKS: RefCell<VecDeque<Task>> = const { RefCell::new(VecDeque::new()) };
}

pub(super) struct Queue;

impl Jobs for Queue {
    fn run(&self, task: Task) {
        TASKS.with_borrow_mut(|tasks| tasks.push_back(task));
        schedule_jobs();
    }
}

/// Gives the tasks a slice each, in turn. Returns whether any is left.
#[unsafe(no_mangle)]
extern "C" fn run_jobs() -> bool {
    let end = uptime() + TURN;
    while let Some(mut task) = TASKS.with_borrow_mut(VecDeque::pop_front) {
        if task.step() {
            TASKS.with_borrow_mut(|tasks| tasks.push_back(task));
        }
        if uptime() >= end {
            return true;
        }
    }
    false
}
