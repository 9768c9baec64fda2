//! A fight in a game with text, which may step in before and after each of its rounds.

use std::cmp::Ordering;

use super::play::Play;
use super::scene::only;
use super::triggers::News;
use crate::engine::{Chance, Observer};
use crate::games::skirmish::cards::{Duration, Grant, Happening, Topic, Trait};
use crate::games::skirmish::state::{self, Bout, Doom, Event, Round, card_of, seat_of};

impl<L: Observer<Event>> Play<'_, L> {
    pub(super) fn begin_bout(&mut self, figures: [u8; 2]) {
        let [figure, enemy] = figures;
        if let Some(enemies) = self.state.contacts.get_mut(usize::from(figure.wrapping_sub(self.state.moved_leader))) {
            *enemies &= !only(enemy);
        }
        let is_at_range = !self.state.disc(figure).touches(self.state.disc(enemy));
        self.state.last_fight = self.state.turn;
        self.extras().fought |= only(figure) | only(enemy);
        self.extras().bout = Some(Bout {
            figures,
            hands: [[0; 3]; 2],
            draws: [0; 2],
            round: Round::Draw,
            result: None,
            margin: 0,
            is_at_range,
        });
        self.tell_both(figures, Happening::Fights);
    }

    fn tell_both(&mut self, [a, b]: [u8; 2], happening: Happening) {
        self.happen(News::of(happening, a, b));
        self.happen(News::of(happening, b, a));
    }

    pub(super) fn next_round(&mut self, bout: Bout, chance: &mut impl Chance) {
        let Bout { figures, .. } = bout;
        let are_standing = figures.iter().all(|&figure| self.state.on_table & only(figure) != 0);
        match bout.round {
            Round::Draw if are_standing => {
                let hands = figures.map(|figure| self.scene().fighter(figure).draws);
                self.extras().bout = Some(Bout { hands, round: Round::Compare, ..bout });
                figures.into_iter().for_each(|figure| self.draw_for(figure, chance));
                self.tell_both(figures, Happening::Draws);
            }
            Round::Compare if are_standing => self.compare(bout),
            Round::Tell => {
                self.extras().bout = Some(Bout { round: Round::Close, ..bout });
                let (result, [a, b]) = (bout.result.unwrap_or(Ordering::Equal), figures);
                for (figure, foe, result) in [(a, b, result), (b, a, result.reverse())] {
                    self.state.records[seat_of(figure)].winners |= u8::from(result.is_gt()) << card_of(figure);
                    let has_won = result.is_gt() && self.state.on_table & only(figure) != 0;
                    *self.extras().run_of(figure) = self.extras().run_of(figure).saturating_add(has_won.into());
                    let happening = [Happening::Loses, Happening::Ties, Happening::Wins][(result as i8 + 1) as usize];
                    self.happen(News::of(happening, figure, foe));
                }
                self.tell_both(figures, Happening::Fought);
            }
            _ => {
                self.extras().bout = None;
                self.extras().marks.retain(|mark| mark.duration != Duration::Fight);
            }
        }
    }

    /// Names the lasting text that counts in this fight.
    fn tell_of_grants(&mut self, figures: [u8; 2]) {
        let mut told = arrayvec::ArrayVec::<_, 16>::new();
        for figure in figures {
            self.scene().each_grant(figure, Topic::Fighting, Grant::counts_in_fights, |given| {
                let source = given.ability.map(|ability| (given.context.holder, ability));
                let is_nothing = matches!(given.grant, Grant::Combat(_) | Grant::Roll(_)) && given.amount == 0;
                if let Some(source) = source.filter(|source| !is_nothing && !told.contains(source)) {
                    _ = told.try_push(source);
                }
            });
        }
        told.into_iter().for_each(|(holder, ability)| self.tell_of(holder, ability));
    }

    fn compare(&mut self, bout: Bout) {
        let Bout { figures, draws, .. } = bout;
        self.tell_of_grants(figures);
        let scene = self.scene();
        let combat = figures.map(|figure| scene.fighter(figure).combat);
        let edge =
            figures.map(|it| i8::from(scene.has(it, Trait::WinsTies)) - i8::from(scene.has(it, Trait::LosesTies)));
        let result = (combat[0] + draws[0], edge[0]).cmp(&(combat[1] + draws[1], edge[1]));
        let margin = (combat[0] + draws[0] - combat[1] - draws[1]).abs();
        self.extras().bout = Some(Bout { round: Round::Tell, result: Some(result), margin, ..bout });
        self.note(state::Happening::Fight { figures, combat, draws });
        for (figure, foe, result) in [(figures[0], figures[1], result), (figures[1], figures[0], result.reverse())] {
            self.note(state::Happening::Joined { figure, slot: self.game.card(self.state, figure).slot });
            if result.is_lt() || (result.is_eq() && !self.scene().has(figure, Trait::SurvivesTies)) {
                self.doom(Doom { figure, by: self.scene().holder_of(foe), by_figure: foe });
            }
        }
        let spent = self.extras().marks.iter_mut().filter(|mark| mark.duration == Duration::NextFight);
        spent.for_each(|mark| mark.figures &= !(only(figures[0]) | only(figures[1])));
    }

    /// Knocks out, all at once, those whom no text has saved.
    pub(super) fn carry_out_dooms(&mut self) {
        let dooms = std::mem::take(&mut self.extras().dooms);
        let fallen = dooms.iter().fold(0, |all, doom| all | only(doom.figure));
        for &Doom { figure, by, by_figure } in &dooms {
            self.note(state::Happening::Fell { figure, slot: self.game.card(self.state, figure).slot });
            *self.extras().run_of(figure) = 0;
            if seat_of(figure) != usize::from(by.seat) {
                self.state.records[usize::from(by.seat)].knock_outs += 1;
                self.extras().victims[usize::from(by.seat)] |= only(figure);
                let (_, slot) = self.game.team(self.state, by.seat.into()).name_and_slot(by.card);
                self.note(state::Happening::Struck { seat: by.seat, slot });
            }
            // They are told while they stand, so that each sees the others fall.
            self.happen(News::of(Happening::Falls, figure, by_figure));
            self.happen(News { happening: Happening::KnocksOut, seat: by.seat.into(), figure: by_figure, foe: figure });
        }
        self.state.on_table &= !fallen;
        let marks = &mut self.extras().marks;
        marks
            .iter_mut()
            .filter(|mark| !matches!(mark.duration, Duration::Game))
            .for_each(|mark| mark.figures &= !fallen);
        marks.retain(|mark| mark.figures != 0);
    }
}
