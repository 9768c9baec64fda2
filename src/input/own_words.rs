//! `[words]` in `rules.toml`: a set's own icons and words, and what each stands for in card text.

use super::card::Card;
use super::schema::Schema;

#[derive(Clone, Debug, Default)]
pub(super) struct OwnWords(pub Vec<(String, String)>);

/// Whether `text` has `word` at byte `at`, in any case and not as part of a longer word.
fn stands_at(text: &str, at: usize, word: &str) -> bool {
    let is_there = text.get(at..at + word.len()).is_some_and(|found| found.to_lowercase() == word.to_lowercase());
    is_there
        && !(word.starts_with(char::is_alphabetic) && text[..at].ends_with(char::is_alphabetic))
        && !(word.ends_with(char::is_alphabetic) && text[at + word.len()..].starts_with(char::is_alphabetic))
}

impl OwnWords {
    /// The text of the card called `name`, in our words. Its name stays as it is, and an icon stays an icon.
    pub fn translate(&self, text: &str, name: &str) -> String {
        let (mut translated, mut at) = (String::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let found = self.0.iter().filter(|(word, _)| stands_at(text, at, word)).max_by_key(|(word, _)| word.len());
            at += match found {
                Some((word, _)) if name.len() > word.len() && stands_at(text, at, name) => {
                    translated += &text[at..at + name.len()];
                    name.len()
                }
                Some((word, meaning)) => {
                    let is_icon = !word.starts_with(char::is_alphanumeric);
                    translated += &if is_icon { format!("{{{meaning}}}") } else { meaning.clone() };
                    word.len()
                }
                None => {
                    translated.push(next);
                    next.len_utf8()
                }
            };
        }
        translated
    }

    pub fn translate_card(&self, card: &mut Card, schema: &Schema) {
        for column in schema.columns.iter().filter(|column| column.is_prose() && !self.0.is_empty()) {
            if let Some(cell) = card.cells.get_mut(column.name) {
                cell.text = self.translate(&cell.text, &card.name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_and_icons_are_replaced_but_not_the_cards_name() {
        let words = OwnWords(
            [("mana", "energy"), ("⚡", "energy"), ("{F}", "forge")].map(|(a, b)| (a.into(), b.into())).into(),
        );
        assert_eq!(
            words.translate("When Mana Well is played, gain 2 Mana and 1⚡. Manatee {f}", "Mana Well"),
            "When Mana Well is played, gain 2 energy and 1{energy}. Manatee {forge}"
        );
    }
}
