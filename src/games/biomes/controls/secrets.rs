//! An event as one player may be told it.

use crate::engine::Seat;
use crate::games::biomes::cards::{Destination, Pile};
use crate::games::biomes::rules::{Biomes, View};
use crate::games::biomes::state::{Location, Object, Snapshot, State, What};
use crate::games::lab_game::{Moment, Remark};

impl Biomes {
    /// `after` is the state at the end of the event's step.
    pub(crate) fn told_to(
        &self,
        viewer: Seat,
        after: &State,
        now: &Moment<Self>,
        past: &[Moment<Self>],
        players: &[String],
    ) -> Option<(String, Remark)> {
        let is_hidden = |state: &State, card: Object| View::new(self, state, viewer).hides(card);
        let (snapshot, is_own) = (now.detail::<Snapshot>(), now.event.seat == viewer);
        // A card on its way is in no pile, so where it went decides.
        let is_secret = match (now.event.what, snapshot) {
            (What::Dealt { .. } | What::Drawn, _) => !is_own,
            (What::Found, Some(Snapshot { about, .. })) => !is_own && is_hidden(after, *about),
            (
                What::Moved(Destination::Top | Destination::Bottom | Destination::Pile(Pile::Deck)),
                Some(Snapshot { about, .. }),
            ) => match about.at {
                Location::Pile(Pile::Hand) => !is_own && is_hidden(after, *about),
                Location::Pile(Pile::Deck) => is_hidden(after, *about),
                _ => false,
            },
            (What::Seen { by_both: true } | What::Resolved { .. } | What::Made, _) | (_, None) => false,
            (_, Some(Snapshot { state, about })) => is_hidden(state, *about),
        };
        if is_secret {
            let stand_in = match now.event.what {
                What::Dealt { .. } | What::Drawn | What::Found => "a card",
                What::Moved(_) => "A card",
                _ => "hidden card",
            };
            return Some((self.sentence_about(after, now.event, Some(stand_in), players)?, Remark::default()));
        }
        let mut remark = self.remark_on(now, past, players).unwrap_or_default();
        let is_set_off_in_secret = |Snapshot { state, .. }: &Snapshot| {
            state.waiting.first().is_some_and(|task| is_hidden(state, task.context.cause))
        };
        if matches!(now.event.what, What::Resolved { .. }) && snapshot.is_some_and(is_set_off_in_secret) {
            remark.why.clear();
        }
        Some((self.sentence_for(after, now.event, players)?, remark))
    }
}
