//! Lanes, a small card game that gets every command of tiltlab. `docs/extending.md` walks through it.
//!
//! ```text
//! cargo run --release --example lanes -- run lanes
//! ```

mod judge;
mod rules;
mod sheet;

fn main() -> std::process::ExitCode {
    tiltlab::App::new().game::<rules::Lanes>().main()
}

#[cfg(test)]
mod tests;
