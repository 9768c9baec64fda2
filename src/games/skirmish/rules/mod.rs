//! What may be done, and what follows from it.

mod aims;
mod deployment;
mod endings;
mod game;
mod legal_actions;
mod matchup;
mod mover;
mod play;
mod squads;
mod terrain_sites;
mod view;
mod witness;

#[cfg(test)]
pub(crate) use self::endings::BASE;
pub(crate) use self::endings::ENDINGS;
pub use self::matchup::Skirmish;
pub(crate) use self::play::{Play, at_centre, gap_of};
pub use self::view::View;
#[cfg(test)]
pub(crate) use self::witness::Witness;
pub(crate) use self::witness::{Destinations, movers};
