//! A bot in another program, spoken to in JSON lines. `docs/external-bots.md` has the protocol.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::bot::Program;
use crate::engine::{BotError, BotRng, CancelToken, Game, Policy, Status};
use crate::platform::{Process, program_in, spawn_apart, was_signalled};

const PROTOCOL: u64 = 1;
const LONGEST_ANSWER: u64 = 1 << 16;
const STDERR_KEPT: usize = 4_000;
/// How long a program may take to exit once its input has closed.
const GRACE: Duration = Duration::from_millis(500);
/// How long after a bot we may get the same signal.
const SIGNAL_LAG: Duration = Duration::from_secs(2);
/// How often a wait for an answer looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(20);
/// The least time for the greeting, since a program may have a model to load.
const START_UP: Duration = Duration::from_secs(10);

/// A running program. Threads do its reading and writing, so that a stuck program can never block ours.
pub(crate) struct Channel {
    child: Process,
    requests: Option<Sender<String>>,
    answers: Receiver<Vec<u8>>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
    time_limit: Duration,
    /// The last description of the rules and decks that it was sent.
    table: String,
    game_id: String,
    slowest: Duration,
    is_stopped: bool,
    cancel: CancelToken,
}

impl Channel {
    pub fn open(program: &Program, game: &str, cancel: CancelToken) -> Result<Self, BotError> {
        let mut command = Command::new(program_in(&program.folder, &program.command[0]));
        command.args(&program.command[1..]).current_dir(&program.folder);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = spawn_apart(command)
            .map_err(|error| BotError::new(format!("`{}` could not be started: {error}", program.command[0])))?;
        let (Some(mut stdin), Some(stdout), Some(mut errors)) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take())
        else {
            unreachable!("all three were piped")
        };
        let (requests, to_write) = channel::<String>();
        std::thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        let (read, answers) = sync_channel(1);
        std::thread::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while (&mut stdout).take(LONGEST_ANSWER).read_until(b'\n', &mut line).is_ok_and(|size| size > 0)
                && read.send(std::mem::take(&mut line)).is_ok()
            {}
        });
        let stderr = Arc::new(Mutex::new(VecDeque::new()));
        let kept = stderr.clone();
        let stderr_reader = std::thread::spawn(move || {
            let mut chunk = [0; 1024];
            while let Ok(size @ 1..) = errors.read(&mut chunk) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&chunk[..size]);
                let excess = kept.len().saturating_sub(STDERR_KEPT);
                kept.drain(..excess);
            }
        });
        let time_limit = Duration::from_secs_f64(program.time_limit);
        let mut channel = Self {
            child,
            requests: Some(requests),
            answers,
            stderr,
            stderr_reader,
            time_limit,
            table: String::new(),
            game_id: String::new(),
            slowest: Duration::ZERO,
            is_stopped: false,
            cancel,
        };
        let answer =
            channel.ask(&json!({ "type": "hello", "protocol": PROTOCOL, "game": game }), time_limit.max(START_UP))?;
        if answer["protocol"].as_u64() != Some(PROTOCOL) {
            return Err(
                channel.fail(&format!("it answered the greeting with {answer}, not {{\"protocol\": {PROTOCOL}}}"))
            );
        }
        Ok(channel)
    }

    /// Names the next game, and describes its rules and decks if they differ from the last.
    pub fn begin(&mut self, game_id: String, table: &str) {
        self.game_id = game_id;
        if self.table != table {
            self.table = table.into();
            self.send(format!("{table}\n"));
        }
    }

    fn send(&self, line: String) {
        // A program that has stopped reading shows itself by not answering.
        drop(self.requests.as_ref().map(|requests| requests.send(line)));
    }

    fn refuse_more(&mut self, wait: Duration) -> Result<(), BotError> {
        let Ok(line) = self.next_line(wait) else { return Ok(()) };
        Err(self.fail(&format!(
            "it wrote `{}` unasked; a question has one answer, and other output belongs on standard error",
            excerpt(&line)
        )))
    }

    /// After the last question. An extra answer that was taken for the next one has left a true one still to come.
    pub fn check_silence(&mut self) -> Result<(), BotError> {
        self.refuse_more((2 * self.slowest).clamp(2 * GLANCE, GRACE))
    }

    fn next_line(&self, time_limit: Duration) -> Result<Vec<u8>, RecvTimeoutError> {
        let start = Instant::now();
        loop {
            match self.answers.recv_timeout(GLANCE.min(time_limit)) {
                Err(RecvTimeoutError::Timeout) if start.elapsed() < time_limit && !self.cancel.is_cancelled() => {}
                line => return line,
            }
        }
    }

    fn ask(&mut self, request: &Value, time_limit: Duration) -> Result<Value, BotError> {
        self.refuse_more(Duration::ZERO)?;
        self.send(format!("{request}\n"));
        let asked = Instant::now();
        let line = self.next_line(time_limit);
        if request["type"] == "choose" {
            self.slowest = self.slowest.max(asked.elapsed());
        }
        match line {
            Ok(line) => serde_json::from_slice(&line).map_err(|_| {
                let shown = excerpt(&line);
                self.fail(&format!("it wrote `{shown}`, which is not JSON; other output belongs on standard error"))
            }),
            Err(RecvTimeoutError::Timeout) => {
                Err(self.fail(&format!("it gave no answer within {time_limit:?}; does it flush its output?")))
            }
            Err(RecvTimeoutError::Disconnected) => {
                let status = self.stop();
                // A scheduler signals every process of a job, and this one may have had its signal before us.
                let notice = if status.is_some_and(was_signalled) { SIGNAL_LAG } else { SIGNAL_LAG / 8 };
                self.cancel.wait(notice);
                let status = status.map_or(String::new(), |status| format!(" ({status})"));
                Err(self.fail(&format!("it exited without an answer{status}")))
            }
        }
    }

    /// Closes the program's input, gives it a moment to leave, and then ends it and all that it started.
    fn stop(&mut self) -> Option<std::process::ExitStatus> {
        if !std::mem::replace(&mut self.is_stopped, true) {
            let grace = if self.cancel.is_cancelled() { GRACE / 5 } else { GRACE };
            self.requests = None;
            wait_until(grace, || self.stderr_reader.is_finished());
            // The child is not reaped yet, so its id cannot belong to anyone else.
            let _ = self.child.start_kill();
            wait_until(grace, || self.stderr_reader.is_finished());
        }
        self.child.wait().ok()
    }

    fn fail(&mut self, what: &str) -> BotError {
        self.stop();
        let mut kept = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        match String::from_utf8_lossy(kept.make_contiguous()).trim_end() {
            "" => BotError::new(format!("{what}\nIts standard error is empty.")),
            stderr => BotError::new(format!("{what}\nIts standard error ends with:\n{stderr}")),
        }
    }
}

