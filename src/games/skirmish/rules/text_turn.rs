//! The course of a turn in a game with text: each step waits until the text that the last one set off has run.

use super::play::{Deed, Play};
use super::scene::only;
use super::triggers::News;
use super::witness::{Destinations, movers};
use crate::engine::{Chance, Observer};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Ability, BASE_CARD, Duration, Edge, Grant, Happening, Limit, Start, Topic};
use crate::games::skirmish::state::{
    self, Action, Context, Event, FollowUp, Holder, NO_FIGURE, Phase, SQUAD, Stage, Task,
};
use crate::games::skirmish::state::{leader, seat_of, team_of};

/// A turn of more steps than this is a loop.
const MAX_STEPS: u16 = 1_000;

impl<L: Observer<Event>> Play<'_, L> {
    #[inline(never)]
    pub(crate) fn act_with_text(&mut self, deed: Deed, chance: &mut impl Chance) {
        let (phase, seat) = (self.state.phase, self.state.active);
        match (phase, deed) {
            (Phase::Terrain | Phase::Deploy, Deed::Listed(action)) => {
                self.act_without_moving(action);
                return self.start_once_set_up(chance);
            }
            (Phase::Choice, Deed::Listed(action)) => {
                self.resolve(Some(action), chance);
                return self.go_on(chance);
            }
            (Phase::FollowUp, _) => _ = self.extras().follow_ups.remove(0),
            (Phase::Turn, _) => self.extras().stage = Stage::Acted,
            _ => {}
        }
        match deed {
            Deed::Move(leader, to) => self.move_with_text(leader, &to, phase == Phase::Turn),
            Deed::Redeploy(leader, to) => self.redeploy_with_text(leader, &to),
            Deed::Listed(Action::Fight { figure, enemy }) => self.begin_bout([figure, enemy]),
            Deed::Listed(Action::Redeploy { card, site }) => {
                self.redeploy_with_text(leader(seat.into(), card), &self.listed_arrival(card, site))
            }
            Deed::Listed(Action::Use { card, member, ability }) => {
                let this = if card == BASE_CARD { NO_FIGURE } else { leader(seat.into(), card) + member };
                let context = Context::of(Holder { seat, card }, this);
                let task = Task { context, ability, sentence: 0, effect: None, has_begun: false };
                if self.scene().script(&task).start == (Start::Activated { uses_turn: false }) {
                    self.extras().stage = Stage::Acting;
                }
                self.extras().tasks.push(task);
            }
            _ if phase == Phase::Turn => self.note(state::Happening::Passed { seat }),
            _ => {}
        }
        self.go_on(chance);
    }

    pub(super) fn start_once_set_up(&mut self, chance: &mut impl Chance) {
        if self.state.turn > 0 {
            // The seat that deployed last.
            let players = self.game.rules.players;
            let seat = (usize::from(self.state.first) + players - 1) % players;
            self.extras().turn_of = self.state.active;
            self.happen(News { happening: Happening::GameStarts, seat, figure: NO_FIGURE, foe: NO_FIGURE });
            self.open_turn();
            self.go_on(chance);
        }
    }

    fn redeploy_with_text(&mut self, leader: u8, to: &Destinations) {
        let before = self.state.on_table;
        self.arrive(leader, to);
        self.state.records[seat_of(leader)].redeployments += 1;
        self.happen(News::of(Happening::Redeploys, (self.state.on_table & !before).lowest(), NO_FIGURE));
    }

    /// Only the turn's own move brings further moves, and sets off text that waits for a move.
    fn move_with_text(&mut self, leader: u8, to: &Destinations, is_the_turns_own: bool) {
        let figures = movers(leader, to).fold(0, |all, (figure, _)| all | only(figure));
        self.put_down(leader, to);
        self.extras().moved |= figures;
        for (member, figure) in (leader..).take(SQUAD).enumerate() {
            self.state.contacts[member] = self.scene().may_be_attacked(figure, self.state.contacts[member]);
        }
        let (scene, mut more) = (self.scene(), (1, false));
        let ranged = figures.ones().filter_map(|figure| Some((figure, scene.range(figure)?))).next();
        scene.each_grant(
            figures.lowest(),
            Topic::Moves,
            |grant| matches!(grant, Grant::Moves { .. }),
            |given| {
                if let Grant::Moves { times, despite_fights } = *given.grant {
                    more = more.max((times, despite_fights));
                }
            },
        );
        if is_the_turns_own {
            self.extras().just_moved = figures;
            (1..more.0).for_each(|_| self.follow_up(FollowUp { figures, range: None, needs_peace: !more.1 }));
            if let Some((_, halves)) = ranged {
                self.follow_up(FollowUp { figures, range: Some(halves), needs_peace: true });
            }
        }
    }

    fn open_turn(&mut self) {
        let (seat, extras) = (self.state.active, self.extras());
        (extras.turn_of, extras.stage, extras.steps) = (seat, Stage::Starting, 0);
        (extras.moved, extras.fought, extras.used_in_turn) = (0, 0, Default::default());
        extras.marks.retain(|mark| mark.duration != Duration::UntilYourTurn || mark.holder.seat != seat);
        for holder in (0..=BASE_CARD).map(|card| Holder { seat, card }) {
            for (index, ability) in self.game.text(self.state, holder).abilities.iter().enumerate() {
                if matches!(ability, Ability::Script(script) if script.limit == Limit::EveryOtherTurn) {
                    let wait = &mut self.extras().uses[holder.index()][index];
                    *wait = wait.saturating_sub(1);
                }
            }
        }
        self.happen(News {
            happening: Happening::Turn(Edge::Start),
            seat: seat.into(),
            figure: NO_FIGURE,
            foe: NO_FIGURE,
        });
    }

    fn close_turn(&mut self) {
        let (turn, playing, extras) = (self.state.turn, self.state.playing, self.extras());
        let seat = extras.turn_of;
        for mark in extras.marks.iter_mut().filter(|mark| mark.duration == Duration::NextTurn && mark.turn < turn) {
            mark.figures &= !team_of(seat.into());
        }
        extras.marks.retain(|mark| mark.duration != Duration::Turn && mark.figures != 0);
        let goes_again = extras.extra_turns & playing & bit::<u8>(seat) != 0;
        extras.extra_turns &= !bit::<u8>(seat);
        if goes_again && turn < self.game.rules.max_turns {
            self.start_turn()
        } else {
            self.end_turn()
        }
        if self.state.outcome.is_none() {
            self.open_turn();
        }
    }

    pub(super) fn go_on(&mut self, chance: &mut impl Chance) {
        while self.state.outcome.is_none() {
            self.extras().steps += 1;
            if self.extras().steps > MAX_STEPS {
                return self.give_up();
            } else if let Some((phase, seat)) = self.step(chance).filter(|_| self.state.outcome.is_none()) {
                (self.state.phase, self.state.active) = (phase, seat);
                return;
            }
        }
    }

    /// Does the next thing that needs no decision, or else says who must decide what.
    fn step(&mut self, chance: &mut impl Chance) -> Option<(Phase, u8)> {
        if let Some(task) = self.extras().tasks.first().copied() {
            if self.state.playing & bit::<u8>(task.context.holder.seat) == 0 {
                self.extras().tasks.remove(0);
                return None;
            }
            return self.resolve(None, chance).then_some((Phase::Choice, task.context.holder.seat));
        } else if !self.extras().dooms.is_empty() {
            self.carry_out_dooms();
            return None;
        } else if let Some(bout) = self.extras().bout {
            self.next_round(bout, chance);
            return None;
        }
        self.follow_trips();
        self.check_elimination();
        self.state.active = self.extras().turn_of;
        self.check_bases(self.scene().extras.stage == Stage::Starting);
        self.state.outcome.is_none().then(|| self.step_of_the_turn())?
    }

    fn step_of_the_turn(&mut self) -> Option<(Phase, u8)> {
        let fights = self.state.fights().take(2).collect::<arrayvec::ArrayVec<_, 2>>();
        match fights[..] {
            [] => self.state.contacts = [0; SQUAD],
            [only] => {
                self.begin_bout(only);
                return None;
            }
            _ => return Some((Phase::Fights, seat_of(self.state.moved_leader) as u8)),
        }
        let (seat, moved) = (self.extras().turn_of, std::mem::take(&mut self.extras().just_moved));
        if moved != 0 {
            (moved & self.state.on_table)
                .ones()
                .for_each(|figure| self.happen(News::of(Happening::Moves, figure, NO_FIGURE)));
        } else if let Some(follow_up) = self.extras().follow_ups.first().copied() {
            if self.scene().can_follow_up(follow_up) {
                return Some((Phase::FollowUp, seat_of(follow_up.figures.lowest()) as u8));
            }
            self.extras().follow_ups.remove(0);
        } else {
            match self.scene().extras.stage {
                Stage::Starting if self.scene().extras.lost_turns & self.state.playing & bit::<u8>(seat) != 0 => {
                    self.extras().lost_turns &= !bit::<u8>(seat);
                    self.extras().stage = Stage::Acted;
                    self.note(state::Happening::Passed { seat });
                }
                Stage::Starting | Stage::Acting if self.state.playing & bit::<u8>(seat) != 0 => {
                    self.extras().stage = Stage::Acting;
                    return Some((Phase::Turn, seat));
                }
                Stage::Ending => self.close_turn(),
                _ => {
                    self.extras().stage = Stage::Ending;
                    self.happen(News {
                        happening: Happening::Turn(Edge::End),
                        seat: seat.into(),
                        figure: NO_FIGURE,
                        foe: NO_FIGURE,
                    });
                }
            }
        }
        None
    }
}
