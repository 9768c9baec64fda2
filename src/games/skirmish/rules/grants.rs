//! What lasting text and the marks of scripts give a figure.

use super::matchup::Skirmish;
use super::scene::{Scene, only};
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{
    Ability, BASE_CARD, CARDS, Effect, Fighter, Grant, Halves, INFINITY, Terrain, Topic, Trait,
};
use crate::games::skirmish::geometry::Disc;
use crate::games::skirmish::state::{Context, Holder, Mark, NO_FIGURE, State, card_of, seat_of};

/// Bonuses stop here, so that no total reaches infinity.
const MOST_BONUS: i16 = 2_000;

/// One grant that a figure has.
pub(super) struct Given<'a> {
    pub grant: &'a Grant,
    /// Its value, if it is a number.
    pub amount: i16,
    pub context: Context,
    /// Of lasting text.
    pub ability: Option<u8>,
}

impl Skirmish {
    #[inline]
    pub(crate) fn has_trait(&self, state: &State, figure: u8, wanted: Trait) -> bool {
        self.scene(state).is_some_and(|scene| scene.has(figure, wanted))
    }
}

impl<'a> Scene<'a> {
    pub(super) fn value_of(&self, grant: &Grant, context: &Context) -> i16 {
        if let Grant::Combat(amount) | Grant::Roll(amount) = grant { self.amount(amount, context) } else { 0 }
    }