fn excerpt(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim().chars().take(200).collect()
}

fn wait_until(longest: Duration, is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < longest {
        std::thread::sleep(Duration::from_millis(1));
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A `choose` message, from the JSON of its view and actions. The game's id is left blank.
pub(crate) fn question<G: Game>(
    game: &G,
    view: &G::View<'_>,
    rng: &mut BotRng,
    (seen, actions): (Value, Value),
) -> Value {
    let seat = if let Status::Decide(seat) = game.status(&game.sample(view, rng)) { seat.index() } else { 0 };
    let mut question = json!({ "type": "choose", "game": "", "seat": seat, "seed": rng.pick(1 << 31) });
    (question["view"], question["actions"]) = (seen, actions);
    question
}

/// The policy that asks a program. Several seats of one worker share it.
pub(crate) struct External<G: Game> {
    pub channel: Arc<Mutex<Channel>>,
    pub view_json: fn(&G, &G::View<'_>) -> Value,
    pub action_json: fn(&G, &G::View<'_>, G::Action) -> Value,
}

impl<G: Game> Policy<G> for External<G> {
    fn choose(
        &mut self,
        game: &G,
        view: &G::View<'_>,
        legal: &[G::Action],
        rng: &mut BotRng,
    ) -> Result<G::Action, BotError> {
        let mut channel = self.channel.lock().unwrap_or_else(PoisonError::into_inner);
        let actions = legal.iter().map(|&action| (self.action_json)(game, view, action)).collect();
        let mut request = question(game, view, rng, ((self.view_json)(game, view), actions));
        request["game"] = channel.game_id.clone().into();
        let time_limit = channel.time_limit;
        let answer = channel.ask(&request, time_limit)?;
        let choice = answer["choice"].as_u64().and_then(|index| legal.get(usize::try_from(index).ok()?));
        choice.copied().ok_or_else(|| {
            channel.fail(&format!(
                "it answered {answer}, but a legal answer is {{\"choice\": N}} with N from 0 to {}",
                legal.len() - 1
            ))
        })
    }
}
