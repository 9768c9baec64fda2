//! What a replay keeps of the moment of an event, to explain it by.

use std::any::Any;

use super::object::Object;
use super::position::State;

pub(crate) struct Snapshot {
    /// In the middle of an action, so its bonuses may be out of date.
    pub state: State,
    /// The card or the player that the event is about.
    pub about: Object,
}

/// In place of that, for text that changes damage on its way: by how much.
pub(crate) struct DamageChange(pub i32);

impl Snapshot {
    #[cold]
    pub fn boxed(state: &State, about: Object) -> Box<dyn Any> {
        Box::new(Self { state: state.clone(), about })
    }
}
