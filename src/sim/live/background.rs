//! Thinking on other threads, so that a slow or dead bot holds nothing up.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

use super::position::Position;
use crate::engine::CancelToken;
use crate::policy::{Algorithm, Bot};
use crate::sim::programs::Programs;

/// One bot, with its program kept running between its decisions. Dropping it drops the decision in hand.
pub(crate) struct Thinker {
    positions: Option<Sender<Box<dyn Position>>>,
    choices: Receiver<Result<usize, String>>,
    cancel: CancelToken,
    /// Of an external bot, whose program must be gone before we are.
    thread: Option<JoinHandle<()>>,
    pub is_busy: bool,
}

impl Thinker {
    pub fn new(bot: Arc<Bot>) -> Self {
        let ((positions, asked), (answer, choices)) = (channel::<Box<dyn Position>>(), channel());
        let (cancel, is_external) = (CancelToken::default(), matches!(bot.algorithm, Algorithm::External(_)));
        let stop = cancel.clone();
        let thread = std::thread::spawn(move || {
            let mut programs = Programs::cancelled_by(stop);
            _ = asked.iter().try_for_each(|position| answer.send(position.decide(&bot, &mut programs)));
        });
        Self { positions: Some(positions), choices, cancel, thread: is_external.then_some(thread), is_busy: false }
    }

    pub fn ask(&mut self, position: Box<dyn Position>) {
        self.is_busy = true;
        drop(self.positions.as_ref().map(|positions| positions.send(position)));
    }

    pub fn choice(&mut self) -> Option<Result<usize, String>> {
        self.choices.try_recv().ok().inspect(|_| self.is_busy = false)
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.positions = None;
        drop(self.thread.take().map(JoinHandle::join));
    }
}

/// One piece of work. Dropping it asks the work to stop.
pub(crate) struct Errand<T> {
    answer: Receiver<T>,
    cancel: CancelToken,
    pub result: Option<T>,
}

impl<T: Send + 'static> Errand<T> {
    pub fn start(work: impl FnOnce(&CancelToken) -> T + Send + 'static) -> Self {
        let ((done, answer), cancel) = (channel(), CancelToken::default());
        let stop = cancel.clone();
        std::thread::spawn(move || drop(done.send(work(&stop))));
        Self { answer, cancel, result: None }
    }

    /// Whether the result has just come.
    pub fn collect(&mut self) -> bool {
        self.answer.try_recv().map(|result| self.result = Some(result)).is_ok()
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
