//! Takes a question from its request to its report.

mod answered;
mod builders;
mod methods;
mod play;
mod prepared;
mod request;
mod request_checker;
mod search_settings;

pub use self::answered::Answered;
pub use self::builders::{Balance, Cards, Compare, Ladder, Odds, Rulings, Run, Sweep, Train, Tune};
pub use self::prepared::Prepared;
pub use self::request::Request;
