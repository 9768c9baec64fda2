//! What the bots make of text that is not basic: what it has left behind, and where it spoils a quick judgement.

use super::weights::Weights;
use crate::games::biomes::cards::{Amount, Body, CardKind, CounterId, Grant, Modifier, Piece, Power, Scaling};
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, BY_SLOT, Location, Note, Powers, Side, Spot, State};
use crate::games::bits::Bits;

/// A poison counter is worth about so many points of health, since it harms again each turn.
const POISON_TURNS: f32 = 2.0;

fn is_a_drawback(grant: &Grant) -> bool {
    match grant {
        Grant::Power(power) => power.is_drawback(),
        Grant::Lose(_) => true,
        Grant::Harm(Modifier { is_dealt, scaling, .. }) => {
            *is_dealt
                != matches!(
                    scaling,
                    Scaling::Double | Scaling::Add(Amount::Fixed(1..) | Amount::Count(_) | Amount::Times(1.., _))
                )
        }
        _ => false,
    }
}

impl Biomes {
    /// Whether no text beyond the basic has a say in what the action does. Such an action is judged just as it would
    /// be in a matchup without that text, so that adding a card does not also change the bot.
    pub(super) fn is_plain(&self, state: &State, action: Action) -> bool {
        let (Some(extras), me) = (&state.extras, state.active()) else { return true };
        let (mine, decks) = (&state.sides[me], self.decks(state));
        let is_bare = |piece, side, place| {
            extras.powers.0[Powers::index(piece, Spot::new(side, place))] & !Self::QUICKLY_JUDGED == 0
        };
        let has_unlisted_text =
            |side: &Side, deck, piece, place| side.data(deck, side.card(piece, place)).waits_off_channel;
        let is_calm = !extras.watches_attacks;
        match action {
            Action::AttackAlien { from, place } => {
                is_calm
                    && !self.rules.has_counter_attacks
                    && is_bare(Piece::Alien, me, from)
                    && is_bare(Piece::Alien, 1 - me, place)
            }
            Action::AttackStack { from, place } => {
                is_calm && is_bare(Piece::Alien, me, from) && is_bare(Piece::Biome, 1 - me, place)
            }
            Action::AttackEnergy { from } => is_calm && is_bare(Piece::Alien, me, from),
            Action::Migrate { from, place } => {
                let pieces = [(Piece::Alien, from), (Piece::Biome, from), (Piece::Biome, place)];
                !pieces.into_iter().any(|(piece, place)| has_unlisted_text(mine, decks[me], piece, place))
            }
            Action::PlayBiome { card, place } => {
                card < BY_SLOT
                    && decks[me].card(card).cost == 0
                    && !has_unlisted_text(mine, decks[me], Piece::Biome, place)
            }
            _ => false,
        }
    }

    /// Reaching the back zone changes only what may be attacked.
    const QUICKLY_JUDGED: u64 = Power::ReachBack.bit() | Power::Flying.bit();

    /// What marks are worth to `me`, beyond the numbers that they change.
    #[inline(never)]
    pub(super) fn worth_of_marks(&self, state: &State, me: usize, weights: &Weights) -> f32 {
        let worth = state.marks().iter().map(|mark| {
            let (holder, worth) = match mark.note {
                Note::Counters(CounterId::Poison, count) => {
                    (mark.on, -POISON_TURNS * weights.health * f32::from(count))
                }
                Note::Counters(CounterId::Named(_), count) => (mark.on, weights.text * f32::from(count.min(6)) / 3.0),
                Note::Spent(_) => (mark.on, -weights.text),
                Note::Rule { address, this, .. } if mark.turns[1] >= state.flow.turn => {
                    match &self.catalogue.program.rule(address).body {
                        Body::Aura(aura) if mark.on.at != Location::Gone => {
                            (mark.on, if is_a_drawback(&aura.grant) { -weights.text } else { weights.text })
                        }
                        _ => (this, weights.text),
                    }
                }
                _ => return 0.0,
            };
            if holder.side() == me { worth } else { -worth }
        });
        worth.sum()
    }

    /// A card is worth keeping in an opening hand as far as the hand has use for it. The gain of replacing it is what
    /// the average card of the deck would be worth in its place, less that.
    pub(super) fn mulligan_gain(&self, state: &State, action: Action, weights: &Weights) -> Option<f32> {
        let side = state.waiting.first().filter(|_| state.flow.turn == 0)?.context.you();
        let (piles, deck) = (&state.piles[side], self.decks(state)[side]);
        let supply = |home: u8| -> i32 {
            let biomes = (piles.hand & deck.biomes).ones().map(|slot| deck.card(slot));
            biomes.filter(|biome| biome.home == home % 16).map(|biome| i32::from(biome.resources)).sum()
        };
        let worth = |slot: u8| {
            let card = deck.card(slot);
            match card.kind {
                CardKind::Biome => weights.card + weights.material * f32::from(card.resources),
                CardKind::Event => weights.event,
                CardKind::Alien if deck.aliens >> slot & 1 == 1 && supply(card.home) >= card.consumption.into() => {
                    weights.alien + weights.attack * f32::from(card.attack) + weights.health * f32::from(card.health)
                }
                CardKind::Alien => weights.card,
            }
        };
        let mean = |slots: u128| slots.ones().map(worth).sum::<f32>() / slots.count_ones().max(1) as f32;
        Some(match action {
            Action::ChooseCard { card } => mean(piles.deck) - worth(card),
            Action::Accept => mean(piles.deck | piles.hand) - mean(piles.hand),
            _ => 0.0,
        })
    }
}
