//! What triggers are told.

use crate::games::biomes::cards::{Happening, Manner};
use crate::games::biomes::state::{Context, Object};

/// Something that has happened.
#[derive(Clone, Copy)]
pub(super) struct News {
    pub what: Happening,
    pub subject: Object,
    pub other: Object,
    pub amount: i16,
    pub manner: Option<Manner>,
}

impl News {
    #[inline(always)]
    pub fn of(what: Happening, subject: Object) -> Self {
        Self { what, subject, other: Object::NONE, amount: 0, manner: None }
    }

    #[inline(always)]
    pub fn between(what: Happening, subject: Object, other: Object) -> Self {
        Self { other, ..Self::of(what, subject) }
    }

    pub fn context(&self, listener: &Context) -> Context {
        Context { cause: self.subject, other: self.other, heard: self.amount, ..*listener }
    }
}
