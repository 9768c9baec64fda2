//! Skirmish as the lab sees it.

use serde_json::Value;

use super::cards::{Ability, Definition, Grant, Rules, SCHEMA, check_team, every_team, fight_odds, hopeless_base};
use super::rules::{ENDINGS, Play, Skirmish, View};
use super::show::SkirmishEncoder;
use super::state::{Action, Event, Happening, State, seat_of};
use crate::engine::{Chance, Observer, Outcome, Seat};
use crate::games::embedded::embedded_set;
use crate::games::lab_game::{
    BalanceColumn, CardEvent, CardMeasure, Counter, Encoder, FightOdds, GameCard, GameDeck, LabGame,
};
use crate::games::lab_game::{Edit, Moment, Offer, Prompt, Remark, Tool};
use crate::input::{Card, Options, Problems, Schema};

const COUNTERS: [Counter; 4] = [
    Counter::new("fights", "Fights").expected_of("figure", "never_fought", "never fights"),
    Counter::new("knock_outs", "Knock-outs"),
    Counter::new("knocked_out", "Knocked out"),
    Counter::new("base_wins", "Base wins").expected_of("base", "never_won", "never wins a game"),
];
const FIGHT: u8 = 1;
const KNOCK_OUT: u8 = 2;
const KNOCKED_OUT: u8 = 4;
const BASE_WIN: u8 = 8;

