//! Our end of the bridge: it hands out pieces, and counts their answers.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::address::{ClusterAddress, Host};
use super::worker::TaskAnswer;
use crate::engine::CancelToken;
use crate::input::{Problems, refusal};
use crate::platform::{Process, spawn_apart};
use crate::sim::batch::Batch;
use crate::sim::tally::Tally;
use crate::sim::work_queue::{Executor, WorkQueue};

const BRIDGE: &str = include_str!("bridge.py");
/// `python -c` looks for modules in the working folder first, where a designer's `random.py` would take their place.
const LAUNCHER: &str = "import sys; sys.path[:] = [path for path in sys.path if path]; exec(sys.argv[1])";
/// What a line of the bridge's own starts with. Python may print others before the bridge has begun.
const MARK: &str = "tiltlab-bridge:";
/// How long after the bridge we may get the same signal.
const SIGNAL_LAG: Duration = Duration::from_secs(2);
const INSTALL: &str = "install Python 3 and `pip install \"dask[distributed]\"`, in the version that the cluster has; \
                       TILTLAB_PYTHON names the interpreter if it is not python3";
/// Long enough that Dask's few milliseconds for a task are lost in it.
const PIECE_TIME: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(50);
/// Tasks in hand for each of the cluster's threads. An adaptive cluster asks for as many workers as would do all that is
/// waiting in five seconds, so this lets it more than double at each look.
const BACKLOG: usize = 12;
/// A small round is cut into so many pieces for each thread.
const LEAST_PIECES: usize = 3;

/// A line from the bridge.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Threads(usize),
    Played { id: u64, answer: TaskAnswer },
    Warning(String),
    Failed(String),
    NoDask(String),
}

pub(crate) struct Cluster {
    bridge: Process,
    cancel: CancelToken,
    warn: Box<dyn Fn(&str)>,
    messages: Receiver<String>,
    pub threads: usize,
    next_id: u64,
    /// Games that one thread played in a second, when last seen.
    rate: f64,
}

impl Cluster {
    pub fn connect(
        (address, host): (&ClusterAddress, Option<&Host>),
        cancel: &CancelToken,
        warn: Box<dyn Fn(&str)>,
    ) -> Result<Self, Problems> {
        let python = address.python.as_ref().or(host.map(|host| &host.python)).map_or("python3".into(), Clone::clone);
        let binary = host
            .map_or_else(std::env::current_exe, |host| Ok(host.module.clone()))
            .map_err(|error| refusal(format!("cannot find this program's file: {error}"), ""))?;
        let text = |path: &Option<PathBuf>| path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let settings = json!({
            "address": address.scheduler,
            "binary": binary.to_string_lossy(),
            "is_module": host.is_some(),
            "ca_file": text(&address.ca_file),
            "cert": text(&address.cert),
            "key": text(&address.key),
        });
        let mut command = Command::new(&python);
        command.args(["-c", LAUNCHER, BRIDGE, &settings.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Ctrl-C is ours to handle. The bridge ends when its input does.
        let mut bridge = spawn_apart(command).map_err(|error| {
            refusal(format!("--cluster needs Python, and {} cannot be run: {error}", python.display()), INSTALL)
        })?;
        let (lines, (sender, messages)) = (bridge.stdout().take().map(BufReader::new), channel());
        std::thread::spawn(move || {
            let lines = lines.into_iter().flat_map(|lines| lines.split(b'\n')).map_while(Result::ok);
            let message = |line: Vec<u8>| Some(String::from_utf8_lossy(&line).split_once(MARK)?.1.to_owned());
            lines.filter_map(message).try_for_each(|message| sender.send(message))
        });

        let mut cluster = Self { bridge, cancel: cancel.clone(), warn, messages, threads: 0, next_id: 0, rate: 0.0 };
        while !cancel.is_cancelled() {
            match cluster.receive().map_err(|why| refusal(why, ""))? {
                Some(Message::NoDask(why)) => return Err(refusal(format!("--cluster needs Dask: {why}"), INSTALL)),
                Some(_) => break,
                None => {}
            }
        }
        Ok(cluster)
    }

    fn receive(&mut self) -> Result<Option<Message>, String> {
        let line = match self.messages.recv_timeout(TICK) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                // A scheduler signals every process of a job, and the bridge may have had its signal before us.
                self.cancel.wait(SIGNAL_LAG);
                return Err("the link to the cluster has closed".into());
            }
        };
        match serde_json::from_str(&line).map_err(|error| format!("cannot read the cluster's answer: {error}"))? {
            Message::Failed(why) => Err(why),
            Message::Warning(warning) => {
                (self.warn)(&warning);
                Ok(None)
            }
            message => {
                if let Message::Threads(threads) = message {
                    self.threads = threads;
                }
                Ok(Some(message))
            }
        }
    }

    fn submit(&mut self, batch: Batch) -> Result<u64, String> {
        self.next_id += 1;
        let line = format!("{} {}\n", self.next_id, json!(batch.convert(|setup| Some(setup.to_send()))));
        let sent = self.bridge.stdin().as_mut().is_some_and(|input| input.write_all(line.as_bytes()).is_ok());
        // A bridge that has stopped has said why, and `receive` will hear it.
        while !sent && self.receive()?.is_some() {}
        sent.then_some(self.next_id).ok_or_else(|| "the link to the cluster has closed".into())
    }
}

impl Executor for Cluster {
    fn execute(&mut self, batches: &[Batch], queue: &WorkQueue, tick: &mut dyn FnMut()) -> Result<(), String> {
        let share = batches.iter().map(Batch::size).sum::<u64>() / (self.threads.max(1) * LEAST_PIECES) as u64;
        queue.start_with_pieces_of(share.min((self.rate * PIECE_TIME.as_secs_f64()) as u64), batches);
        let mut in_hand = HashMap::new();
        loop {
            while in_hand.len() < self.threads.max(1) * BACKLOG
                && let Some(piece) = queue.take()
            {
                in_hand
                    .insert(self.submit(Batch { games: piece.games.clone(), ..batches[piece.batch].clone() })?, piece);
            }
            if in_hand.is_empty() || self.cancel.is_cancelled() {
                return Ok(());
            }
            // Only the first answer for an id finds its piece, so a task that Dask ran twice counts once.
            if let Some(Message::Played { id, answer }) = self.receive()?
                && let Some(piece) = in_hand.remove(&id)
            {
                let tally: Tally = answer.tally?;
                if !tally.is_plausible(&batches[piece.batch], piece.games.end - piece.games.start) {
                    return Err("a worker answered for other games than it was given".into());
                }
                self.rate = (tally.games() * tally.arms.len() as u64) as f64 / answer.took.as_secs_f64().max(1e-6);
                queue.finish(&piece, tally, answer.took, PIECE_TIME);
            }
            tick();
        }
    }
}

impl Drop for Cluster {
    /// The scheduler tidies up after the bridge, however that ends.
    fn drop(&mut self) {
        drop(self.bridge.stdin().take());
        let is_gone = (0..4).any(|_| self.messages.recv_timeout(TICK) == Err(RecvTimeoutError::Disconnected));
        if !is_gone {
            let _ = self.bridge.start_kill();
        }
        let _ = self.bridge.wait();
    }
}
