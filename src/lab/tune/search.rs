//! The search: scout many cards at once, propose swaps from what is known, and race the proposals on the same deals.

use std::sync::Arc;

use super::arena::Arena;
use super::beliefs::Beliefs;
use super::deck_builder::{DeckBuilder, Recipe, swaps_between};
use super::evidence::Evidence;
use crate::engine::BotRng;
use crate::games::CheckedDeck;
use crate::lab::shared::{JobContext, Lab, percent, stages};
use crate::sim::{Detail, Tally};

/// With fewer games than this for each deck in the first stage of a race, the best would drop out by bad luck.
const GAMES_TO_ENUMERATE: u64 = 16;
const SCOUTS: u64 = 12;
const DRAFTS: usize = 24;
/// How much of what is known stays true when the whole deck has changed. A part changes it in proportion.
const FADING: f64 = 0.05;

pub(super) struct Search<'a, 'b> {
    lab: &'a Lab<'a>,
    builder: &'a DeckBuilder<'a>,
    arena: &'a Arena<'a>,
    context: &'a mut JobContext<'b>,
    rng: BotRng,
    /// The first index of a game that has not been dealt yet.
    next_deal: u64,
    beliefs: Beliefs,
    evidence: Evidence,
}

/// Unfinished games count as losses.
fn points(tallies: &[Tally]) -> f64 {
    tallies
        .iter()
        .flat_map(|tally| tally.arms[0].classes.iter())
        .map(|(class, games)| class.score().unwrap_or(0.0) * games as f64)
        .sum()
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(lab: &'a Lab, builder: &'a DeckBuilder, arena: &'a Arena, context: &'a mut JobContext<'b>) -> Self {
        Self {
            lab,
            builder,
            arena,
            context,
            rng: lab.search_rng(),
            next_deal: 0,
            beliefs: Beliefs::default(),
            evidence: Evidence::of(lab.set.facts().card_measure),
        }
    }

    /// The deck that each start ended in, the best first.
    pub fn run(mut self, starts: Option<usize>, budget: u64) -> Result<Vec<Arc<CheckedDeck>>, String> {
        let most_decks = (budget / GAMES_TO_ENUMERATE / u64::from(budget.max(2).ilog2() / 2 + 1)) as usize;
        if let Some(mut decks) = self.builder.every_deck(most_decks) {
            // The starting deck goes first, so that it is the best so far until another has beaten it.
            decks.sort_by_key(|deck| self.builder.start.as_ref().map(|start| swaps_between(start, deck)));
            let mut ranked = self.race(decks, budget, starts.unwrap_or(1).max(2), false)?;
            ranked.truncate(starts.unwrap_or(1));
            return Ok(ranked);
        }
        let Some(starts) = starts else {
            let opening = self.builder.opening(&mut self.rng);
            return opening.into_iter().map(|deck| self.climb(deck, budget)).collect();
        };
        let (final_budget, mut found) = (if starts > 1 { budget / 20 } else { 0 }, Vec::new());
        let each = (budget - final_budget) / starts as u64;
        while found.len() < starts && (found.is_empty() || !self.context.interrupted) {
            let drafts = (0..DRAFTS).filter_map(|_| self.builder.opening(&mut self.rng)).collect();
            let Some(best) = self.race(drafts, each / 8, 2, false)?.into_iter().next() else { break };
            self.beliefs = Beliefs::default();
            found.push(self.climb(best, each - each / 8)?);
        }
        self.race(found, final_budget, starts, false)
    }

    fn climb(&mut self, mut deck: Arc<CheckedDeck>, budget: u64) -> Result<Arc<CheckedDeck>, String> {
        // More games buy both more steps and surer ones.
        let steps = ((budget as f64).sqrt() / self.evidence.root_of_a_step()).clamp(1.0, 30.0) as u64;
        for _ in 0..steps {
            let scouting = self.evidence.scouting(budget / steps);
            self.scout(&deck, scouting)?;
            let proposals = self.propose(&deck);
            let best = self.race(proposals, budget / steps - scouting, 2, true)?.swap_remove(0);
            self.beliefs.fade(libm::pow(FADING, swaps_between(&deck, &best) as f64 / deck.slots.len() as f64));
            deck = best;
            if self.context.interrupted {
                break;
            }
        }
        Ok(deck)
    }

    /// Plays decks in which a fifth of the cards are doubtful ones, each on deals of its own.
    fn scout(&mut self, deck: &CheckedDeck, budget: u64) -> Result<(), String> {
        let games = budget / SCOUTS;
        if games == 0 {
            return Ok(());
        }
        let recipe = Recipe { swaps: deck.slots.len().div_ceil(5), daring: 2.0, spread: 0.04 };
        let scouts: Vec<Arc<CheckedDeck>> =
            (0..SCOUTS).map(|_| Arc::new(self.builder.vary(deck, &self.beliefs, recipe, &mut self.rng))).collect();
        for (scout, tallies) in scouts.iter().zip(self.play(&scouts, games, Detail::Cards)?) {
            tallies
                .iter()
                .filter_map(|tally| tally.arms[0].decks.first())
                .for_each(|tally| self.beliefs.learn_from_hands(scout, &tally.unpack()));
        }
        Ok(())
    }

    /// The deck itself, and then different versions of it.
    fn propose(&mut self, deck: &Arc<CheckedDeck>) -> Vec<Arc<CheckedDeck>> {
        let mut proposals = vec![deck.clone()];
        for recipe in self.evidence.recipes(deck.slots.len()) {
            let mut tries = (0..4).map(|_| self.builder.vary(deck, &self.beliefs, recipe, &mut self.rng));
            let new = tries.find(|new| proposals.iter().all(|known| swaps_between(known, new) > 0));
            proposals.extend(new.map(Arc::new));
        }
        proposals
    }

    /// The finalists, the best first. If `holds_first`, the first deck stays in until the end, and wins a tie.
    fn race(
        &mut self,
        decks: Vec<Arc<CheckedDeck>>,
        budget: u64,
        finalists: usize,
        holds_first: bool,
    ) -> Result<Vec<Arc<CheckedDeck>>, String> {
        let mut runners: Vec<(usize, f64)> = (0..decks.len()).map(|deck| (deck, 0.0)).collect();
        let (stages, mut played) = (stages(decks.len(), finalists), 0);
        for &count in stages.iter().filter(|_| decks.len() > 1) {
            let first = runners.iter().skip(count).find(|(deck, _)| holds_first && *deck == 0).copied();
            runners.truncate(count - usize::from(first.is_some()));
            runners.extend(first);
            let games = budget / stages.len() as u64 / count as u64;
            let entrants: Vec<Arc<CheckedDeck>> = runners.iter().map(|&(deck, _)| decks[deck].clone()).collect();
            let scores: Vec<f64> =
                self.play(&entrants, games, Detail::Outcomes)?.iter().map(|tallies| points(tallies)).collect();
            if self.context.interrupted {
                break;
            }
            if self.evidence == Evidence::Scores && games > 0 {
                let mean = scores.iter().sum::<f64>() / count as f64;
                entrants.iter().zip(&scores).for_each(|(deck, score)| {
                    self.beliefs.learn_from_score(deck, (score - mean) / games as f64, games)
                });
            }
            runners.iter_mut().zip(scores).for_each(|(runner, score)| runner.1 += score);
            runners.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            played += games;
        }
        if let Some((_, points)) = runners.first().filter(|_| played > 0) {
            self.context.runner.report(&format!("best so far about {}", percent(points / played as f64)));
        }
        Ok(runners.into_iter().map(|(deck, _)| decks[deck].clone()).collect())
    }

    /// For each deck, a tally for each opponent. Decks whose cards are counted get deals of their own, so that each
    /// tells something new; the others share theirs.
    fn play(&mut self, decks: &[Arc<CheckedDeck>], games: u64, detail: Detail) -> Result<Vec<Vec<Tally>>, String> {
        let mut batches = Vec::new();
        for deck in decks {
            batches.extend(self.arena.batches(
                std::slice::from_ref(deck),
                self.lab.search_seed(),
                self.next_deal,
                games,
                detail,
            ));
            self.next_deal += if detail == Detail::Cards { games } else { 0 };
        }
        self.next_deal += games;
        Ok(self.context.play(&batches)?.chunks(batches.len() / decks.len()).map(Vec::from).collect())
    }
}
