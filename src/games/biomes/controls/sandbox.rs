//! The sandbox: any card of the set in a hand, a grave or play, and any energy.

use crate::engine::{Chance, Observer};
use crate::games::biomes::cards::{CardKind, Definition, Piece, Pile, Rules, check_deck};
use crate::games::biomes::rules::{Biomes, Intervention};
use crate::games::biomes::show::place_name;
use crate::games::biomes::state::{Event, Object, Spot, State};
use crate::games::bits::Bits;
use crate::games::lab_game::{Edit, GameCard, GameDeck, MAX_DECK, Tool};
use crate::input::Problems;
use crate::input::names::possessive;

const ANY: &[&str] = &["biome", "alien", "event"];
const MOST_ENERGY: i32 = 9_999;
const MOST_DAMAGE: i32 = 999;

impl Biomes {
    /// Each card is added to its seat's list, and left out of the deal.
    pub(crate) fn with_spares(
        rules: &Rules,
        mut decks: Vec<GameDeck<Definition>>,
        types: &[String],
        spares: &[(Edit, GameCard<Definition>)],
    ) -> Result<Self, String> {
        let sizes = [0, 1].map(|side| decks[side].cards.len());
        spares.iter().for_each(|(edit, card)| decks[edit.seat].cards.push(card.clone()));
        let (unlimited, mut problems) = (Rules { max_deck_resources: None, ..rules.clone() }, Problems::default());
        for deck in &decks {
            check_deck(&unlimited, deck, &mut problems);
            if deck.cards.len() > MAX_DECK {
                return Err(format!("a player can have at most {MAX_DECK} cards in one game"));
            }
        }
        if let Some(error) = problems.first_error() {
            return Err(format!("with that card, {}", error.message()));
        }
        let mut game = Self::new(rules, &decks, types);
        for (deck, size) in game.decks.iter_mut().zip(sizes) {
            deck.dealt &= u128::MAX.checked_shr((MAX_DECK - size) as u32).unwrap_or(0);
        }
        Ok(game)
    }

    pub(crate) fn tools_of(&self, state: &State, side: usize) -> Vec<Tool> {
        let (scene, own) = (self.scene(state), &state.sides[side]);
        if !state.waiting.is_empty() {
            return Vec::new();
        }
        let mut tools = vec![Tool::new("hand", "Into the hand").for_cards(ANY)];
        for place in self.new_stacks(own).ones() {
            let label = format!("Into play, as a new stack at {}", place_name(place));
            tools.push(Tool::new(format!("play {place}"), label).for_cards(&["biome"]));
        }
        for place in own.stacks.ones() {
            let [top, alien] = [Piece::Biome, Piece::Alien].map(|piece| state.piece(piece, Spot::new(side, place)));
            let label = format!("Into play, on {} ({})", scene.name(top), place_name(place));
            let kinds = if alien.is_card() { &ANY[..1] } else { &ANY[..2] };
            tools.push(Tool::new(format!("play {place}"), label).for_cards(kinds));
        }
        tools.push(Tool::new("grave", "Into the grave").for_cards(ANY));
        tools.push(Tool::new("energy", "Energy").for_number(own.energy, 1..=MOST_ENERGY));
        for place in own.aliens.ones() {
            let alien = state.piece(Piece::Alien, Spot::new(side, place));
            let label = format!("Damage on {} ({})", scene.name(alien), place_name(place));
            tools.push(
                Tool::new(format!("damage {place}"), label).for_number(own.damage[place].into(), 0..=MOST_DAMAGE),
            );
        }
        tools.push(Tool::new("ready", "Ready all aliens"));
        tools.push(Tool::new("empty", "Empty the hand"));
        tools
    }

    /// `earlier` are the edits with a card that came before it.
    pub(crate) fn carry_out(
        &self,
        state: &mut State,
        (edit, earlier): (&Edit, &[&Edit]),
        players: &[String],
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> String {
        let (side, whose) = (edit.seat, possessive(&players[edit.seat]));
        let (verb, place) = edit.tool.split_once(' ').unwrap_or((&edit.tool, "0"));
        let (spot, card) = (Spot::new(side, place.parse().unwrap_or(0)), edit.card.as_deref().unwrap_or_default());
        let spares = earlier.iter().filter(|earlier| earlier.seat == side).count();
        let slot = self.deck(state, side).dealt.count_ones() as u8 + spares as u8;
        let spare = |pile| Object::in_pile(side, slot, pile);
        let (intervention, words) = match verb {
            "hand" => (Intervention::Stow(spare(Pile::Hand), Pile::Hand), format!("{card} is put into {whose} hand")),
            "grave" => {
                (Intervention::Stow(spare(Pile::Hand), Pile::Grave), format!("{card} is put into {whose} grave"))
            }
            "play" => {
                let is_alien = self.scene(state).data(spare(Pile::Hand)).kind == CardKind::Alien;
                let piece = if is_alien { Piece::Alien } else { Piece::Biome };
                (Intervention::Place(piece, slot, spot), format!("{card} is put into play"))
            }
            "energy" => (Intervention::Energy(side, edit.number), format!("{whose} energy is set to {}", edit.number)),
            "damage" => {
                let alien = self.scene(state).name(state.piece(Piece::Alien, spot));
                let words = format!("the damage on {whose} {alien} is set to {}", edit.number);
                (Intervention::Damage(spot, edit.number as i16), words)
            }
            "ready" => (Intervention::Ready(side), format!("{whose} aliens are ready to act")),
            _ => (Intervention::EmptyHand(side), format!("{whose} hand is shuffled into the deck")),
        };
        self.intervene(state, intervention, chance, log);
        words
    }
}
