//! HTTP on loopback. It lets through only what comes from our own page, and hands that to the host's thread.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::HeaderValue;
use hyper::header::{
    CACHE_CONTROL, CONTENT_TYPE, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Response, StatusCode};
use hyper_util::rt::TokioIo;
use serde_json::json;
use sha2::{Digest, Sha256};
use tokio::sync::oneshot;

use super::host::{Host, PlaySettings};
use super::requests::{Refusal, Request};
use crate::app::error::Error;
use crate::app::registry::App;
use crate::engine::CancelToken;
use crate::input::{Problems, refusal};

const LARGEST_REQUEST: usize = 16 << 10;
/// How long the host waits for a request before it looks at its bots: while one is thinking, and otherwise.
const BUSY_WAIT: Duration = Duration::from_millis(1);
const IDLE_WAIT: Duration = Duration::from_millis(50);
const WATCHING_PACE: Duration = Duration::from_millis(400);

type Reply = Response<Full<Bytes>>;

enum Call {
    Page,
    Replay(u32),
    Ask(Box<Request>),
}

/// What a request must have to be let through.
struct Gate {
    token: String,
    port: u16,
    calls: Sender<(Call, oneshot::Sender<Reply>)>,
}

pub(crate) struct Server<'a> {
    host: Host<'a>,
    listener: TcpListener,
    port: u16,
    token: String,
}

fn reply(status: StatusCode, kind: &'static str, body: String) -> Reply {
    let mut reply = Response::new(Full::from(body));
    *reply.status_mut() = status;
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "no-store"),
        (REFERRER_POLICY, "same-origin"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (X_FRAME_OPTIONS, "DENY"),
    ];
    reply.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    reply
}

fn refuse(status: StatusCode, why: &str) -> Reply {
    reply(status, "application/json", json!({ "error": why }).to_string())
}

fn answer(host: &mut Host, call: Call) -> Reply {
    let page = |html| reply(StatusCode::OK, "text/html; charset=utf-8", html);
    let answer = match call {
        Call::Page => Ok(page(host.page())),
        Call::Replay(number) => host.replay_page(number).map(page),
        Call::Ask(request) => {
            host.answer(*request).map(|answer| reply(StatusCode::OK, "application/json", answer.to_string()))
        }
    };
    answer.unwrap_or_else(|refusal| match refusal {
        Refusal::Unknown(why) => refuse(StatusCode::NOT_FOUND, &why),
        Refusal::Stale => {
            refuse(StatusCode::CONFLICT, "The game has moved on since that was sent, so it was not done.")
        }
        Refusal::Illegal(why) => refuse(StatusCode::UNPROCESSABLE_ENTITY, &why),
    })
}

impl Gate {
    /// The path after the token.
    fn admit<'a>(&self, request: &'a hyper::Request<Incoming>) -> Result<&'a str, &'static str> {
        // A browser leaves the usual port out.
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let is_ours = |value: &HeaderValue, scheme: &str| {
            ["127.0.0.1", "localhost"].iter().any(|name| *value == format!("{scheme}{name}{port}"))
        };
        let (hosts, origins) = (request.headers().get_all(HOST), request.headers().get_all(ORIGIN));
        if hosts.iter().count() != 1
            || !hosts.iter().all(|host| is_ours(host, ""))
            || !origins.iter().all(|origin| is_ours(origin, "http://"))
        {
            return Err("This server answers only its own page.");
        }
        let (token, rest) =
            request.uri().path().strip_prefix('/').and_then(|path| path.split_once('/')).unwrap_or_default();
        // Comparing digests takes a time that tells nothing of the token.
        let is_right = Sha256::digest(token) == Sha256::digest(&self.token);
        is_right.then_some(rest).ok_or("Open the whole address that `play` printed. It is new at each start.")
    }

    async fn call_of(&self, request: hyper::Request<Incoming>) -> Result<Call, (StatusCode, String)> {
        let path = self.admit(&request).map_err(|why| (StatusCode::FORBIDDEN, why.into()))?;
        match (request.method(), path, path.strip_prefix("replay/").map(str::parse)) {
            (&Method::GET, "", _) => Ok(Call::Page),
            (&Method::GET, _, Some(Ok(number))) => Ok(Call::Replay(number)),
            (&Method::POST, "ask", _) => {
                let too_large =
                    (StatusCode::PAYLOAD_TOO_LARGE, format!("A request has at most {LARGEST_REQUEST} bytes."));
                let body = Limited::new(request.into_body(), LARGEST_REQUEST).collect().await.map_err(|_| too_large)?;
                let unread = |error| (StatusCode::BAD_REQUEST, format!("The request is not understood: {error}"));
                serde_json::from_slice(&body.to_bytes()).map(Call::Ask).map_err(unread)
            }
            _ => Err((StatusCode::NOT_FOUND, "There is no such page.".into())),
        }
    }

    async fn pass(self: Arc<Self>, request: hyper::Request<Incoming>) -> Result<Reply, Infallible> {
        let (done, reply) = oneshot::channel();
        match self.call_of(request).await {
            Ok(call) => drop(self.calls.send((call, done))),
            Err((status, why)) => return Ok(refuse(status, &why)),
        }
        Ok(reply.await.unwrap_or_else(|_| refuse(StatusCode::SERVICE_UNAVAILABLE, "`play` is stopping.")))
    }

    /// On a thread of its own, for as long as the program runs.
    fn keep(self, listener: TcpListener) -> io::Result<()> {
        let (gate, runtime) = (Arc::new(self), tokio::runtime::Builder::new_current_thread().enable_io().build()?);
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let accept = async move {
            loop {
                let (Ok((stream, _)), gate) = (listener.accept().await, gate.clone()) else { continue };
                let service = service_fn(move |request| gate.clone().pass(request));
                tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
            }
        };
        std::thread::spawn(move || runtime.block_on::<_>(accept) as ());
        Ok(())
    }
}

impl<'a> Server<'a> {
    pub fn bind(app: &'a App, settings: PlaySettings) -> Result<Self, Error> {
        let (wished, host) = (settings.port, Host::new(app, settings)?);
        let bound = TcpListener::bind((Ipv4Addr::LOCALHOST, wished))
            .and_then(|listener| Ok((listener.local_addr()?.port(), listener)));
        let (port, listener) = bound.map_err(|error| {
            refusal(format!("cannot listen on port {wished}: {error}"), "--port 0 picks a free one")
        })?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| refusal(format!("cannot make a token: {error}"), ""))?;
        Ok(Self { host, listener, port, token: format!("{:032x}", u128::from_le_bytes(secret)) })
    }

    pub fn warnings(&self) -> Problems {
        self.host.watched.set().warnings()
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/{}/", Ipv4Addr::LOCALHOST, self.port, self.token)
    }

    /// Until it is cancelled. It then saves every game, and ends the bots' programs.
    pub fn serve(self, cancel: &CancelToken) -> Result<(), Error> {
        let (Self { mut host, listener, port, token }, (calls, inbox)) = (self, channel());
        Gate { token, port, calls }
            .keep(listener)
            .map_err(|error| refusal(format!("cannot serve the page: {error}"), ""))?;
        let mut looked = Instant::now();
        while !cancel.is_cancelled() {
            if let Ok((call, done)) = inbox.recv_timeout(if host.advance() { BUSY_WAIT } else { IDLE_WAIT }) {
                drop(done.send(answer(&mut host, call)));
            }
            if looked.elapsed() >= WATCHING_PACE {
                host.look_at_the_set();
                looked = Instant::now();
            }
        }
        host.close().first().map_or(Ok(()), |why| Err(refusal(why, "").into()))
    }
}
