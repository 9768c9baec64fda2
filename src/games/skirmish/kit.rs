//! Checks and builds Skirmish teams.

use std::sync::Arc;

use super::combat::{Fighter, ways};
use super::geometry::{CARD_LENGTH, CARD_WIDTH, MILLIMETRE};
use super::goal::Goal;
use super::rules::{ENDINGS, SCHEMA};
use super::team::{CARDS, Definition, FigureCard, Team, Terrain, describe_terrain};
use crate::engine::{BotRng, Chance, Stream};
use crate::games::{FightOdds, Kit};
use crate::input::names::counted;
use crate::input::{Card, Deck, Options, Origin, Problems, Schema, Set};

/// Figures stand round the edge of their base.
const ROOM_AT_A_BASE: i32 = 2 * (CARD_LENGTH + CARD_WIDTH) / MILLIMETRE;
/// From a base's near edge to the edge of the table, with its far corners on it.
const ROOM_FOR_A_BASE: i32 = 70;

pub(crate) struct SkirmishKit;

fn of_kind<'a>(cards: &'a [Arc<Card>], kind: &'a str) -> impl Iterator<Item = &'a Arc<Card>> + Clone {
    cards.iter().filter(move |card| card.kind() == kind)
}

impl Kit for SkirmishKit {
    fn schema(&self) -> &'static Schema {
        &SCHEMA
    }

    fn endings(&self) -> &'static [&'static str] {
        &ENDINGS
    }

    fn seats(&self, options: &Options) -> usize {
        options.number("players")
    }

    fn painter(&self) -> &'static str {
        include_str!("paint.js")
    }

    fn shuffles(&self) -> bool {
        false
    }

    fn usual_games(&self) -> u64 {
        500
    }

    fn check_cards(&self, set: &Set, problems: &mut Problems) {
        let least = set.options.number::<i32>("base_distance") + ROOM_FOR_A_BASE;
        if set.options.number::<i32>("table_radius") < least {
            let origins = ["table_radius", "base_distance"].map(|option| set.options.origin(option));
            let origin = origins.into_iter().find(|origin| !origin.file.is_empty()).unwrap_or_default();
            problems
                .error(&origin, "the bases do not fit on the table")
                .help(format!("make `table_radius` at least {least}, or `base_distance` less"));
        }
        for card in &set.cards {
            self.check_card(card, &[], problems);
        }
    }

    fn check_card(&self, card: &Card, _: &[String], problems: &mut Problems) {
        Definition::read(card, problems);
    }

    fn check_deck(&self, options: &Options, deck: &Deck, problems: &mut Problems) {
        let mut refuse =
            |message: String| problems.error(&deck.origin, format!("team `{}` {message}", deck.name)).help(None);
        let [figures, bases] = ["figure", "base"].map(|kind| of_kind(&deck.slots, kind).count());
        if (figures, bases) != (CARDS, 1) && figures + bases == deck.slots.len() {
            refuse(format!(
                "has {} and {}, and needs 3 and 1",
                counted(figures, "figure card"),
                counted(bases, "base")
            ));
        }
        let most: usize = options.number("max_copies");
        for (card, copies) in
            deck.counts().into_iter().filter(|(card, copies)| card.kind() == "figure" && *copies > most)
        {
            refuse(format!("has {copies} copies of `{}`, and `max_copies` is {most}", card.name));
        }
        let width = |card: &Arc<Card>| match Definition::read(card, &mut Problems::default()) {
            Some(Definition::Figure { figures, diameter, .. }) => i32::from(figures) * diameter,
            _ => 0,
        };
        let width: i32 = deck.slots.iter().map(width).sum();
        if width > ROOM_AT_A_BASE && figures == CARDS {
            refuse(format!("has {width} mm of figures side by side, and a base has room for {ROOM_AT_A_BASE}"));
        }
    }

    fn unplayable(&self, slots: &[Arc<Card>]) -> Vec<(String, String)> {
        let team = Team::compile(&Deck::new("", slots.to_vec(), Origin::default()), false);
        let needed = match team.goal {
            Goal::Reach { figures, .. } => figures,
            Goal::Flags => team.terrain[Terrain::Flag as usize].into(),
            _ => 0,
        };
        let reason = || format!("its win needs {needed} figures, and the team has {}", team.figures());
        (needed > team.figures()).then(|| (team.base_name.clone(), reason())).into_iter().collect()
    }

    fn explain(&self, card: &Card, _: &[String]) -> (String, Vec<String>) {
        match Definition::read(card, &mut Problems::default()) {
            Some(Definition::Figure { combat, roll, figures, diameter }) => {
                (format!("{} of {diameter} mm, combat {combat}, roll {roll}", counted(figures, "figure")), Vec::new())
            }
            Some(Definition::Base { terrain, goal }) => (
                format!("base, {}", describe_terrain(terrain)),
                (goal != Goal::Nothing).then(|| format!("win: {goal}")).into_iter().collect(),
            ),
            None => Default::default(),
        }
    }

    fn dials(&self, card: &Card) -> &'static [(&'static str, i64)] {
        if card.kind() == "figure" { &[("combat", 1), ("roll", 1)] } else { &[] }
    }

    fn draft(&self, options: &Options, pool: &[Arc<Card>], core: &[Arc<Card>], rng: &mut BotRng) -> Vec<Arc<Card>> {
        let most: usize = options.number("max_copies");
        let mut pool: Vec<&Arc<Card>> = pool.iter().flat_map(|card| std::iter::repeat_n(card, most)).collect();
        rng.shuffle(Stream::DICE, &mut pool);
        let mut team = core.to_vec();
        for card in pool {
            let room = if card.kind() == "base" { 1 } else { CARDS };
            if of_kind(&team, card.kind()).count() < room
                && team.iter().filter(|held| held.name == card.name).count() < most
            {
                team.push(card.clone());
            }
        }
        team
    }

    fn every_deck(&self, options: &Options, pool: &[Arc<Card>], limit: usize) -> Option<Vec<Vec<Arc<Card>>>> {
        let (figures, most): (Vec<_>, usize) = (of_kind(pool, "figure").collect(), options.number("max_copies"));
        let count = figures.len();
        let trios = (0..count).flat_map(|a| (a..count).flat_map(move |b| (b..count).map(move |c| [a, b, c])));
        let trios = trios.filter(|[a, b, c]| usize::from(a == b) + usize::from(b == c) < most);
        let figures = &figures;
        let teams = trios.flat_map(|trio| {
            of_kind(pool, "base")
                .map(move |base| trio.iter().map(|&index| figures[index]).chain([base]).cloned().collect())
        });
        Some(teams.take(limit + 1).collect::<Vec<_>>()).filter(|teams| teams.len() <= limit)
    }

    fn odds(&self, options: &Options, a: &Deck, b: &Deck) -> Option<Vec<FightOdds>> {
        let [a, b] = [a, b].map(|deck| {
            let mut cards = Team::compile(deck, options.text("combat_cards") == "2").cards.to_vec();
            cards.dedup_by(|later, earlier| later.name == earlier.name);
            cards
        });
        let fighter = |card: &FigureCard| Fighter { combat: card.combat, draws: card.draws };
        let odds = |a: &FigureCard, b: &FigureCard| FightOdds {
            figure_a: a.name.clone(),
            figure_b: b.name.clone(),
            ways: ways(fighter(a), fighter(b)).map(u32::from),
        };
        Some(a.iter().flat_map(|a| b.iter().map(move |b| odds(a, b))).collect())
    }
}
