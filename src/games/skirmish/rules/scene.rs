//! What the words of a text stand for in a position: which figures, how many, and whether a condition holds.

use std::cmp::Ordering;

use super::matchup::Skirmish;
use crate::engine::MAX_SEATS;
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Amount, BASE_CARD, CardText, Condition, Ground, Group, Halves, INFINITY, Place};
use crate::games::skirmish::cards::{Side, Stat, Status, Test, Topic, Tracker, Who, Yardstick};
use crate::games::skirmish::geometry::{CARD_LENGTH, Disc, Point, TOUCH};
use crate::games::skirmish::state::{Context, Extras, Figures, Holder, NO_FIGURE, Piece, Round, State};
use crate::games::skirmish::state::{leader, seat_of, squad_of, team_of};

/// The widest gap that is within so many half cards.
pub(crate) fn gap_in_halves(halves: Halves) -> i32 {
    (i32::from(halves) * CARD_LENGTH / 2).max(TOUCH)
}

pub(crate) fn only(figure: u8) -> Figures {
    if figure == NO_FIGURE { 0 } else { bit(figure) }
}

fn cards_among(figures: Figures) -> u32 {
    figures.ones().fold(0, |leaders: Figures, figure| leaders | bit::<Figures>(squad_of(figure).lowest())).count_ones()
}

pub(super) fn is_of(side: Side, seat: usize, context: &Context) -> bool {
    side == Side::Any || (side == Side::Friendly) == (seat == context.seat())
}

pub(crate) fn is_meant(ground: Ground, piece: &Piece, context: &Context) -> bool {
    ground.kind.is_none_or(|kind| kind == piece.kind) && is_of(ground.side, piece.owner.into(), context)
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub game: &'a Skirmish,
    pub state: &'a State,
    pub extras: &'a Extras,
    /// The seats whose bases count.
    bases: u8,
}

impl Skirmish {
    /// `None` in a game without text.
    #[inline]
    pub(crate) fn scene<'a>(&'a self, state: &'a State) -> Option<Scene<'a>> {
        Some(Scene { game: self, state, extras: state.extras.as_ref()?, bases: state.playing })
    }

    pub(crate) fn text(&self, state: &State, holder: Holder) -> &CardText {
        &self.team(state, holder.seat.into()).texts[usize::from(holder.card)]
    }
}

impl<'a> Scene<'a> {
    /// The cards of the seats that are in and that have a say in this, from the seat whose turn it is.
    #[inline(always)]
    pub fn holders(&self, topic: Topic) -> impl Iterator<Item = Holder> + use<> {
        const EACH: u8 = BASE_CARD + 1;
        const _: () = assert!(MAX_SEATS * EACH as usize == u16::BITS as usize);
        let (first, mut found) = (EACH * self.extras.turn_of, 0_u16);
        for seat in self.state.playing.ones() {
            found |= u16::from(self.game.team(self.state, seat.into()).voices.on(topic)) << (EACH * seat);
        }
        let numbers = found.rotate_right(first.into()).ones().map(move |number| (number + first) % u16::BITS as u8);
        numbers.map(|number| Holder { seat: number / EACH, card: number % EACH })
    }

    pub fn figures_of(&self, holder: Holder) -> Figures {
        if holder.card == BASE_CARD {
            0
        } else {
            self.state.in_game & squad_of(leader(holder.seat.into(), holder.card))
        }
    }

    pub fn foe_of(&self, figure: u8) -> u8 {
        match self.extras.bout.map(|bout| bout.figures) {
            Some([one, other] | [other, one]) if one == figure => other,
            _ => NO_FIGURE,
        }
    }

    /// On the table or off it.
    pub(super) fn named(&self, who: Who, context: &Context) -> Figures {
        match who {
            Who::This => only(context.this),
            Who::It => only(context.it),
            Who::Foe => only(context.foe),
            Who::Chosen => only(context.chosen),
            Who::Squad => self.figures_of(context.holder),
            Who::All(side) => {
                let seats = self.state.playing.ones().map(usize::from).filter(|&seat| is_of(side, seat, context));
                seats.fold(0, |all, seat| all | team_of(seat)) & self.state.in_game
            }
        }
    }

    /// Whether the figure is one of the group, wherever it is.
    pub fn is_in(&self, figure: u8, group: &Group, context: &Context) -> bool {
        self.named(group.who, context) & only(figure) != 0
            && group.tests.iter().all(|test| self.passes(figure, test, context))
    }

    pub fn members(&self, group: &Group, context: &Context) -> Figures {
        let counted = if group.who.is_one() || group.is_out() { !0 } else { self.state.on_table };
        let passes = |&figure: &u8| group.tests.iter().all(|test| self.passes(figure, test, context));
        (self.named(group.who, context) & counted).ones().filter(passes).fold(0, |all, figure| all | only(figure))
    }

