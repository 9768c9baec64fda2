//! Keeps a patch from making one card strictly better than another, which would leave no reason to play the other.

use std::cmp::Ordering;

use crate::games::GameFacts;
use crate::input::Card;
use crate::lab::shared::{numbers_in, with_number};

/// How one card differs from another that is the same in all but numbers, or in having a text that the other lacks.
#[derive(PartialEq)]
struct Gap {
    /// For each column of numbers: `Greater` if the first card is the stronger there.
    columns: Vec<Ordering>,
    /// Likewise for the texts, but a greater number or a further text may be a drawback.
    texts: Vec<Ordering>,
}

/// The text with every number made the same.
fn wording(text: &str) -> String {
    (0..numbers_in(text).len()).fold(text.to_lowercase(), |text, place| with_number(&text, place, 2).unwrap_or(text))
}

/// `None` if the cards differ in some other way, and so neither can be strictly the better.
fn gap(game: &GameFacts, a: &Card, b: &Card) -> Option<Gap> {
    let mut gap = Gap { columns: Vec::new(), texts: Vec::new() };
    for column in game.schema.columns {
        let [ours, theirs] = [a, b].map(|card| card.text(column.name));
        if let Some(dial) = game.balance_columns.iter().find(|dial| dial.column == column.name) {
            let [ours, theirs] = [ours, theirs].map(|text| text.parse().unwrap_or(0) * dial.stronger);
            gap.columns.push(ours.cmp(&theirs));
        } else if column.is_prose() && (ours.is_empty() || theirs.is_empty()) {
            gap.texts.push(theirs.is_empty().cmp(&ours.is_empty()));
        } else if column.is_prose() && wording(ours) == wording(theirs) {
            gap.texts.extend(
                numbers_in(ours).into_iter().zip(numbers_in(theirs)).map(|(ours, theirs)| ours.1.cmp(&theirs.1)),
            );
        } else if ours != theirs {
            return None;
        }
    }
    Some(gap)
}

impl Gap {
    fn has(&self, way: Ordering) -> bool {
        self.columns.contains(&way)
    }

    fn has_like_texts(&self) -> bool {
        self.texts.iter().all(|text| text.is_eq())
    }

    fn may_favour_one(&self) -> bool {
        let (better, worse) = (self.has(Ordering::Greater), self.has(Ordering::Less));
        if better == worse { !better && !self.has_like_texts() } else { true }
    }

    /// Whether the first card is surely the better, or surely the worse.
    fn sure_way(&self) -> Option<bool> {
        (self.has_like_texts() && self.may_favour_one()).then(|| self.has(Ordering::Greater))
    }
}

/// Whether one of the two may be strictly the better `after`, where it was not `before`.
pub(super) fn may_newly_outclass(game: &GameFacts, before: [&Card; 2], after: [&Card; 2]) -> bool {
    let Some(now) = gap(game, after[0], after[1]).filter(Gap::may_favour_one) else { return false };
    gap(game, before[0], before[1])
        .is_none_or(|was| was != now && (was.sure_way().is_none() || was.sure_way() != now.sure_way()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::biomes::Biomes;
    use crate::games::dyn_game_of;

    /// Each card is its attack, health and text.
    fn is_forbidden(before: [[&str; 3]; 2], after: [[&str; 3]; 2]) -> bool {
        let card = |[attack, health, text]: [&str; 3]| {
            Card::invent("X", &[("attack", attack), ("health", health), ("wing", text)])
        };
        may_newly_outclass(dyn_game_of::<Biomes>().facts(), before.map(card).each_ref(), after.map(card).each_ref())
    }

    #[test]
    fn a_trade_off_may_not_become_a_sure_lead_but_an_old_lead_may_stay() {
        let (weak, wall, sword) = (["2", "2", ""], ["2", "5", ""], ["3", "4", ""]);
        assert!(is_forbidden([wall, sword], [wall, ["3", "5", ""]]));
        assert!(is_forbidden([weak, weak], [weak, wall]));
        assert!(is_forbidden([wall, weak], [wall, ["2", "6", ""]]));
        assert!(!is_forbidden([wall, sword], [wall, ["4", "4", ""]]));
        assert!(!is_forbidden([wall, weak], [sword, weak]) && !is_forbidden([wall, weak], [wall, wall]));
    }

    #[test]
    fn text_counts_where_only_its_numbers_differ_or_one_card_has_none() {
        let (one, two, other) = ("Draw 1 card.", "Draw 2 cards.", "Gain 2 energy.");
        assert!(is_forbidden([["3", "3", one], ["2", "3", two]], [["3", "3", two], ["2", "3", two]]));
        assert!(is_forbidden([["3", "3", ""], ["2", "3", two]], [["3", "3", ""], ["3", "3", two]]));
        assert!(!is_forbidden([["3", "3", other], ["2", "3", two]], [["3", "3", other], ["3", "3", two]]));
        assert!(!is_forbidden([["3", "3", ""], ["2", "3", two]], [["3", "3", ""], ["1", "3", two]]));
    }
}
