//! What a card's text needs to know of the rest of its set. A card carries it along, so that it can be read anywhere.

use std::collections::HashMap;

use super::card::{Card, Surroundings};
use super::set::Set;

/// No name in a text is looked for that has more words, and no card carries more cards.
const LONGEST_NAME: usize = 6;
const MOST_MENTIONED: usize = 40;

/// The words of a text, in lower case and without their plural endings, so that a name is found in either number.
fn stems(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word.to_lowercase().trim_end_matches('s').trim_end_matches(['e', 'i', 'y']).to_owned()).collect()
}

struct Index<'a> {
    set: &'a Set,
    by_name: HashMap<Vec<String>, Vec<usize>>,
    has_costs: bool,
}

impl Index<'_> {
    fn texts<'c>(&self, card: &'c Card) -> impl Iterator<Item = &'c str> + use<'c> {
        self.set.schema.columns.iter().filter(|column| column.is_prose()).map(|column| card.text(column.name))
    }

    /// Follows names and keywords through the texts that they lead to.
    fn surroundings(&self, own: usize) -> Surroundings {
        let mut pending: Vec<&str> = self.texts(&self.set.cards[own]).collect();
        let (mut cards, mut keywords, mut speaks_of_cost) = (Vec::new(), Vec::new(), false);
        while let Some(text) = pending.pop() {
            let words = stems(text);
            speaks_of_cost |= words.iter().any(|word| word.starts_with("cost"));
            let phrases = (1..=LONGEST_NAME).flat_map(|length| words.windows(length));
            for &named in phrases.filter_map(|phrase| self.by_name.get(phrase)).flatten() {
                if named != own && !cards.contains(&named) && cards.len() < MOST_MENTIONED {
                    cards.push(named);
                    pending.extend(self.texts(&self.set.cards[named]));
                }
            }
            for (index, (keyword, meaning)) in self.set.keywords.iter().enumerate() {
                if !keywords.contains(&index) && stems(keyword).first().is_some_and(|first| words.contains(first)) {
                    keywords.push(index);
                    pending.push(meaning);
                }
            }
        }
        cards.sort_unstable();
        keywords.sort_unstable();
        Surroundings {
            keywords: keywords.into_iter().map(|index| self.set.keywords[index].clone()).collect(),
            mentioned: cards
                .into_iter()
                .map(|index| Card { surroundings: Surroundings::default(), ..(*self.set.cards[index]).clone() })
                .collect(),
            has_costs: speaks_of_cost && self.has_costs,
        }
    }
}

impl Set {
    /// Brings the surroundings of the wanted cards up to date.
    pub(crate) fn link(&mut self, is_wanted: impl Fn(&Card) -> bool) {
        if !self.cards.iter().any(|card| is_wanted(card)) {
            return;
        }
        let mut index = Index { set: self, by_name: HashMap::new(), has_costs: false };
        for (place, card) in self.cards.iter().enumerate() {
            index.by_name.entry(stems(&card.name)).or_default().push(place);
            index.has_costs |= card.number::<u32>("energy_cost").is_some_and(|cost| cost > 0);
        }
        let wanted = self.cards.iter().enumerate().filter(|(_, card)| is_wanted(card));
        let mut found: HashMap<String, Surroundings> =
            wanted.map(|(place, card)| (card.name.clone(), index.surroundings(place))).collect();
        self.edit_cards(|card| {
            let surroundings = found.remove(&card.name).filter(|now| *now != card.surroundings)?;
            Some(Card { surroundings, ..card.clone() })
        });
    }
}
