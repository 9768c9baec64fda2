//! The sums of a fight.

use std::cmp::Ordering;

use crate::games::lab_game::term;
use crate::games::skirmish::cards::{INFINITY, ways};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Holder, State, card_of, seat_of};

impl Skirmish {
    /// `combat` and `draw` are those that counted, and whatever cannot be named is put down to text.
    fn side_of_a_fight(&self, state: &State, figure: u8, combat: i16, draw: i16) -> String {
        let (scene, team, printed) =
            (self.scene(state), self.team(state, seat_of(figure)), self.card(state, figure).combat);
        let footing = scene.map_or(state.footing[usize::from(figure)].into(), |scene| scene.footing(figure));
        let [to_combat, to_draw] = scene.map(|scene| scene.bonuses(figure)).unwrap_or_default();
        let total = |bonuses: &[(Holder, i16)]| bonuses.iter().map(|(_, amount)| i32::from(*amount)).sum::<i32>();
        let terms = |bonuses: &[(Holder, i16)]| -> String {
            let name = |holder: &Holder| self.team(state, holder.seat.into()).name_and_slot(holder.card).0;
            bonuses.iter().map(|(holder, amount)| term(*amount, &format!("from {}", name(holder)))).collect()
        };
        let mut sum = format!("{}: {printed} combat", self.figure_name(state, figure));
        sum += &term(footing, if footing > 0 { "cover" } else { "hazard" });
        sum += &terms(&to_combat);
        sum += &term(i32::from(combat - printed - footing) - total(&to_combat), "by text");
        if draw == INFINITY {
            return format!("{sum} + ∞ drawn = ∞");
        }
        let roll = i32::from(draw) - total(&to_draw);
        let mut others = team.cards.iter().enumerate().filter(|(index, _)| *index != card_of(figure));
        let drawn =
            others.find(|(_, card)| i32::from(card.roll) == roll).filter(|_| scene.is_none() && !self.rules.draws_two);
        let drawn = drawn.map_or(String::new(), |(_, card)| format!(" ({})", card.name));
        format!("{sum} + {roll} drawn{drawn}{} = {}", terms(&to_draw), combat + draw)
    }

    /// A line for each side, and one for the result.
    pub(super) fn fight_sums(&self, state: &State, figures: [u8; 2], combat: [i16; 2], draws: [i16; 2]) -> String {
        let [first, second] = [0, 1].map(|side| self.side_of_a_fight(state, figures[side], combat[side], draws[side]));
        let by_totals = (combat[0] + draws[0]).cmp(&(combat[1] + draws[1]));
        let result = state.extras.as_ref().and_then(|extras| extras.bout?.result).unwrap_or(by_totals);
        let winner = self.figure_name(state, figures[usize::from(result.is_lt())]);
        let verdict = match (result, draws.map(|draw| draw == INFINITY)) {
            (Ordering::Equal, [true, true]) => {
                format!("Two infinities leave it to the combat: a tie at {}.", combat[0])
            }
            (Ordering::Equal, _) => "A tie, which both lose.".into(),
            _ if by_totals.is_eq() => format!("A tie, which text gives to {winner}."),
            (_, [true, true]) => {
                let [low, high] = [combat[0].min(combat[1]), combat[0].max(combat[1])];
                format!("Two infinities leave it to the combat: {winner} wins, {high} to {low}.")
            }
            (_, [false, false]) => format!("{winner} wins."),
            _ => format!("Infinity beats every number: {winner} wins."),
        };
        format!("{first}\n{second}\n{verdict}{}", self.odds_text(state, figures).unwrap_or_default())
    }

    /// Text may draw again or change a draw, so the odds are only told where there is none.
    fn odds_text(&self, state: &State, [attacker, defender]: [u8; 2]) -> Option<String> {
        state.extras.is_none().then(|| {
            let [wins, ties, losses] = ways(self.fighter(state, attacker), self.fighter(state, defender));
            format!(" Of the 9 pairs of draws, the attacker wins {wins}, ties {ties} and loses {losses}.")
        })
    }
}
