//! What text allows and forbids, and the actions that only text gives.

use super::scene::{Scene, gap_in_halves, only};
use crate::games::bits::Bits;
use crate::games::skirmish::cards::{Ability, BASE_CARD, Grant, Halves, Place, Start, Topic, Trait};
use crate::games::skirmish::geometry::{Disc, Point};
use crate::games::skirmish::state::{Action, Context, Figures, FollowUp, Holder, NO_FIGURE, Phase, SQUAD, seat_of};

/// As many as there can be figures or pieces of terrain.
pub(super) const MAX_ANCHORS: usize = 48;

impl Scene<'_> {
    /// Those of `enemies` that the figure may start a fight with.
    pub(crate) fn may_be_attacked(&self, figure: u8, enemies: Figures) -> Figures {
        let is_open = |&enemy: &u8| !self.has(figure, Trait::CantAttack) && !self.has(enemy, Trait::CantBeAttacked);
        enemies.ones().filter(is_open).fold(0, |all, enemy| all | only(enemy))
    }

    fn in_range(&self, figure: u8, halves: Halves) -> Figures {
        let (disc, enemies) = (self.state.disc(figure), self.state.enemies(seat_of(figure)));
        self.may_be_attacked(figure, self.state.those(enemies, |enemy| enemy.is_within(gap_in_halves(halves), disc)))
    }

    fn followers(&self, follow_up: FollowUp) -> Figures {
        follow_up.figures & self.state.on_table & if follow_up.needs_peace { !self.extras.fought } else { !0 }
    }

    pub(super) fn can_follow_up(&self, follow_up: FollowUp) -> bool {
        self.followers(follow_up).ones().any(|figure| match follow_up.range {
            Some(halves) => self.in_range(figure, halves) != 0,
            None => !self.has(figure, Trait::CantMove),
        })
    }

    /// The move that text has given, while one is on offer.
    pub(crate) fn follow_up(&self) -> Option<FollowUp> {
        self.extras.follow_ups.first().copied().filter(|_| self.state.phase == Phase::FollowUp)
    }

    #[inline(never)]
    pub(crate) fn may_move(&self, figure: u8) -> bool {
        let is_meant = |follow_up: FollowUp| follow_up.range.is_none() && self.followers(follow_up) & only(figure) != 0;
        self.follow_up().is_none_or(is_meant) && !self.has(figure, Trait::CantMove)
    }

    /// What a knocked-out figure may be put down against, besides its base.
    pub(crate) fn anchors(&self, figure: u8) -> arrayvec::ArrayVec<Disc, MAX_ANCHORS> {
        let mut anchors = arrayvec::ArrayVec::new();
        self.each_grant(
            figure,
            Topic::Redeploying,
            |grant| matches!(grant, Grant::RedeploysAt(_)),
            |given| {
                if let Grant::RedeploysAt(place) = given.grant {
                    self.each_anchor(place, &given.context, |disc| {
                        _ = (!anchors.contains(&disc)).then(|| anchors.try_push(disc))
                    });
                }
            },
        );
        anchors
    }

    pub(super) fn each_anchor(&self, place: &Place, context: &Context, mut visit: impl FnMut(Disc)) {
        match place {
            Place::Terrain(ground) => self.pieces(*ground, *context).for_each(visit),
            Place::Figures(group) => {
                (self.members(group, context) & self.state.on_table)
                    .ones()
                    .for_each(|figure| visit(self.state.disc(figure)));
            }
            _ => visit(Disc { centre: Point::CENTRE, radius: 0 }),
        }
    }

    fn list_uses(&self, out: &mut Vec<Action>) {
        for holder in (0..=BASE_CARD).map(|card| Holder { seat: self.state.active, card }) {
            for (ability, text) in (0..).zip(&self.game.text(self.state, holder).abilities) {
                let Ability::Script(script) = text else { continue };
                if !matches!(script.start, Start::Activated { .. }) || self.is_used_up(holder, ability, script.limit) {
                    continue;
                }
                let users = self.speakers(holder, script, 0);
                let able = users.filter(|&this| self.is_possible(&script.sentences[0], &Context::of(holder, this)));
                let member = |this: u8| if this == NO_FIGURE { 0 } else { this % SQUAD as u8 };
                out.extend(able.map(|this| Action::Use { card: holder.card, member: member(this), ability }));
            }
        }
    }

    /// All but moves and redeployments.
    pub(super) fn list_text_actions(&self, out: &mut Vec<Action>) {
        let mut attack = |figure: u8, halves: Option<Halves>| {
            let enemies = halves.map_or(0, |halves| self.in_range(figure, halves));
            out.extend(enemies.ones().map(|enemy| Action::Fight { figure, enemy }));
        };
        match (self.state.phase, self.follow_up()) {
            (_, Some(follow_up)) => {
                self.followers(follow_up).ones().for_each(|figure| attack(figure, follow_up.range));
                out.push(Action::Pass);
            }
            (Phase::Turn, _) => {
                self.state.own(self.state.active()).ones().for_each(|figure| attack(figure, self.range(figure)));
                self.list_uses(out);
            }
            (Phase::Choice, _) => self.each_answer(|answer| out.push(answer)),
            _ => {}
        }
    }
}
