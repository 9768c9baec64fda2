//! Takes a question from its request to its report.

mod builders;
mod commands;
mod job_reader;
mod play;
mod prepared;
mod request;
mod searches;

pub use self::builders::{Balance, Cards, Compare, Ladder, Odds, Rulings, Run, Sweep, Tune};
pub(crate) use self::job_reader::{MARGINS, MOST_GAMES};
pub use self::prepared::Prepared;
pub use self::request::Request;
