//! What may be done, and what follows from it.

mod aims;
mod bouts;
mod deployment;
mod displacing;
mod endings;
mod free_moves;
mod game;
mod grants;
mod interventions;
mod legal_actions;
mod matchup;
mod menu;
mod mover;
mod permissions;
mod placement;
mod play;
mod scene;
mod scripts;
mod squads;
mod terrain_sites;
mod text_turn;
mod triggers;
mod view;
mod witness;

pub(crate) use self::endings::{BASE, ENDINGS};
pub(crate) use self::free_moves::{Fault, FreeMove};
pub(crate) use self::interventions::Intervention;
pub use self::matchup::Skirmish;
pub(crate) use self::mover::Mover;
pub(crate) use self::play::{Deed, Play, at_centre, gap_of};
pub(crate) use self::scene::{Scene, gap_in_halves, is_meant};
pub use self::view::View;
pub(crate) use self::witness::{Destinations, Witness, alone, movers};
