//! Long work that leaves Python running.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use pyo3::prelude::*;
use tiltlab::CancelToken;

const GLANCE: Duration = Duration::from_millis(50);
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

enum Message<N> {
    News(N),
    Done,
}

/// Lets the work tell the thread that waits for it.
pub(crate) struct Teller<N>(Sender<Message<N>>);

impl<N> Teller<N> {
    pub fn tell(&self, news: N) {
        // No one may be waiting any more.
        let _ = self.0.send(Message::News(news));
    }
}

/// Does `work` on a thread of its own, since only Python's main thread hears Ctrl-C. If that comes, or `listen` fails,
/// the work is cancelled and waited for, and the exception is raised.
pub(crate) fn interruptibly<N: Send, T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&CancelToken, Teller<N>) -> T + Send,
    listen: impl Fn(Python<'_>, N) -> PyResult<()> + Sync,
) -> PyResult<T> {
    let (cancel, (sender, messages)) = (&CancelToken::default(), channel());
    let (teller, listen) = (Teller(sender.clone()), &listen);
    py.detach(move || {
        std::thread::scope(|scope| {
            let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let result = work(cancel, teller);
                let _ = sender.send(Message::Done);
                result
            })?;
            let heard = loop {
                let news = match messages.recv_timeout(GLANCE) {
                    Ok(Message::News(news)) => Some(news),
                    Err(RecvTimeoutError::Timeout) if !worker.is_finished() => None,
                    _ => break Ok(()),
                };
                let heard =
                    Python::attach(|py| py.check_signals().and_then(|()| news.map_or(Ok(()), |it| listen(py, it))));
                if heard.is_err() {
                    cancel.cancel();
                    break heard;
                }
            };
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            heard.map(|()| result)
        })
    })
}
