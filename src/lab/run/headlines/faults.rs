//! What can be wrong with a set, gathered by subject from one bot's results.

use std::collections::{BTreeMap, HashMap};

use crate::lab::run::bot_games::BotGames;
use crate::lab::run::card_stats::{CardRow, Rates};
use crate::lab::run::dead_content::DeadRow;
use crate::lab::run::pairs::PairRow;
use crate::lab::shared::{Finding, Part, Subject};

/// A card is dead if less than this share of its copies in hand are played.
const HARDLY_EVER: f64 = 0.05;
/// What has not happened in fewer chances than this may yet be common enough.
const LEAST_CHANCES: u64 = 300;

#[derive(Clone, Copy)]
pub(super) enum Fault<'a> {
    Unfinished(&'a Finding),
    FirstPlayer(&'a Finding),
    Deck {
        finding: &'a Finding,
        deck: &'a Subject,
        is_strong: bool,
    },
    /// `winner` is the side that the matchup leans to.
    Matchup {
        finding: &'a Finding,
        winner: Part,
    },
    /// By its gravest finding.
    Card {
        finding: &'a Finding,
        row: &'a CardRow,
    },
    /// It stays in hand, or else `never` is what it does in none of its decks.
    DeadCard {
        row: &'a CardRow,
        never: Option<&'a DeadRow>,
    },
    Pair(&'a PairRow),
}

impl Fault<'_> {
    /// With its sort, since a deck and a card may share a name.
    pub fn subject(self) -> (&'static str, String) {
        match self {
            Self::Unfinished(_) => ("game", "unfinished games".into()),
            Self::FirstPlayer(_) => ("game", "first player".into()),
            Self::Deck { finding, .. } | Self::Matchup { finding, .. } => ("decks", finding.subject.clone()),
            Self::Card { row, .. } | Self::DeadCard { row, .. } => ("card", row.card.clone()),
            Self::Pair(pair) => ("pair", format!("{} + {}", pair.card_a, pair.card_b)),
        }
    }
}

/// One bot's results.
pub(super) struct Evidence<'a> {
    pub played: BotGames<'a>,
    pub faults: Vec<Fault<'a>>,
    /// Each card's row in each of its decks.
    pub cards: BTreeMap<&'a str, Vec<&'a CardRow>>,
    decks: HashMap<&'a str, &'a Subject>,
}

/// How often the copies came to hand, and the share of those times that they were played.
pub(super) fn plays(rows: &[&CardRow]) -> Option<(u64, f64)> {
    let of_row = |row: &&CardRow| match row.rates {
        Rates::OfHands { times_in_hand, play_rate, .. } => Some((times_in_hand, play_rate? * times_in_hand as f64)),
        Rates::OfCounters { .. } => None,
    };
    let (held, played) = rows.iter().filter_map(of_row).reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    Some((held, played / held as f64))
}

impl<'a> Evidence<'a> {
    pub fn new(
        played: BotGames<'a>,
        findings: &'a [Finding],
        rows: &'a [CardRow],
        pairs: &'a [PairRow],
        dead: &'a [DeadRow],
    ) -> Self {
        let mut cards: BTreeMap<&str, Vec<&CardRow>> = BTreeMap::new();
        for row in rows.iter().filter(|row| row.bot == played.bot && !row.unread) {
            cards.entry(&row.card).or_default().push(row);
        }
        let decks = played.schedule.subjects.iter().map(|subject| (subject.deck.as_str(), subject)).collect();
        let mut evidence = Self { played, faults: Vec::new(), cards, decks };
        let matchups: HashMap<&str, usize> = played.schedule.labels().zip(0..).collect();
        let own = findings.iter().filter(|finding| finding.version == played.version());
        let mut faults: Vec<Fault> = own.filter_map(|finding| evidence.fault_of(finding, &matchups)).collect();
        faults.extend(evidence.dead_cards(dead));
        faults.extend(pairs.iter().filter(|pair| pair.bot == played.bot).map(Fault::Pair));
        evidence.faults = faults;
        evidence
    }

    pub fn deck(&self, name: &str) -> &'a Subject {
        self.decks[name]
    }

    pub fn games_of(&self, deck: &str) -> u64 {
        self.deck(deck).parts.iter().map(|part| self.played.arm(part.matchup).games()).sum()
    }

    /// The deck's sure card findings that lean this way.
    pub fn sure_cards(&self, deck: &'a str, are_strong: bool) -> impl Iterator<Item = &'a CardRow> {
        let rows =
            self.faults.iter().filter_map(|fault| if let Fault::Card { row, .. } = fault { Some(*row) } else { None });
        rows.filter(move |row| row.deck == deck && (row.impact > Some(0.0)) == are_strong)
    }

    fn fault_of(&self, finding: &'a Finding, matchups: &HashMap<&str, usize>) -> Option<Fault<'a>> {
        let subject = finding.subject.as_str();
        Some(match finding.kind {
            "unfinished" => Fault::Unfinished(finding),
            "first_player" => Fault::FirstPlayer(finding),
            kind @ ("strong_deck" | "weak_deck" | "dominated_deck") => {
                Fault::Deck { finding, deck: self.decks.get(subject)?, is_strong: kind == "strong_deck" }
            }
            "lopsided_matchup" => Fault::Matchup {
                finding,
                winner: Part { matchup: *matchups.get(subject)?, is_first: finding.size? > 0.5 },
            },
            "strong_card" | "weak_card" | "seldom_played" => {
                // Either name may hold a slash.
                let row_at = |(at, _): (usize, &str)| {
                    self.cards.get(&subject[at + 1..])?.iter().find(|row| row.deck == subject[..at])
                };
                Fault::Card { finding, row: subject.match_indices('/').find_map(row_at)? }
            }
            _ => return None,
        })
    }

    fn dead_cards(&self, dead: &'a [DeadRow]) -> Vec<Fault<'a>> {
        let mut undone: HashMap<(&str, &str), Vec<&DeadRow>> = HashMap::new();
        let dead = || dead.iter().filter(|row| row.bot == self.played.bot && row.kind != "never_played");
        dead().for_each(|row| undone.entry((&row.subject, &row.deed)).or_default().push(row));
        let stuck = self
            .cards
            .values()
            .filter(|rows| plays(rows).is_some_and(|(held, rate)| held >= LEAST_CHANCES && rate < HARDLY_EVER));
        let idle = dead().filter_map(|never| {
            let (rows, alike) =
                (self.cards.get(never.subject.as_str())?, &undone[&(never.subject.as_str(), never.deed.as_str())]);
            let chances =
                plays(rows).map_or(alike.iter().map(|row| row.games).sum(), |(held, rate)| (held as f64 * rate) as u64);
            (alike.len() >= rows.len() && chances >= LEAST_CHANCES)
                .then(|| Fault::DeadCard { row: rows[0], never: Some(never) })
        });
        stuck.map(|rows| Fault::DeadCard { row: rows[0], never: None }).chain(idle).collect()
    }
}
