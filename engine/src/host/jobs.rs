//! Background work: a bot's search, a review, a solver.
//!
//! A job is a future that never waits for anything. It calls [`yield_now`] between slices of its
//! work, so a host with no threads can run a few slices in each frame, and any host can cancel it.
//! A browser runs them between frames, so a slice should take well under a millisecond.

use super::lock;
use std::any::Any;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::{Arc, Mutex, Weak};
use std::task::{Context, Poll, Waker};

/// Work that is handed to another crate. An `async fn` is compiled in the crate that awaits it, so
/// without the box a search would be built for size there, and a second time.
pub type Work<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Runs background work.
pub trait Jobs: Sync {
    /// Steps the task until it is done, now or later, on any thread.
    fn run(&self, task: Task);
}

/// Finishes each job as it starts, so the same input gives the same game on any machine.
pub struct Inline;

impl Jobs for Inline {
    fn run(&self, mut task: Task) {
        while task.step() {}
    }
}

/// [`Inline`], but a panic ends only its job, as on a thread.
pub struct CatchPanics;

impl Jobs for CatchPanics {
    fn run(&self, task: Task) {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| Inline.run(task))).ok();
    }
}

/// A job as its host sees it.
pub struct Task {
    work: Work<'static, ()>,
    /// The job's handle. Once that is dropped, nobody wants the result.
    handle: Weak<dyn Any + Send + Sync>,
}

impl Task {
    /// Does one slice of the work. Returns false once it is finished or cancelled.
    pub fn step(&mut self) -> bool {
        let mut context = Context::from_waker(Waker::noop());
        self.handle.strong_count() > 0 && self.work.as_mut().poll(&mut context).is_pending()
    }
}

/// Ends a slice of work.
pub async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|_| match std::mem::replace(&mut has_yielded, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

/// Ends a slice whenever `SIZE` units of work have been done, for steps too small to yield after.
#[derive(Debug, Default)]
pub(crate) struct Slicer<const SIZE: u64> {
    done: u64,
}

impl<const SIZE: u64> Slicer<SIZE> {
    #[inline]
    pub(crate) async fn count(&mut self, work: u64) {
        self.done += work;
        if self.done >= SIZE {
            self.done = 0;
            yield_now().await;
        }
    }
}

/// Does all the slices of some work here and now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

/// The work panicked, or its host could not run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a background task stopped because of a fault in the program")]
pub struct JobFailed;

/// A value on its way from the work to its handle.
type Slot<T> = Mutex<Option<T>>;

/// Where a job posts its progress. Each report replaces the one before.
pub struct Reporter<P>(Weak<Slot<P>>);

impl<P> Reporter<P> {
    /// Posts a report.
    pub fn report(&self, progress: P) {
        if let Some(slot) = self.0.upgrade() {
            *lock(&slot) = Some(progress);
        }
    }
}

/// Posts a job's result when it is dropped, which also happens in a panic.
struct Outcome<T> {
    result: Result<T, JobFailed>,
    reporter: Reporter<Result<T, JobFailed>>,
}

impl<T> Drop for Outcome<T> {
    fn drop(&mut self) {
        self.reporter.report(std::mem::replace(&mut self.result, Err(JobFailed)));
    }
}

/// The handle of work with a result `T` and progress `P`. Dropping it cancels the work.
///
/// The default handle is idle.
pub struct Job<T, P = ()> {
    result: Option<Arc<Slot<Result<T, JobFailed>>>>,
    progress: Option<Arc<Slot<P>>>,
}

impl<T, P> Default for Job<T, P> {
    fn default() -> Self {
        Self { result: None, progress: None }
    }
}

impl<T: Send + 'static, P> Job<T, P> {
    /// Starts work that reports no progress.
    pub fn start(jobs: &dyn Jobs, work: impl Future<Output = T> + Send + 'static) -> Self {
        let result = Arc::new(Slot::default());
        let reporter = Reporter(Arc::downgrade(&result));
        let (handle, outcome) = (reporter.0.clone(), Outcome { result: Err(JobFailed), reporter });
        let work = async move {
            let mut outcome = outcome;
            outcome.result = Ok(work.await);
            drop(outcome);
        };
        jobs.run(Task { work: Box::pin(work), handle });
        Self { result: Some(result), progress: None }
    }

    /// Starts work that reports its progress.
    pub fn with_progress<F: Future<Output = T> + Send + 'static>(
        jobs: &dyn Jobs,
        work: impl FnOnce(Reporter<P>) -> F,
    ) -> Self {
        let progress = Arc::new(Slot::default());
        let job = Self::start(jobs, work(Reporter(Arc::downgrade(&progress))));
        Self { progress: Some(progress), ..job }
    }
}

impl<T, P> Job<T, P> {
    /// Whether a result is still to be taken.
    pub fn is_running(&self) -> bool {
        self.result.is_some()
    }

    /// Takes the result, once it is there. The handle is then idle.
    pub fn poll(&mut self) -> Option<Result<T, JobFailed>> {
        let result = lock(self.result.as_ref()?).take()?;
        self.result = None;
        Some(result)
    }

    /// Takes the latest report, if there is a new one.
    pub fn progress(&mut self) -> Option<P> {
        lock(self.progress.as_ref()?).take()
    }

    /// Stops the work at the end of its slice, and drops any result.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A host with no threads, which steps its task when told to.
    #[derive(Default)]
    struct Stepped(Slot<Task>);

    impl Jobs for Stepped {
        fn run(&self, task: Task) {
            *lock(&self.0) = Some(task);
        }
    }

    impl Stepped {
        fn step(&self) -> bool {
            lock(&self.0).as_mut().unwrap().step()
        }
    }

    fn count_to_three(jobs: &dyn Jobs) -> Job<&'static str, u32> {
        Job::with_progress(jobs, async |reporter| {
            for count in 1..=3 {
                reporter.report(count);
                yield_now().await;
            }
            "done"
        })
    }

    #[test]
    fn a_job_runs_in_slices_and_reports_each() {
        let host = Stepped::default();
        let mut job = count_to_three(&host);
        for count in 1..=3 {
            assert!(host.step());
            assert_eq!((job.progress(), job.poll()), (Some(count), None));
        }
        assert!(!host.step());
        assert_eq!((job.poll(), job.is_running()), (Some(Ok("done")), false));
        assert_eq!(count_to_three(&Inline).poll(), Some(Ok("done")));
    }

    #[test]
    fn a_cancelled_job_does_no_more_work() {
        let host = Stepped::default();
        let mut job = count_to_three(&host);
        assert!(host.step());
        job.cancel();
        assert!(!host.step());
    }

    #[test]
    fn a_job_that_panics_fails() {
        let mut job: Job<()> = Job::start(&CatchPanics, async { panic!("a bug") });
        assert_eq!(job.poll(), Some(Err(JobFailed)));
    }
}
