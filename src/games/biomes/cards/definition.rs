//! A card as it was understood.

use std::sync::Arc;

use super::ability::{Ability, Effect, Made, Token};
use super::things::{CardKind, Kind, Role, Things, TypeId};
use super::walk::Node;
use crate::input::names::key;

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

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub(crate) name: String,
    /// Its name, and that of its earlier form, as names are compared.
    pub(crate) key: String,
    pub(crate) evolves_from: Option<String>,
    pub(crate) resources: i16,
    pub(crate) consumption: i16,
    pub(crate) health: i16,
    pub(crate) attack: i16,
    pub(crate) cost: i16,
    pub(crate) is_adaptable: bool,
    /// It is only ever made by text, and is in no deck.
    pub(crate) is_token: bool,
    pub(crate) kind: CardKind,
    pub(crate) type_id: TypeId,
    pub(crate) weakness: Affinity,
    pub(crate) resistance: Affinity,
    pub(crate) abilities: Vec<Ability>,
    /// The other cards that its text names, and those that theirs do.
    pub(crate) mentioned: Vec<Arc<Definition>>,
}

impl Definition {
    /// Whether its text makes a card of this name.
    pub(crate) fn names(&self, other: &str) -> bool {
        Node::all_of(&self.abilities)
            .any(|node| matches!(node, Node::Effect(Effect::Make { what: Made::Card(name, _), .. }) if name == other))
    }

    pub(crate) fn of_token(token: &Token) -> Self {
        let (kind, [attack, health]) = token.body.map_or((CardKind::Biome, [0; 2]), |body| (CardKind::Alien, body));
        let things = Things::The(Role::This.of(Kind::from(kind)));
        let text = Ability::Lasting { things, grants: token.grants.clone(), condition: None };
        Self {
            name: token.name.clone(),
            key: key(&token.name),
            evolves_from: None,
            resources: if kind == CardKind::Biome { token.supply } else { 0 },
            consumption: if kind == CardKind::Alien { token.supply } else { 0 },
            health,
            attack,
            cost: 0,
            is_adaptable: false,
            is_token: true,
            kind,
            type_id: token.type_id.unwrap_or(NO_TYPE),
            weakness: Affinity::NONE,
            resistance: Affinity::NONE,
            abilities: if token.grants.is_empty() { Vec::new() } else { vec![text] },
            mentioned: Vec::new(),
        }
    }
}