    pub fn pieces(&self, ground: Ground, context: Context) -> impl Iterator<Item = Disc> + use<'a> {
        self.state.terrain.iter().filter(move |piece| is_meant(ground, piece, &context)).map(|piece| piece.disc())
    }

    pub fn is_near(&self, figure: u8, place: &Place, halves: Halves, context: &Context) -> bool {
        let (disc, gap) = (self.state.disc(figure), gap_in_halves(halves));
        match place {
            Place::Centre => disc.is_within(gap, Disc { centre: Point::CENTRE, radius: 0 }),
            Place::Base(side) => self
                .bases
                .ones()
                .map(usize::from)
                .any(|seat| is_of(*side, seat, context) && self.game.rules.homes[seat].base.is_within(gap, disc)),
            Place::Terrain(ground) => self.pieces(*ground, *context).any(|piece| piece.is_within(gap, disc)),
            Place::Figures(group) => {
                self.state.those(self.members(group, context) & !only(figure), |other| other.is_within(gap, disc)) != 0
            }
        }
    }

    fn passes(&self, figure: u8, test: &Test, context: &Context) -> bool {
        match test {
            Test::Near(place, halves) => self.is_near(figure, place, *halves, context),
            Test::OtherThan(who) => self.named(*who, context) & only(figure) == 0,
            Test::OfCard(who) => self.named(*who, context) & squad_of(figure) != 0,
            Test::Marked => self.extras.marked[context.seat()] & only(figure) != 0,
            Test::Fighting(group) => self.is_in(self.foe_of(figure), group, context),
            Test::Status(Status::InOwnHalf) => {
                let distance = |seat: usize| self.game.rules.homes[seat].base.distance(self.state.disc(figure).centre);
                self.state.rivals(context.seat()).all(|rival| distance(context.seat()) < distance(rival))
            }
            Test::Status(status) => self.has_status(figure, *status),
            Test::Number(stat, relation, yardstick) => {
                let printed = |figure: u8| {
                    let card = self.game.card(self.state, figure);
                    i32::from(if *stat == Stat::Combat { card.combat } else { card.roll })
                };
                match *yardstick {
                    Yardstick::Fixed(number) => relation.holds(printed(figure), number.into()),
                    Yardstick::Of(who) => {
                        self.named(who, context).ones().any(|other| relation.holds(printed(figure), printed(other)))
                    }
                }
            }
            Test::Drew(relation, number) => {
                self.extras.bout.filter(|bout| bout.round > Round::Draw).is_some_and(|bout| {
                    bout.figures
                        .into_iter()
                        .zip(bout.draws)
                        .any(|(it, draw)| it == figure && relation.holds(draw.into(), (*number).into()))
                })
            }
            Test::Margin(relation, number) => {
                self.extras.bout.is_some_and(|bout| relation.holds(bout.margin.into(), (*number).into()))
            }
            Test::Not(inner) => !self.passes(figure, inner, context),
            Test::Any(any) => any.iter().any(|test| self.passes(figure, test, context)),
        }
    }

    fn has_status(&self, figure: u8, status: Status) -> bool {
        let fight = self.extras.bout.and_then(|bout| Some((bout, bout.figures.iter().position(|&it| it == figure)?)));
        let among = |figures: Figures| figures & only(figure) != 0;
        match (status, fight) {
            (Status::Out, _) => !among(self.state.on_table),
            (Status::InSquad, _) => self.game.card(self.state, figure).figures > 1,
            (Status::Moved, _) => among(self.extras.moved),
            (Status::Fought, _) => among(self.extras.fought),
            (Status::InOwnHalf, _) => unreachable!("it depends on whose text asks"),
            (_, None) => false,
            (Status::Attacking, Some((_, side))) => side == 0,
            (Status::Defending, Some((_, side))) => side == 1,
            (Status::AtRange, Some((bout, side))) => side == 0 && bout.is_at_range,
            (Status::DrewInfinity, Some((bout, side))) => bout.round > Round::Draw && bout.draws[side] == INFINITY,
            (Status::Beaten, Some((bout, side))) => bout.result == Some([Ordering::Less, Ordering::Greater][side]),
            (Status::Victorious, Some((bout, side))) => bout.result == Some([Ordering::Greater, Ordering::Less][side]),
            (Status::Tied, Some((bout, _))) => bout.result == Some(Ordering::Equal),
        }
    }

    fn count(&self, group: &Group, context: &Context, size: fn(Figures) -> u32) -> u32 {
        if !group.tests.iter().any(|test| matches!(test, Test::Near(Place::Base(Side::Enemy), _))) {
            return size(self.members(group, context));
        }
        let at_the_base_of = |rival: usize| Self { bases: 1 << rival | 1 << context.seat(), ..*self };
        let counts = self.state.rivals(context.seat()).map(|rival| at_the_base_of(rival).members(group, context));
        counts.map(size).max().unwrap_or(0)
    }

    pub fn is_reached(&self, piece: Disc, figures: Figures, halves: Halves) -> bool {
        self.state.those(figures, |disc| disc.is_within(gap_in_halves(halves), piece)) != 0
    }

    pub fn amount(&self, amount: &Amount, context: &Context) -> i16 {
        let record = &self.state.records[context.seat()];
        match amount {
            Amount::Fixed(number) => *number,
            Amount::Count(group) => self.count(group, context, Figures::count_ones) as i16,
            Amount::Cards(group) => self.count(group, context, cards_among) as i16,
            Amount::Crowd(halves) => {
                let (own, gap) = (self.state.own(context.seat()), gap_in_halves(*halves));
                let near = |enemy: u8| self.state.those(own, |disc| disc.is_within(gap, self.state.disc(enemy)));
                (self.state.on_table & !own).ones().map(|enemy| near(enemy).count_ones() as i16).max().unwrap_or(0)
            }
            Amount::Victims => {
                let of_rival = |seat: usize| cards_among(self.extras.victims[context.seat()] & team_of(seat));
                (0..MAX_SEATS).map(of_rival).max().unwrap_or(0) as i16
            }
            Amount::Shortfall(_) if context.it == NO_FIGURE => 0,
            Amount::Shortfall(number) => number - self.game.card(self.state, context.it).combat,
            Amount::Pieces(ground, group, halves) => {
                let figures = self.members(group, context);
                self.pieces(*ground, *context).filter(|&piece| self.is_reached(piece, figures, *halves)).count() as i16
            }
            Amount::Tally(index) => self.extras.tallies[context.holder.index()][usize::from(*index)],
            Amount::Turns => record.turns.saturating_sub(1) as i16,
            Amount::Winners => record.winners.count_ones() as i16,
            Amount::LongestRun => self.extras.runs[context.seat()].into_iter().max().unwrap_or(0).into(),
            Amount::FoesLead if context.foe == NO_FIGURE => 0,
            Amount::FoesLead => {
                self.game.card(self.state, context.foe).combat - self.game.card(self.state, context.it).combat
            }
            Amount::Lead(tests) => {
                let is_out = tests.contains(&Test::Status(Status::Out));
                let count = |seat: usize| {
                    let figures = if is_out { self.state.off_table(seat) } else { self.state.own(seat) };
                    figures.ones().filter(|&figure| tests.iter().all(|test| self.passes(figure, test, context))).count()
                        as i16
                };
                count(context.seat()) - self.state.rivals(context.seat()).map(count).max().unwrap_or(0)
            }
            Amount::Luck => context.luck.into(),
            Amount::Times(factor, of) => self.amount(of, context).saturating_mul(*factor),
            Amount::AtMost(of, most) => self.amount(of, context).min(*most),
        }
    }

    pub fn holds(&self, condition: &Condition, context: &Context) -> bool {
        let is_own_turn = self.extras.turn_of == context.holder.seat;
        match condition {
            Condition::Compare(a, relation, b) => {
                relation.holds(self.amount(a, context).into(), self.amount(b, context).into())
            }
            Condition::EveryPiece(ground, halves) => {
                let (own, mut pieces) = (self.state.own(context.seat()), self.pieces(*ground, *context).peekable());
                pieces.peek().is_some() && pieces.all(|piece| self.is_reached(piece, own, *halves))
            }
            Condition::EveryVisited(index) => {
                let Tracker::Visits(ground) = self.game.text(self.state, context.holder).trackers[usize::from(*index)]
                else {
                    return false;
                };
                self.amount(&Amount::Tally(*index), context) >= (self.pieces(ground, *context).count() as i16).max(1)
            }
            Condition::YourTurn => is_own_turn,
            Condition::At(edge) => is_own_turn && self.extras.edge() == Some(*edge),
            Condition::Did => context.did,
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::All(all) => all.iter().all(|part| self.holds(part, context)),
            Condition::Any(any) => any.iter().any(|part| self.holds(part, context)),
        }
    }

    #[inline(never)]
    pub fn has_won_by_text(&self, seat: usize) -> bool {
        let context = Context::of(Holder { seat: seat as u8, card: BASE_CARD }, NO_FIGURE);
        self.game.text(self.state, context.holder).wins().any(|win| self.holds(win, &context))
    }

    pub fn holder_of(&self, figure: u8) -> Holder {
        Holder { seat: seat_of(figure) as u8, card: crate::games::skirmish::state::card_of(figure) as u8 }
    }
}
