//! A running `play`, spoken to as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub struct Server {
    child: Child,
    pub host: String,
    pub token: String,
    /// The body of every response.
    pub heard: Vec<String>,
}

impl Server {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Self {
        let mut command = sandbox.command(&format!("play {flags} --port 0 --no-open"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let ["http:", "", host, token, ""] = address.split('/').collect::<Vec<_>>()[..] else { panic!("{address}") };
        Self { child, host: host.into(), token: token.into(), heard: Vec::new() }
    }

    /// `head` is the first line without its version, and then any headers.
    pub fn send(&mut self, head: &str, headers: &str, body: &str) -> (u16, String) {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let length = body.len();
        // A refusal may close the connection before all of the request has gone.
        _ = stream.write_all(
            format!("{head} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}")
                .as_bytes(),
        );
        _ = stream.read_to_end(&mut response);
        let response = String::from_utf8(response).unwrap();
        let (head, body) = response.split_once("\r\n\r\n").expect("the server answers");
        self.heard.push(body.into());
        (head[9..12].parse().unwrap(), body.into())
    }

    pub fn get(&mut self, path: &str) -> (u16, String) {
        self.send(&format!("GET /{}/{path}", self.token), &format!("Host: {}\r\n", self.host), "")
    }

    pub fn try_to_ask(&mut self, request: &Value) -> (u16, Value) {
        let (head, headers) = (format!("POST /{}/ask", self.token), format!("Host: {}\r\n", self.host));
        let (status, body) = self.send(&head, &headers, &request.to_string());
        (status, serde_json::from_str(&body).unwrap())
    }

    #[track_caller]
    pub fn ask(&mut self, request: &Value) -> Value {
        let (status, answer) = self.try_to_ask(request);
        assert_eq!(status, 200, "{request}\n{answer}");
        answer
    }

    /// Each seat is a deck, and a bot or `""`.
    pub fn start_request(&mut self, seats: &[(&str, &str)], is_sandbox: bool) -> Value {
        let seat =
            |&(deck, bot): &(&str, &str)| json!({ "deck": deck, "bot": Some(bot).filter(|bot| !bot.is_empty()) });
        let (version, seats) =
            (self.ask(&json!({ "ask": "lobby" }))["version"].take(), seats.iter().map(seat).collect::<Value>());
        json!({ "ask": "start", "version": version, "seats": seats, "seed": "5", "is_sandbox": is_sandbox })
    }

    pub fn new_game(&mut self, seats: &[(&str, &str)], is_sandbox: bool) -> u64 {
        let request = self.start_request(seats, is_sandbox);
        self.ask(&request)["game"].as_u64().unwrap()
    }

    pub fn view(&mut self, game: u64) -> Value {
        self.ask(&json!({ "ask": "view", "game": game }))
    }

    pub fn view_when(&mut self, game: u64, holds: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..20_000 {
            match self.view(game) {
                view if holds(&view) => return view,
                _ => std::thread::sleep(Duration::from_millis(3)),
            }
        }
        panic!("it never came to that: {}", self.view(game))
    }

    /// Once no bot is thinking.
    pub fn settled(&mut self, game: u64) -> Value {
        self.view_when(game, |view| view["is_thinking"] == false)
    }

    pub fn act(&mut self, view: &Value, mut act: Value) -> (u16, Value) {
        let game: u64 = view["heading"]["id"].as_str().unwrap().parse().unwrap();
        (act["ask"], act["game"], act["version"]) = ("act".into(), game.into(), view["version"].clone());
        self.try_to_ask(&act)
    }

    /// Ctrl-C.
    pub fn stop(mut self) {
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
