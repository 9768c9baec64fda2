//! Biomes as the lab sees it.

use serde_json::Value;

use super::cards::{Definition, Rules, SCHEMA, check_deck, check_evolutions, draft, unplayable};
use super::cards::{warn_of_idle_counters, was_misread};
use super::rules::{Biomes, ENDINGS, View};
use super::show::BiomesEncoder;
use super::state::{Action, Event, State, What};
use crate::engine::{BotRng, Chance, Observer, Outcome, Seat};
use crate::games::embedded::embedded_set;
use crate::games::lab_game::{
    BalanceColumn, CardEvent, CardFace, CardMeasure, Edit, Encoder, GameCard, GameDeck, LabGame, Moment, Offer, Prompt,
    Remark, Tool,
};
use crate::input::{Card, Options, Problems, Schema};

impl LabGame for Biomes {
    const SCHEMA: &'static Schema = &SCHEMA;
    const ENDINGS: &'static [&'static str] = &ENDINGS;
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../../../training/networks/biomes-1.bin")];
    const CARD_MEASURE: CardMeasure = CardMeasure::WhenDrawn;
    const BALANCE_COLUMNS: &'static [BalanceColumn] = &[
        BalanceColumn::more_is_stronger("attack"),
        BalanceColumn::more_is_stronger("health"),
        BalanceColumn::less_is_stronger("consumption"),
        BalanceColumn::more_is_stronger("resources"),
    ];
    const BLANK: Option<&'static [(&'static str, &'static str)]> = Some(&[("kind", "event"), ("effect", "No effect.")]);
    const NOTES_WHO_TRAILS: bool = true;
    const DRAWS_AS_IT_GOES: bool = true;
    const TOTALS: &'static [&'static str] = &["energy", "material"];
    const SECOND_PLAYER_AID: Option<&'static str> = Some("second_player_cards=1,2");
    const PAINTER: &'static str = concat!(
        include_str!("show/paint.js"),
        include_str!("show/face.js"),
        "paint.style = `",
        include_str!("show/paint.css"),
        "`;"
    );

    type Options = Rules;
    type Card = Definition;

    fn built_in_set() -> Vec<(&'static str, &'static str)> {
        embedded_set(SCHEMA.game)
    }

    fn read_options(options: &Options, _: &mut Problems) -> Rules {
        Rules::new(options)
    }

    fn read_card(card: &Card, types: &[String], problems: &mut Problems) -> Option<Definition> {
        Some(Definition::read(card, types, problems))
    }

    fn check_cards(cards: &[GameCard<Definition>], problems: &mut Problems) {
        check_evolutions(cards, problems);
        warn_of_idle_counters(cards, problems);
    }

    fn was_misread(card: &GameCard<Definition>) -> bool {
        was_misread(card)
    }

    fn check_deck(rules: &Rules, deck: &GameDeck<Definition>, problems: &mut Problems) {
        check_deck(rules, deck, problems);
    }

    fn unplayable(cards: &[GameCard<Definition>]) -> Vec<(String, String)> {
        unplayable(cards)
    }

    fn explain(card: &GameCard<Definition>, types: &[String]) -> (String, Vec<String>) {
        (card.summary(card.row(), types), card.texts(types))
    }

    fn draft(
        rules: &Rules,
        pool: &[GameCard<Definition>],
        core: &[GameCard<Definition>],
        rng: &mut BotRng,
    ) -> Option<Vec<GameCard<Definition>>> {
        Some(draft(rules, pool, core, rng))
    }

    fn is_cooperative(rules: &Rules) -> bool {
        rules.cooperative
    }

    fn compile(rules: &Rules, decks: Vec<GameDeck<Definition>>, types: &[String]) -> Self {
        Self::new(rules, &decks, types)
    }

    #[inline]
    fn turns(&self, state: &State) -> u32 {
        state.flow.turn.into()
    }

    fn totals(&self, state: &State, seat: Seat) -> Vec<i64> {
        let side = &state.sides[seat.index()];
        vec![side.energy.into(), side.material.into()]
    }

    #[inline(always)]
    fn card_event(Event { seat, card, what }: Event) -> Option<CardEvent> {
        // A card that text made is in no deck.
        let card = u8::try_from(card.0).ok()?;
        match what {
            What::Dealt { top } => Some(CardEvent::Dealt { seat, card, top }),
            What::Drawn => Some(CardEvent::Drawn { seat, card }),
            What::Found => Some(CardEvent::Searched { seat, card }),
            What::Played { .. } | What::Evolved { .. } | What::Cast => Some(CardEvent::Played { seat, card }),
            What::Applied { sentence } => Some(CardEvent::Fired { seat, card, text: sentence }),
            What::TurnStarted { behind, .. } => Some(CardEvent::Turn { behind }),
            _ => None,
        }
    }

    fn narrate(&self, state: &State, event: Event, players: &[String]) -> Option<String> {
        self.sentence_for(state, event, players)
    }

    fn remark(&self, now: &Moment<Self>, past: &[Moment<Self>], players: &[String]) -> Remark {
        self.remark_on(now, past, players).unwrap_or_default()
    }

    fn explain_ending(&self, state: &State, outcome: Outcome, players: &[String]) -> Option<String> {
        self.ending_text(state, outcome, players)
    }

    fn rules_in_brief(&self) -> Vec<(String, String)> {
        self.primer()
    }

    fn made_cards(&self) -> Vec<CardFace> {
        self.catalogue.definitions.iter().map(|card| self.face_of(card)).collect()
    }

    fn picture(&self, state: &State) -> Value {
        self.table_json(state, None)
    }

    fn encoder(&self, card_kinds: usize) -> Option<Box<dyn Encoder<Self>>> {
        Some(Box::new(BiomesEncoder::new(self, card_kinds)))
    }

    fn view_json(&self, view: &View<'_>) -> Value {
        view.to_json()
    }

    fn action_json(&self, view: &View<'_>, action: Action) -> Value {
        self.choice_json(view, action)
    }

    fn picture_for(&self, view: &View<'_>) -> Option<Value> {
        Some(view.to_json())
    }

    fn narrate_to(
        &self,
        viewer: Seat,
        state: &State,
        now: &Moment<Self>,
        past: &[Moment<Self>],
        players: &[String],
    ) -> Option<(String, Remark)> {
        self.told_to(viewer, state, now, past, players)
    }

    fn prompt(&self, view: &View<'_>, players: &[String]) -> Prompt {
        self.prompt_of(view, players)
    }

    fn offer(&self, view: &View<'_>, action: Action, players: &[String]) -> Offer {
        self.offer_of(view, action, players)
    }

    fn tools(&self, state: &State, seat: Seat) -> Vec<Tool> {
        self.tools_of(state, seat.index())
    }

    fn compile_for_edits(
        rules: &Rules,
        decks: Vec<GameDeck<Definition>>,
        types: &[String],
        edits: &[(Edit, GameCard<Definition>)],
    ) -> Result<Self, String> {
        Self::with_spares(rules, decks, types, edits)
    }

    fn edit(
        &self,
        state: &mut State,
        edit: (&Edit, &[&Edit]),
        players: &[String],
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> Result<String, String> {
        Ok(self.carry_out(state, edit, players, chance, log))
    }
}
