//! Thinking off the frame's thread.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// A question or an answer of any type. A channel for each type would add half a megabyte of code.
type Message = Box<dyn Any + Send>;
/// A message, with the number of its question.
type Numbered = (u64, Message);

/// A thread that answers questions of type `Q`, and stops when this is dropped.
///
/// Only the latest question counts: answers to earlier ones are dropped.
pub(crate) struct Thinker<Q, A> {
    questions: Sender<Numbered>,
    answers: Receiver<Numbered>,
    latest: u64,
    waiting: bool,
    types: PhantomData<fn(Q) -> A>,
}

fn start(
    mut think: Box<dyn FnMut(Message) -> Message + Send>,
) -> (Sender<Numbered>, Receiver<Numbered>) {
    let (questions, inbox) = mpsc::channel::<Numbered>();
    let (outbox, answers) = mpsc::channel();
    thread::spawn(move || {
        while let Ok(first) = inbox.recv() {
            let (number, question) = inbox.try_iter().last().unwrap_or(first);
            if outbox.send((number, think(question))).is_err() {
                return;
            }
        }
    });
    (questions, answers)
}

fn unbox<T: 'static>(message: Message) -> T {
    *message.downcast().expect("a thinker sends only its own two types")
}

impl<Q: Send + 'static, A: Send + 'static> Thinker<Q, A> {
    pub(crate) fn spawn(mut think: impl FnMut(Q) -> A + Send + 'static) -> Self {
        let (questions, answers) = start(Box::new(move |asked| Box::new(think(unbox(asked)))));
        Self { questions, answers, latest: 0, waiting: false, types: PhantomData }
    }

    pub(crate) fn ask(&mut self, question: Q) {
        self.latest += 1;
        self.waiting = self.questions.send((self.latest, Box::new(question))).is_ok();
    }

    /// Drops the open question, as after an undo.
    pub(crate) fn forget(&mut self) {
        self.latest += 1;
        self.waiting = false;
    }

    pub(crate) fn is_thinking(&self) -> bool {
        self.waiting
    }

    /// The answer to the latest question, once.
    ///
    /// A window never passes `wait`. A headless run does, so that it plays the same game
    /// however fast its ticks come.
    pub(crate) fn answer(&mut self, wait: bool) -> Option<A> {
        while self.waiting {
            let (number, answer) =
                if wait { self.answers.recv().ok()? } else { self.answers.try_recv().ok()? };
            if number == self.latest {
                self.waiting = false;
                return Some(unbox(answer));
            }
        }
        None
    }
}