    fn marked(&self, mark: &Mark) -> Option<&'a Grant> {
        let [ability, sentence, effect] = mark.source.map(usize::from);
        let Ability::Script(script) = &self.game.text(self.state, mark.holder).abilities[ability] else { return None };
        if let Effect::Grant(_, grant, _) = &script.sentences[sentence].effects[effect] { Some(grant) } else { None }
    }

    /// The figures whose text a card's is, for this figure: those that stand, and the figure itself even if it is out.
    fn sources(&self, holder: Holder, figure: u8) -> impl Iterator<Item = u8> + use<> {
        let figures = self.figures_of(holder) & (self.state.on_table | only(figure));
        figures.ones().chain((holder.card == BASE_CARD).then_some(NO_FIGURE))
    }

    /// A card's lasting text counts once for a figure, however many of its squad give it.
    pub(super) fn each_grant(
        &self,
        figure: u8,
        topic: Topic,
        is_wanted: impl Fn(&Grant) -> bool,
        mut visit: impl FnMut(Given<'a>),
    ) {
        for holder in self.holders(topic) {
            for (index, ability) in (0..).zip(&self.game.text(self.state, holder).abilities) {
                let Ability::Lasting { figures, grants, condition } = ability else { continue };
                for grant in grants.iter().filter(|grant| is_wanted(grant)) {
                    let context = |this| Context { it: figure, foe: self.foe_of(figure), ..Context::of(holder, this) };
                    let applies = |context: &Context| {
                        self.is_in(figure, figures, context)
                            && condition.as_ref().is_none_or(|condition| self.holds(condition, context))
                            && (*grant == Grant::Trait(Trait::Silenced) || !self.is_silenced(context.this))
                    };
                    if let Some(context) = self.sources(holder, figure).map(context).find(applies) {
                        visit(Given { grant, amount: self.value_of(grant, &context), context, ability: Some(index) });
                    }
                }
            }
        }
        for mark in self.extras.marks.iter().filter(|mark| mark.figures & only(figure) != 0) {
            if let Some(grant) = self.marked(mark).filter(|grant| is_wanted(grant)) {
                visit(Given { grant, amount: mark.amount, context: Context::of(mark.holder, figure), ability: None });
            }
        }
    }

    #[inline]
    pub fn has(&self, figure: u8, wanted: Trait) -> bool {
        self.game.traits.contains(&wanted) && self.is_given(figure, wanted)
    }

    #[inline(never)]
    fn is_given(&self, figure: u8, wanted: Trait) -> bool {
        let mut is_found = false;
        self.each_grant(figure, Topic::Traits, |grant| *grant == Grant::Trait(wanted), |_| is_found = true);
        is_found
    }

    pub(super) fn is_silenced(&self, figure: u8) -> bool {
        figure != NO_FIGURE && self.has(figure, Trait::Silenced)
    }

    pub(super) fn may_end_at(&self, figure: u8, place: Disc) -> bool {
        let mut is_allowed = true;
        if self.game.traits.contains(&Trait::Held) {
            self.each_grant(
                figure,
                Topic::Traits,
                |grant| *grant == Grant::Trait(Trait::Held),
                |given| {
                    let holders = self.figures_of(given.context.holder) & self.state.on_table;
                    is_allowed &= self.state.those(holders, |holder| holder.touches(place)) != 0;
                },
            );
        }
        is_allowed
    }

    pub fn range(&self, figure: u8) -> Option<Halves> {
        let mut longest = None;
        self.each_grant(
            figure,
            Topic::Range,
            |grant| matches!(grant, Grant::Range(_)),
            |given| {
                longest = longest.max(if let Grant::Range(halves) = given.grant { Some(*halves) } else { None });
            },
        );
        longest
    }

    /// The cards whose text adds to this figure's combat, and to its draw, each with how much.
    pub fn bonuses(&self, figure: u8) -> [Vec<(Holder, i16)>; 2] {
        let (mut found, is_a_bonus) =
            ([vec![], vec![]], |grant: &Grant| matches!(grant, Grant::Combat(_) | Grant::Roll(_)));
        self.each_grant(figure, Topic::Numbers, is_a_bonus, |given| {
            found[usize::from(matches!(given.grant, Grant::Roll(_)))].push((given.context.holder, given.amount));
        });
        found
    }

    pub fn footing(&self, figure: u8) -> i16 {
        let touched = |kind: Terrain| {
            let pieces = self.state.terrain.iter().filter(|piece| piece.kind == kind);
            pieces.filter(|piece| piece.disc().touches(self.state.disc(figure))).count() as i16
        };
        let ignored = |kind| if self.has(figure, Trait::Ignores(kind)) { touched(kind) } else { 0 };
        i16::from(self.state.footing[usize::from(figure)]) - ignored(Terrain::Cover) + ignored(Terrain::Hazard)
    }

    #[inline(never)]
    pub fn fighter(&self, figure: u8) -> Fighter {
        let (team, card) = (self.game.team(self.state, seat_of(figure)), card_of(figure));
        let (mut combat, mut roll, mut infinity) = (0_i16, 0_i16, None::<i16>);
        let is_a_number = |grant: &Grant| matches!(grant, Grant::Combat(_) | Grant::Roll(_) | Grant::Infinity(_));
        self.each_grant(figure, Topic::Numbers, is_a_number, |given| match given.grant {
            Grant::Combat(_) => combat = combat.saturating_add(given.amount),
            Grant::Infinity(number) => infinity = Some(infinity.map_or(*number, |other| other.min(*number))),
            _ => roll = roll.saturating_add(given.amount),
        });
        let [a, b] = [1, 2].map(|step| team.cards[(card + step) % CARDS].roll);
        let numbers = match infinity {
            Some(number) if self.game.rules.draws_two => [a + b, a + number, b + number],
            Some(number) => [a, b, number],
            None => team.cards[card].draws,
        };
        let mut draws =
            numbers.map(|draw| if draw == INFINITY { draw } else { draw + roll.clamp(-MOST_BONUS, MOST_BONUS) });
        draws.sort_unstable();
        // To draw two of three is to leave one out.
        let [low, middle, high] = draws;
        draws = match [Trait::DrawsBest, Trait::DrawsWorst].map(|wanted| self.has(figure, wanted)) {
            [true, false] => [middle, high, high],
            [false, true] => [low, low, middle],
            _ => draws,
        };
        Fighter {
            combat: team.cards[card].combat + self.footing(figure) + combat.clamp(-MOST_BONUS, MOST_BONUS),
            draws,
        }
    }
}
