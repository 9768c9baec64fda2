//! What using an ability costs, and how often it may be used.

use super::memory::Text;
use crate::games::biomes::cards::Things;
use crate::games::biomes::cards::{Amount, Change, DeckVerb, Effect, Limit, Who};

pub(super) const LIMITS: [(&str, Limit); 2] = [
    (
        "only? once each|per|a|every turn / once during|on|in your|each turn / once during|on each of your turns / 1 per turn",
        Limit::OncePerTurn,
    ),
    ("only? once per|each|a game / once only", Limit::Once),
];

pub(super) const INSTEAD_OF_ATTACKING: &str = "instead of attacking or_migrating|or_moving? with_this_alien|with_this|with_it? / in place of attacking|its_attack|an_attack / as its|an action / action|exhaust|tap|t";

pub(super) fn is_a_price(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Take(..)
            | Effect::Move(..)
            | Effect::Affect(
                _,
                Change::Pay(_) | Change::Lose(_) | Change::Sacrifice | Change::RemoveCounters(..) | Change::Damage(..)
            )
    )
}

/// "Pay 2 energy, sacrifice this", or just "2 energy".
pub(super) fn cost(p: &mut Text) -> Option<Vec<Effect>> {
    let mut price = Vec::new();
    loop {
        let bare = p.before(Text::figure, "energy").filter(|&amount| amount > 0);
        let pay = |amount| vec![Effect::Affect(Things::Players(Who::You), Change::Pay(Amount::Fixed(amount)))];
        p.took("you");
        let effects = bare.map(pay).or_else(|| p.attempt(super::player_verbs::command))?;
        effects
            .iter()
            .all(|effect| is_a_price(effect) || matches!(effect, Effect::FromDeck { verb: DeckVerb::Mill, .. }))
            .then_some(())?;
        price.extend(p.memory.with_choices(effects));
        if !p.took(",? and then? / , then?") {
            return Some(price);
        }
    }
}
