//! A card as it was understood.

use super::ability::{CardKind, Sentence, Slot, TypeId};

/// A weakness or a resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Affinity {
    pub(crate) type_id: TypeId,
    pub(crate) amount: i16,
}

/// The type of a card that has none. No text can name it.
pub(crate) const NO_TYPE: TypeId = TypeId::MAX;

impl Affinity {
    pub const NONE: Self = Self { type_id: NO_TYPE, amount: 0 };
}

#[derive(Clone, Debug)]
pub struct Definition {
    /// Its name, and that of its earlier form, as names are compared.
    pub(crate) key: String,
    pub(crate) evolves_from: Option<String>,
    pub(crate) resources: i16,
    pub(crate) consumption: i16,
    pub(crate) health: i16,
    pub(crate) attack: i16,
    pub(crate) is_adaptable: bool,
    pub(crate) kind: CardKind,
    pub(crate) type_id: TypeId,
    pub(crate) weakness: Affinity,
    pub(crate) resistance: Affinity,
    pub(crate) sentences: Vec<(Slot, Sentence)>,
}
