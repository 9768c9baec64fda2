//! A [`LabGame`] behind a plain interface, so that the lab is not generic over games.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::sync::Arc;

use super::columns::{check_columns, without_text};
use super::deck_limits::DeckLimits;
use crate::engine::{BotRng, MAX_SEATS};
use crate::games::lab_game::{
    BalanceColumn, CardMeasure, CheckedCard, CheckedDeck, FightOdds, GameCard, GameDeck, LabGame,
};
use crate::input::{Card, Files, Options, Origin, Problems, Schema};

/// The constants of a [`LabGame`].
#[derive(Debug)]
pub(crate) struct GameFacts {
    pub type_id: TypeId,
    pub schema: &'static Schema,
    pub endings: &'static [&'static str],
    pub weights: &'static [(&'static str, f64)],
    pub inputs: usize,
    pub networks: &'static [&'static [u8]],
    pub card_measure: CardMeasure,
    pub balance_columns: &'static [BalanceColumn],
    pub blank: Option<&'static [(&'static str, &'static str)]>,
    pub notes_who_trails: bool,
    pub draws_as_it_goes: bool,
    pub totals: &'static [&'static str],
    pub second_player_aid: Option<&'static str>,
    pub usual_games: u64,
    pub planner_cost: u64,
    pub painter: &'static str,
    pub controls: &'static str,
}

/// Options that their game has read.
#[derive(Debug)]
pub(crate) struct CheckedOptions {
    pub values: Options,
    pub players: usize,
    pub is_cooperative: bool,
    pub deck_limits: DeckLimits,
    meaning: Box<dyn Any + Send + Sync>,
}

impl CheckedOptions {
    pub fn of<G: LabGame>(&self) -> &G::Options {
        self.meaning.downcast_ref().expect("options go only to the game that read them")
    }
}

type Cards = Vec<Arc<CheckedCard>>;

/// Each method is that of [`LabGame`] with the same name.
pub(crate) trait DynGame: Debug + Send + Sync {
    fn facts(&self) -> &'static GameFacts;
    fn built_in_set(&self) -> Files;
    fn read_options(&self, options: &Options, problems: &mut Problems) -> CheckedOptions;
    fn read_card(&self, row: &Arc<Card>, types: &[String], problems: &mut Problems) -> Option<CheckedCard>;
    fn check_cards(&self, cards: &[Arc<CheckedCard>], problems: &mut Problems);
    fn misread(&self, cards: &[Arc<CheckedCard>]) -> Vec<String>;
    fn watched_texts(&self, card: &Arc<CheckedCard>) -> u32;
    fn check_deck(&self, options: &CheckedOptions, deck: &CheckedDeck, problems: &mut Problems);
    fn unplayable(&self, cards: &[Arc<CheckedCard>]) -> Vec<(String, String)>;
    fn explain(&self, card: &Arc<CheckedCard>, types: &[String]) -> (String, Vec<String>);
    fn draft(
        &self,
        options: &CheckedOptions,
        pool: &[Arc<CheckedCard>],
        core: &[Arc<CheckedCard>],
        rng: &mut BotRng,
    ) -> Cards;
    fn every_deck(&self, options: &CheckedOptions, pool: &[Arc<CheckedCard>], limit: usize) -> Option<Vec<Cards>>;
    fn odds(&self, options: &CheckedOptions, a: &CheckedDeck, b: &CheckedDeck) -> Option<Vec<FightOdds>>;
}

pub(crate) fn dyn_game_of<G: LabGame>() -> &'static dyn DynGame {
    const { &DynGameOf::<G>(PhantomData) }
}

struct DynGameOf<G>(PhantomData<G>);

impl<G: LabGame> Debug for DynGameOf<G> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(G::SCHEMA.game)
    }
}

fn untyped<C>(cards: Vec<GameCard<C>>) -> Cards {
    cards.into_iter().map(|card| card.checked).collect()
}