impl LabGame for Skirmish {
    const SCHEMA: &'static Schema = &SCHEMA;
    const ENDINGS: &'static [&'static str] = &ENDINGS;
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../../../training/networks/skirmish-1.bin")];
    const CARD_MEASURE: CardMeasure = CardMeasure::Counters(&COUNTERS);
    const BALANCE_COLUMNS: &'static [BalanceColumn] =
        &[BalanceColumn::more_is_stronger("combat"), BalanceColumn::more_is_stronger("roll")];
    const NOTES_WHO_TRAILS: bool = true;
    const TOTALS: &'static [&'static str] = &["figures_off_table", "knock_outs"];
    const USUAL_GAMES: u64 = 500;
    const PLANNER_COST: u64 = 7;
    const PAINTER: &'static str = concat!(
        include_str!("show/paint.js"),
        include_str!("show/face.js"),
        include_str!("show/field.js"),
        include_str!("show/symbols.js"),
        "paint.style = `",
        include_str!("show/paint.css"),
        "`;"
    );
    const CONTROLS: &'static str = concat!(
        include_str!("controls/controls.js"),
        include_str!("controls/overlay.js"),
        "controls.style = `",
        include_str!("controls/controls.css"),
        "`;"
    );

    type Options = Rules;
    type Card = Definition;

    fn built_in_set() -> Vec<(&'static str, &'static str)> {
        embedded_set(SCHEMA.game)
    }

    fn read_options(options: &Options, problems: &mut Problems) -> Rules {
        Rules::read(options, problems)
    }

    fn read_card(card: &Card, _: &[String], problems: &mut Problems) -> Option<Definition> {
        Definition::read(card, problems)
    }

    fn check_deck(_: &Rules, deck: &GameDeck<Definition>, problems: &mut Problems) {
        check_team(deck, problems);
    }

    fn unplayable(cards: &[GameCard<Definition>]) -> Vec<(String, String)> {
        hopeless_base(cards).into_iter().collect()
    }

    fn explain(card: &GameCard<Definition>, _: &[String]) -> (String, Vec<String>) {
        card.explain()
    }

    fn watched_texts(card: &GameCard<Definition>) -> u32 {
        let is_watched = |ability: &Ability| match ability {
            Ability::Lasting { grants, .. } => grants.iter().all(Grant::counts_in_fights),
            _ => matches!(ability, Ability::Script(_)),
        };
        card.text().abilities.iter().rev().fold(0, |bits, ability| bits << 1 | u32::from(is_watched(ability)))
    }

    fn every_deck(
        rules: &Rules,
        pool: &[GameCard<Definition>],
        limit: usize,
    ) -> Option<Vec<Vec<GameCard<Definition>>>> {
        every_team(rules, pool, limit)
    }

    fn odds(rules: &Rules, a: &GameDeck<Definition>, b: &GameDeck<Definition>) -> Option<Vec<FightOdds>> {
        Some(fight_odds(rules, [a, b]))
    }

    fn players(rules: &Rules) -> usize {
        rules.players
    }

    fn compile(rules: &Rules, decks: Vec<GameDeck<Definition>>, _: &[String]) -> Self {
        Self::new(rules, &decks)
    }

    #[inline]
    fn turns(&self, state: &State) -> u32 {
        state.turn.into()
    }

    #[inline]
    fn first_player(&self, state: &State) -> Seat {
        Seat::new(state.first.into())
    }

    fn totals(&self, state: &State, seat: Seat) -> Vec<i64> {
        vec![state.off_table(seat.index()).count_ones().into(), state.records[seat.index()].knock_outs.into()]
    }

    #[inline(always)]
    fn card_event(event: Event) -> Option<CardEvent> {
        let counted =
            |seat: usize, card: u8, counters: u8| CardEvent::Counted { seat: Seat::new(seat), card, counters };
        Some(match event.0 {
            Happening::Turn { behind, .. } => CardEvent::Turn { behind },
            Happening::Fought { figure, slot: card, result } => {
                let counters = FIGHT + KNOCK_OUT * u8::from(result.is_ge()) + KNOCKED_OUT * u8::from(result.is_le());
                counted(seat_of(figure), card, counters)
            }
            Happening::WonByBase { seat, slot: card } => counted(seat.into(), card, BASE_WIN),
            Happening::Joined { figure, slot: card } => counted(seat_of(figure), card, FIGHT),
            Happening::Struck { seat, slot: card } => counted(seat.into(), card, KNOCK_OUT),
            Happening::Fell { figure, slot: card } => counted(seat_of(figure), card, KNOCKED_OUT),
            Happening::Resolved { seat, slot: card, ability: text, .. } => {
                CardEvent::Fired { seat: Seat::new(seat.into()), card, text }
            }
            _ => return None,
        })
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

    fn picture(&self, state: &State) -> Value {
        self.picture_json(state)
    }

    fn encoder(&self, _: usize) -> Option<Box<dyn Encoder<Self>>> {
        Some(Box::new(SkirmishEncoder::new(self)))
    }

    fn view_json(&self, view: &View<'_>) -> Value {
        view.to_json()
    }

    fn action_json(&self, view: &View<'_>, action: Action) -> Value {
        self.choice_json(view, action)
    }

    fn picture_for(&self, view: &View<'_>) -> Option<Value> {
        Some(self.picture_json(view.state))
    }

    fn narrate_to(
        &self,
        _: Seat,
        state: &State,
        now: &Moment<Self>,
        past: &[Moment<Self>],
        players: &[String],
    ) -> Option<(String, Remark)> {
        Some((self.narrate(state, now.event, players)?, self.remark(now, past, players)))
    }

    fn prompt(&self, view: &View<'_>, players: &[String]) -> Prompt {
        self.prompt_of(view, players)
    }

    fn offer(&self, view: &View<'_>, action: Action, players: &[String]) -> Offer {
        self.offer_of(view, action, players)
    }

    fn fit_free_move(&self, view: &View<'_>, wish: &Value) -> Option<Value> {
        self.fitted_json(view.state, wish)
    }

    fn play_free_move(
        &self,
        state: &mut State,
        free_move: &Value,
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> Result<(), String> {
        let free_move = self.checked_free_move(state, free_move)?;
        Play { game: self, state, log }.act_freely(free_move, chance);
        state.debug_check();
        Ok(())
    }

    fn tools(&self, state: &State, seat: Seat) -> Vec<Tool> {
        self.tools_of(state, seat.index())
    }

    fn compile_for_edits(
        rules: &Rules,
        decks: Vec<GameDeck<Definition>>,
        _: &[String],
        edits: &[(Edit, GameCard<Definition>)],
    ) -> Result<Self, String> {
        Ok(Self::with_reserves(rules, decks, edits))
    }

    fn edit(
        &self,
        state: &mut State,
        edit: (&Edit, &[&Edit]),
        players: &[String],
        chance: &mut impl Chance,
        log: &mut impl Observer<Event>,
    ) -> Result<String, String> {
        self.carry_out(state, edit, players, chance, log)
    }
}
