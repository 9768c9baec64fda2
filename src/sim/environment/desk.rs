//! What one thread needs for one step of its games.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::venue::Venue;
use crate::engine::{CancelToken, Policy};
use crate::games::LabGame;
use crate::sim::make_policy::own_policy_of;
use crate::sim::networks::Networks;

pub(super) struct Desk<'a, G: LabGame> {
    pub venue: &'a Venue<G>,
    networks: &'a mut Networks,
    cancel: &'a CancelToken,
    /// By matchup. A policy cannot pass between threads, so these last for one step.
    opponents: HashMap<usize, Box<dyn Policy<G>>>,
}

impl<'a, G: LabGame> Desk<'a, G> {
    pub fn new(venue: &'a Venue<G>, networks: &'a mut Networks, cancel: &'a CancelToken) -> Self {
        Self { venue, networks, cancel, opponents: HashMap::new() }
    }

    pub fn opponent(&mut self, matchup: usize) -> Result<&mut dyn Policy<G>, String> {
        self.cancel.check()?;
        let policy = match self.opponents.entry(matchup) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let bot = self.venue.programme.opponent.as_ref().ok_or("there is no opponent")?;
                let made = own_policy_of(&*self.venue.matchup(matchup).game, bot, self.networks);
                let policy = place.insert(made.map_err(|error| error.to_string())?);
                policy.stop_on(self.cancel);
                policy
            }
        };
        Ok(&mut **policy)
    }
}
