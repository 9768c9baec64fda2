//! What words stand for, and what each figure has been given.

use std::cmp::Ordering;

use super::world::{World, holder_of};
use crate::games::skirmish::cards::*;
use crate::games::skirmish::geometry::{CARD_LENGTH, Disc, Point, TOUCH};
use crate::games::skirmish::state::{Context, Holder, NO_FIGURE, Piece};

pub fn gap(halves: Halves) -> i32 {
    if halves == 0 { TOUCH } else { i32::from(halves) * CARD_LENGTH / 2 }
}

pub fn is_of(side: Side, seat: u8, context: &Context) -> bool {
    match side {
        Side::Friendly => seat == context.holder.seat,
        Side::Enemy => seat != context.holder.seat,
        Side::Any => true,
    }
}

fn cards(figures: Vec<u8>) -> i16 {
    figures.into_iter().map(|figure| figure / 3).collect::<std::collections::BTreeSet<_>>().len() as i16
}

pub struct Given {
    pub grant: Grant,
    pub amount: i16,
    pub context: Context,
    pub ability: Option<usize>,
}

impl World<'_> {
    pub fn foe_of(&self, figure: u8) -> u8 {
        let figures = self.notes.fight.map(|fight| fight.figures).filter(|both| both.contains(&figure));
        figures.map_or(NO_FIGURE, |[a, b]| if a == figure { b } else { a })
    }

    fn is(&self, figure: u8, who: Who, context: &Context) -> bool {
        figure != NO_FIGURE
            && match who {
                Who::This => figure == context.this,
                Who::It => figure == context.it,
                Who::Foe => figure == context.foe,
                Who::Chosen => figure == context.chosen,
                Who::Squad => holder_of(figure) == context.holder,
                Who::All(side) => is_of(side, figure / 9, context) && self.is_playing(usize::from(figure / 9)),
            }
    }

    /// `rival` is the only enemy whose base counts, if there is one.
    fn is_in_at(&self, figure: u8, group: &Group, context: &Context, rival: Option<u8>) -> bool {
        self.is(figure, group.who, context) && group.tests.iter().all(|test| self.passes(figure, test, context, rival))
    }

    pub fn is_in(&self, figure: u8, group: &Group, context: &Context) -> bool {
        self.is_in_at(figure, group, context, None)
    }

    fn members_at(&self, group: &Group, context: &Context, rival: Option<u8>) -> Vec<u8> {
        let counts = |&figure: &u8| self.stands(figure) || group.who.is_one() || group.is_out();
        self.all_figures().filter(counts).filter(|&figure| self.is_in_at(figure, group, context, rival)).collect()
    }

    pub fn members(&self, group: &Group, context: &Context) -> Vec<u8> {
        self.members_at(group, context, None)
    }

    pub fn standing(&self, group: &Group, context: &Context) -> Vec<u8> {
        self.members(group, context).into_iter().filter(|&figure| self.stands(figure)).collect()
    }

    pub fn pieces(&self, ground: Ground, context: &Context) -> Vec<Piece> {
        let is_meant = |piece: &&Piece| {
            is_of(ground.side, piece.owner, context) && ground.kind.unwrap_or(piece.kind) == piece.kind
        };
        self.table.terrain.iter().filter(is_meant).copied().collect()
    }

    fn passes(&self, figure: u8, test: &Test, context: &Context, rival: Option<u8>) -> bool {
        let (disc, card) = (self.table.disc(figure), |figure| self.game.card(&self.table, figure));
        match test {
            Test::Near(Place::Centre, halves) => {
                disc.is_within(gap(*halves), Disc { centre: Point::CENTRE, radius: 0 })
            }
            Test::Near(Place::Base(side), halves) => (0..4).filter(|&seat| self.is_playing(seat.into())).any(|seat| {
                let counts = seat == context.holder.seat || rival.is_none_or(|rival| rival == seat);
                counts
                    && is_of(*side, seat, context)
                    && self.game.rules.homes[usize::from(seat)].base.is_within(gap(*halves), disc)
            }),
            Test::Near(Place::Terrain(ground), halves) => {
                self.pieces(*ground, context).iter().any(|it| it.disc().is_within(gap(*halves), disc))
            }
            Test::Near(Place::Figures(group), halves) => {
                let others = self.members_at(group, context, rival).into_iter().filter(|&other| other != figure);
                others.into_iter().any(|other| self.table.disc(other).is_within(gap(*halves), disc))
            }
            Test::OtherThan(who) => !self.is(figure, *who, context),
            Test::OfCard(who) => self.voices(holder_of(figure)).into_iter().any(|mate| self.is(mate, *who, context)),
            Test::Marked => self.notes.marked.contains(&(context.holder.seat, figure)),
            Test::Fighting(group) => self.is_in_at(self.foe_of(figure), group, context, rival),
            Test::Status(status) => self.has_status(figure, *status, context),
            Test::Number(stat, relation, yardstick) => {
                let number = |figure| i32::from([card(figure).combat, card(figure).roll][*stat as usize]);
                match *yardstick {
                    Yardstick::Fixed(other) => relation.holds(number(figure), other.into()),
                    Yardstick::Of(who) => self
                        .members(&who.group(), context)
                        .into_iter()
                        .any(|other| relation.holds(number(figure), number(other))),
                }
            }
            Test::Drew(relation, number) => {
                let fight = self.notes.fight.filter(|fight| fight.figures.contains(&figure));
                let draw = fight.and_then(|fight| Some(fight.draws?[usize::from(fight.figures[1] == figure)]));
                draw.is_some_and(|draw| relation.holds(draw.into(), (*number).into()))
            }
            Test::Margin(relation, number) => {
                self.notes.fight.is_some_and(|fight| relation.holds(fight.margin.into(), (*number).into()))
            }
            Test::Not(inner) => !self.passes(figure, inner, context, rival),
            Test::Any(any) => any.iter().any(|test| self.passes(figure, test, context, rival)),
        }
    }

    fn has_status(&self, figure: u8, status: Status, context: &Context) -> bool {
        let fight = self.notes.fight.filter(|fight| fight.figures.contains(&figure));
        let is_attacker = fight.is_some_and(|fight| fight.figures[0] == figure);
        let result =
            fight.and_then(|fight| fight.result).map(|result| if is_attacker { result } else { result.reverse() });
        match status {
            Status::Out => !self.stands(figure),
            Status::InSquad => self.voices(holder_of(figure)).len() > 1,
            Status::Attacking => is_attacker,
            Status::Defending => fight.is_some() && !is_attacker,
            Status::AtRange => is_attacker && fight.is_some_and(|fight| fight.is_at_range),
            Status::DrewInfinity => {
                fight.and_then(|fight| fight.draws).is_some_and(|draws| draws[usize::from(!is_attacker)] == INFINITY)
            }
            Status::Beaten => result == Some(Ordering::Less),
            Status::Victorious => result == Some(Ordering::Greater),
            Status::Tied => result == Some(Ordering::Equal),
            Status::Moved => self.notes.moved.contains(&figure),
            Status::Fought => self.notes.fought.contains(&figure),
            Status::InOwnHalf => {
                let distance = |seat: usize| self.game.rules.homes[seat].base.distance(self.table.disc(figure).centre);
                let mut rivals = (0..4).filter(|&seat| seat != context.seat() && self.is_playing(seat));
                rivals.all(|rival| distance(rival) > distance(context.seat()))
            }
        }
    }

    fn reached(&self, ground: Ground, by: &Group, halves: Halves, context: &Context) -> usize {
        let is_near = |piece: &&Piece| {
            self.members(by, context).into_iter().any(|it| self.table.disc(it).is_within(gap(halves), piece.disc()))
        };
        self.pieces(ground, context).iter().filter(is_near).count()
    }

    pub fn amount(&self, amount: &Amount, context: &Context) -> i16 {
        let record = self.table.records[context.seat()];
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Count(group) | Amount::Cards(group) => {
                let size = |figures: Vec<u8>| {
                    if let Amount::Count(_) = amount { figures.len() as i16 } else { cards(figures) }
                };
                if !group.tests.iter().any(|test| matches!(test, Test::Near(Place::Base(Side::Enemy), _))) {
                    return size(self.members(group, context));
                }
                let rivals = (0..4).filter(|&seat| seat != context.holder.seat && self.is_playing(seat.into()));
                rivals.map(|rival| size(self.members_at(group, context, Some(rival)))).max().unwrap_or(0)
            }
            Amount::Crowd(halves) => {
                let [friends, enemies] =
                    [Side::Friendly, Side::Enemy].map(|side| self.members(&Who::All(side).group(), context));
                let is_near =
                    |friend: u8, enemy: u8| self.table.disc(friend).is_within(gap(*halves), self.table.disc(enemy));
                enemies
                    .iter()
                    .map(|&enemy| friends.iter().filter(|&&it| is_near(it, enemy)).count() as i16)
                    .max()
                    .unwrap_or(0)
            }
            Amount::Victims => {
                let own = || self.notes.victims.iter().filter(|(by, _)| *by == context.holder.seat).map(|(_, it)| *it);
                (0..4).map(|seat| cards(own().filter(|victim| victim / 9 == seat).collect())).max().unwrap_or(0)
            }
            Amount::Shortfall(number) => self
                .members(&Who::It.group(), context)
                .into_iter()
                .map(|it| number - self.game.card(&self.table, it).combat)
                .sum(),
            Amount::Pieces(ground, by, halves) => self.reached(*ground, by, *halves, context) as i16,
            Amount::Tally(index) => self.tally(context.holder, usize::from(*index)),
            Amount::Turns => (record.turns as i16 - 1).max(0),
            Amount::Winners => record.winners.count_ones() as i16,
            Amount::LongestRun => {
                let own = self.all_figures().filter(|figure| figure / 9 == context.holder.seat);
                own.map(|figure| self.notes.victors.iter().filter(|&&it| it == figure).count()).max().unwrap_or(0)
                    as i16
            }
            Amount::FoesLead => {
                let printed = |figure| self.game.card(&self.table, figure).combat;
                self.members(&Who::Foe.group(), context).into_iter().map(|foe| printed(foe) - printed(context.it)).sum()
            }
            Amount::Lead(tests) => {
                let all = self.members(&Group { who: Who::All(Side::Any), tests: tests.clone() }, context);
                let count = |seat: u8| all.iter().filter(|&figure| figure / 9 == seat).count() as i16;
                count(context.holder.seat)
                    - (0..4).filter(|&seat| seat != context.holder.seat).map(count).max().unwrap_or(0)
            }
            Amount::Luck => context.luck.into(),
            Amount::Times(factor, of) => factor * self.amount(of, context),
            Amount::AtMost(of, most) => self.amount(of, context).min(*most),
        }
    }

    pub fn holds(&self, condition: &Condition, context: &Context) -> bool {
        match condition {
            Condition::Compare(a, relation, b) => {
                relation.holds(self.amount(a, context).into(), self.amount(b, context).into())
            }
            Condition::EveryPiece(ground, halves) => {
                let all = self.pieces(*ground, context).len();
                all > 0 && self.reached(*ground, &Who::All(Side::Friendly).group(), *halves, context) == all
            }
            Condition::EveryVisited(index) => {
                let Tracker::Visits(ground) = self.text(context.holder).trackers[usize::from(*index)] else {
                    unreachable!()
                };
                let all = self.pieces(ground, context).len() as i16;
                all > 0 && self.tally(context.holder, usize::from(*index)) >= all
            }
            Condition::YourTurn => self.table.active == context.holder.seat,
            Condition::At(edge) => self.table.active == context.holder.seat && self.notes.edge == Some(*edge),
            Condition::Did => context.did,
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::All(all) => all.iter().all(|part| self.holds(part, context)),
            Condition::Any(any) => any.iter().any(|part| self.holds(part, context)),
        }
    }

    pub fn value_of(&self, grant: &Grant, context: &Context) -> i16 {
        if let Grant::Combat(amount) | Grant::Roll(amount) = grant { self.amount(amount, context) } else { 0 }
    }

    pub fn is_silenced(&self, figure: u8) -> bool {
        figure != NO_FIGURE && self.has(figure, Trait::Silenced)
    }

    fn giver(&self, holder: Holder, ability: &Ability, grant: &Grant, figure: u8) -> Option<Context> {
        let Ability::Lasting { figures, condition, .. } = ability else { return None };
        let present =
            self.voices(holder).into_iter().filter(|&this| this == NO_FIGURE || this == figure || self.stands(this));
        present.map(|this| Context { it: figure, foe: self.foe_of(figure), ..Context::of(holder, this) }).find(
            |context| {
                self.is_in(figure, figures, context)
                    && condition.iter().all(|condition| self.holds(condition, context))
                    && (*grant == Grant::Trait(Trait::Silenced) || !self.is_silenced(context.this))
            },
        )
    }

    pub fn given(&self, figure: u8, is_wanted: impl Fn(&Grant) -> bool) -> Vec<Given> {
        let mut all = Vec::new();
        for holder in self.holders() {
            for (index, ability) in self.text(holder).abilities.iter().enumerate() {
                let Ability::Lasting { grants, .. } = ability else { continue };
                for grant in grants.iter().filter(|grant| is_wanted(grant)) {
                    let given = |context| Given {
                        grant: grant.clone(),
                        amount: self.value_of(grant, &context),
                        context,
                        ability: Some(index),
                    };
                    all.extend(self.giver(holder, ability, grant, figure).map(given));
                }
            }
        }
        for mark in self.notes.marks.iter().filter(|mark| mark.figures.contains(&figure) && is_wanted(&mark.grant)) {
            all.push(Given {
                grant: mark.grant.clone(),
                amount: mark.amount,
                context: Context::of(mark.holder, figure),
                ability: None,
            });
        }
        all
    }

    pub fn has(&self, figure: u8, wanted: Trait) -> bool {
        !self.given(figure, |grant| *grant == Grant::Trait(wanted)).is_empty()
    }

    pub fn fighter(&self, figure: u8) -> (i16, [i16; 3]) {
        let (given, holder) = (self.given(figure, |_| true), holder_of(figure));
        let sum = |is_meant: fn(&Grant) -> bool| {
            given.iter().filter(|it| is_meant(&it.grant)).map(|it| it.amount).sum::<i16>()
        };
        let touched = self.table.terrain.iter().filter(|piece| piece.disc().touches(self.table.disc(figure)));
        let heeded = touched.filter(|piece| !self.has(figure, Trait::Ignores(piece.kind)));
        let footing: i16 = heeded
            .map(|piece| i16::from(piece.kind == Terrain::Cover) - i16::from(piece.kind == Terrain::Hazard))
            .sum();
        let infinity = given
            .iter()
            .filter_map(|it| if let Grant::Infinity(number) = it.grant { Some(number) } else { None })
            .min();
        let cards = &self.game.team(&self.table, holder.seat.into()).cards;
        let others = (0..3).filter(|&card| card != holder.card).map(|card| cards[usize::from(card)].roll);
        let hand: Vec<i16> = others.chain([infinity.unwrap_or(INFINITY)]).collect();
        let pairs = [[0, 1], [0, 2], [1, 2]];
        let drawn =
            if self.game.rules.draws_two { pairs.map(|[a, b]| hand[a] + hand[b]) } else { [hand[0], hand[1], hand[2]] };
        let drawn = drawn
            .map(|roll| if roll >= INFINITY { INFINITY } else { roll + sum(|grant| matches!(grant, Grant::Roll(_))) });
        let mut draws = match (self.has(figure, Trait::DrawsBest), self.has(figure, Trait::DrawsWorst)) {
            (true, false) => pairs.map(|[a, b]| drawn[a].max(drawn[b])),
            (false, true) => pairs.map(|[a, b]| drawn[a].min(drawn[b])),
            _ => drawn,
        };
        draws.sort_unstable();
        (cards[usize::from(holder.card)].combat + footing + sum(|grant| matches!(grant, Grant::Combat(_))), draws)
    }

    pub fn range(&self, figure: u8) -> Option<Halves> {
        self.given(figure, |_| true)
            .into_iter()
            .filter_map(|it| if let Grant::Range(halves) = it.grant { Some(halves) } else { None })
            .max()
    }

    pub fn targets(&self, figure: u8, halves: Halves) -> Vec<u8> {
        let enemies = self.all_figures().filter(|&enemy| enemy / 9 != figure / 9 && self.stands(enemy));
        let near = enemies.filter(|&enemy| self.table.disc(enemy).is_within(gap(halves), self.table.disc(figure)));
        near.filter(|&enemy| !self.has(figure, Trait::CantAttack) && !self.has(enemy, Trait::CantBeAttacked)).collect()
    }

    pub fn may_come_home(&self, figure: u8) -> bool {
        let is_open = self.game.blockaders(&self.table, usize::from(figure / 9)) == 0
            || self.has(figure, Trait::IgnoresBlockades);
        is_open && !self.has(figure, Trait::CantRedeploy)
    }
}