impl<G: LabGame> DynGame for DynGameOf<G> {
    fn facts(&self) -> &'static GameFacts {
        const {
            &GameFacts {
                type_id: TypeId::of::<G>(),
                schema: G::SCHEMA,
                endings: G::ENDINGS,
                weights: G::WEIGHTS,
                inputs: G::INPUTS,
                networks: G::NETWORKS,
                card_measure: G::CARD_MEASURE,
                balance_columns: G::BALANCE_COLUMNS,
                blank: G::BLANK,
                notes_who_trails: G::NOTES_WHO_TRAILS,
                draws_as_it_goes: G::DRAWS_AS_IT_GOES,
                totals: G::TOTALS,
                second_player_aid: G::SECOND_PLAYER_AID,
                usual_games: G::USUAL_GAMES,
                planner_cost: G::PLANNER_COST,
                painter: G::PAINTER,
                controls: G::CONTROLS,
            }
        }
    }

    fn built_in_set(&self) -> Files {
        G::built_in_set().into_iter().map(|(name, text)| (name.into(), text.into())).collect()
    }

    fn read_options(&self, options: &Options, problems: &mut Problems) -> CheckedOptions {
        let deck_limits = DeckLimits::read(G::SCHEMA, options, problems);
        let meaning = G::read_options(options, problems);
        let (players, is_cooperative) = (G::players(&meaning), G::is_cooperative(&meaning));
        if !(2..=MAX_SEATS).contains(&players) {
            problems.error(&Origin::default(), format!("the lab needs 2 to {MAX_SEATS} players, not {players}"));
        }
        CheckedOptions { values: options.clone(), players, is_cooperative, deck_limits, meaning: Box::new(meaning) }
    }

    fn read_card(&self, row: &Arc<Card>, types: &[String], problems: &mut Problems) -> Option<CheckedCard> {
        check_columns(row, G::SCHEMA, problems)?;
        let without_text = row.is_unread.then(|| without_text(row, G::SCHEMA));
        let meaning = G::read_card(without_text.as_ref().unwrap_or(row), types, problems)?;
        Some(CheckedCard::new(row.clone(), meaning))
    }

    fn check_cards(&self, cards: &[Arc<CheckedCard>], problems: &mut Problems) {
        G::check_cards(&GameCard::all(cards), problems);
    }

    fn watched_texts(&self, card: &Arc<CheckedCard>) -> u32 {
        G::watched_texts(&GameCard::of(card))
    }

    fn misread(&self, cards: &[Arc<CheckedCard>]) -> Vec<String> {
        GameCard::all(cards).iter().filter(|card| G::was_misread(card)).map(|card| card.name().to_owned()).collect()
    }

    fn check_deck(&self, options: &CheckedOptions, deck: &CheckedDeck, problems: &mut Problems) {
        G::check_deck(options.of::<G>(), &GameDeck::of(deck), problems);
    }

    fn unplayable(&self, cards: &[Arc<CheckedCard>]) -> Vec<(String, String)> {
        G::unplayable(&GameCard::all(cards))
    }

    fn explain(&self, card: &Arc<CheckedCard>, types: &[String]) -> (String, Vec<String>) {
        G::explain(&GameCard::of(card), types)
    }

    fn draft(
        &self,
        options: &CheckedOptions,
        pool: &[Arc<CheckedCard>],
        core: &[Arc<CheckedCard>],
        rng: &mut BotRng,
    ) -> Cards {
        match G::draft(options.of::<G>(), &GameCard::all(pool), &GameCard::all(core), rng) {
            Some(cards) => untyped(cards),
            None => options.deck_limits.draft(pool, core, rng),
        }
    }

    fn every_deck(&self, options: &CheckedOptions, pool: &[Arc<CheckedCard>], limit: usize) -> Option<Vec<Cards>> {
        Some(G::every_deck(options.of::<G>(), &GameCard::all(pool), limit)?.into_iter().map(untyped).collect())
    }

    fn odds(&self, options: &CheckedOptions, a: &CheckedDeck, b: &CheckedDeck) -> Option<Vec<FightOdds>> {
        G::odds(options.of::<G>(), &GameDeck::of(a), &GameDeck::of(b))
    }
}
