//! Turns and fights. A `None` means that the game is over.

use std::cmp::Ordering;

use super::world::{Fight, FollowUp, Question, World, holder_of};
use crate::games::skirmish::cards::*;
use crate::games::skirmish::rules::{Destinations, movers};
use crate::games::skirmish::state::{Action, Context, Happening as Told, Holder, NO_FIGURE};

impl World<'_> {
    /// From the start of the first turn.
    pub fn play(&mut self) -> Option<()> {
        self.happen(Happening::GameStarts, 0, NO_FIGURE, NO_FIGURE);
        loop {
            let seat = self.table.active;
            (self.notes.moved, self.notes.fought) = (Vec::new(), Vec::new());
            self.notes.used.retain(|(.., limit, _)| !matches!(limit, Limit::None | Limit::OncePerTurn));
            self.notes.marks.retain(|mark| mark.duration != Duration::UntilYourTurn || mark.holder.seat != seat);
            self.at_an_edge(Edge::Start)?;
            if self.is_playing(seat.into()) && self.notes.lost_turns.remove(&seat.into()) {
                self.tell(Told::Passed { seat });
                self.settle(Vec::new())?;
            } else {
                while self.is_playing(seat.into()) && !self.act()? {}
            }
            self.at_an_edge(Edge::End)?;
            for mark in &mut self.notes.marks {
                let is_over = |figure: u8| {
                    mark.duration == Duration::NextTurn && figure / 9 == seat && mark.turn < self.table.turn
                };
                mark.figures.retain(|&figure| mark.duration != Duration::Turn && !is_over(figure));
            }
            let goes_again = self.notes.extra_turns.remove(&seat.into()) && self.is_playing(seat.into());
            if goes_again && self.table.turn < self.game.rules.max_turns {
                self.geometry().start_turn()
            } else {
                self.geometry().end_turn()
            }
            self.table.outcome.is_none().then_some(())?;
        }
    }

    fn at_an_edge(&mut self, edge: Edge) -> Option<()> {
        self.notes.edge = Some(edge);
        self.happen(Happening::Turn(edge), self.table.active, NO_FIGURE, NO_FIGURE);
        self.settle(Vec::new())?;
        self.notes.edge = None;
        Some(())
    }

    fn turn_question(&self) -> Question {
        let mut question = Question { seat: self.table.active(), ..Question::default() };
        for holder in self.holders().into_iter().take(4) {
            let figures = self.voices(holder).into_iter().filter(|&figure| figure != NO_FIGURE);
            let (standing, out): (Vec<u8>, Vec<u8>) = figures.partition(|&figure| self.stands(figure));
            question.reserves.extend(out.first().filter(|&&first| self.may_come_home(first)).map(|_| holder.card));
            for figure in standing {
                question.movers.extend((!self.has(figure, Trait::CantMove)).then_some(figure));
                let targets = self.range(figure).into_iter().flat_map(|halves| self.targets(figure, halves));
                question.others.extend(targets.map(|enemy| Action::Fight { figure, enemy }));
            }
            for (index, ability) in self.text(holder).abilities.iter().enumerate() {
                let Ability::Script(script @ Script { start: Start::Activated { .. }, .. }) = ability else { continue };
                for this in self.speakers(holder, script, [NO_FIGURE; 2]) {
                    if !self.is_used_up(holder, index, script.limit)
                        && self.is_possible(&script.sentences[0], &Context::of(holder, this))
                    {
                        question.others.insert(Action::Use {
                            card: holder.card,
                            member: this % 3,
                            ability: index as u8,
                        });
                    }
                }
            }
        }
        question
    }

    /// Returns whether the turn is spent.
    fn act(&mut self) -> Option<bool> {
        let (seat, mut moved, mut is_spent) = (self.table.active, Vec::new(), true);
        match self.ask(self.turn_question())? {
            (Action::Redeploy { .. }, Some((leader, to))) => {
                for (figure, place) in movers(leader, &to) {
                    self.table.put(figure, place);
                    self.tell(Told::Deployed { figure, again: true });
                }
                self.happen(Happening::Redeploys, seat, movers(leader, &to).next()?.0, NO_FIGURE);
            }
            (_, Some((leader, to))) => {
                moved = self.shift(leader, &to);
                let grants = self.given(moved[0], |_| true).into_iter();
                let moves = grants.filter_map(|it| {
                    if let Grant::Moves { times, despite_fights } = it.grant {
                        Some((times, despite_fights))
                    } else {
                        None
                    }
                });
                let (times, despite_fights) = moves.max().unwrap_or((1, false));
                let range = moved.iter().find_map(|&figure| self.range(figure));
                for (range, needs_peace) in
                    (1..times).map(|_| (None, !despite_fights)).chain(range.map(|_| (range, true)))
                {
                    self.notes.follow_ups.push_back(FollowUp { figures: moved.clone(), range, needs_peace });
                }
            }
            (Action::Fight { figure, enemy }, _) => self.fight([figure, enemy])?,
            (Action::Use { card, member, ability }, _) => {
                let (holder, ability) = (Holder { seat, card }, usize::from(ability));
                let Ability::Script(script) = &self.text(holder).abilities[ability] else { unreachable!() };
                is_spent = script.start == Start::Activated { uses_turn: true };
                self.notes.waiting.push_back((Context::of(holder, self.voices(holder)[usize::from(member)]), ability));
            }
            _ => self.tell(Told::Passed { seat }),
        }
        self.settle(moved).map(|()| is_spent)
    }

    fn shift(&mut self, leader: u8, to: &Destinations) -> Vec<u8> {
        let moved: Vec<u8> = movers(leader, to).map(|(figure, _)| figure).collect();
        for (figure, place) in movers(leader, to) {
            self.table.put(figure, place);
            self.tell(Told::Moved { figure });
        }
        self.notes.moved.extend(&moved);
        let contacts = |figure| {
            self.targets(figure, 0).into_iter().filter(|_| moved.contains(&figure)).map(|enemy| 1 << enemy).sum()
        };
        (self.table.contacts, self.table.moved_leader) = ([0, 1, 2].map(|member| contacts(leader + member)), leader);
        moved
    }

    fn check_wins(&mut self) -> Option<()> {
        let mut winners = 0;
        let bases =
            |world: &Self| world.holders().into_iter().filter(|holder| holder.card == BASE_CARD).collect::<Vec<_>>();
        bases(self).into_iter().for_each(|base| self.follow_trips(base));
        self.geometry().check_elimination();
        self.table.outcome.is_none().then_some(())?;
        for base in bases(self) {
            winners |=
                u8::from(self.text(base).wins().any(|win| self.holds(win, &Context::of(base, NO_FIGURE)))) << base.seat;
        }
        if winners != 0 {
            self.geometry().win_by_base(winners);
        }
        (winners == 0).then_some(())
    }

    fn follow_trips(&mut self, base: Holder) {
        for (index, tracker) in self.text(base).trackers.iter().enumerate() {
            if let Tracker::Visits(ground) = tracker {
                let context = Context::of(base, NO_FIGURE);
                let (meant, own) =
                    (self.pieces(*ground, &context), self.members(&Who::All(Side::Friendly).group(), &context));
                let discs: Vec<_> = own.into_iter().map(|figure| self.table.disc(figure)).collect();
                for piece in self.table.terrain.iter_mut().filter(|piece| meant.contains(piece)) {
                    piece.visitors |= u8::from(discs.iter().any(|disc| disc.touches(piece.disc()))) << base.seat;
                }
                let visited =
                    self.pieces(*ground, &context).into_iter().filter(|piece| piece.visitors >> base.seat & 1 == 1);
                self.notes.tallies.insert((base.index(), index), visited.count() as i16);
            }
            let Tracker::Trips(ends) = tracker else { continue };
            let at =
                |(place, halves): &(Place, Halves)| Who::All(Side::Friendly).that(Test::Near(place.clone(), *halves));
            let [there, back] = ends.each_ref().map(|end| self.members(&at(end), &Context::of(base, NO_FIGURE)));
            for figure in self.all_figures().filter(|figure| figure / 9 == base.seat).collect::<Vec<_>>() {
                if back.contains(&figure) || !self.stands(figure) {
                    let has_arrived = self.notes.carriers.remove(&(index, figure)) && back.contains(&figure);
                    *self.notes.tallies.entry((base.index(), index)).or_default() += i16::from(has_arrived);
                } else if there.contains(&figure) {
                    self.notes.carriers.insert((index, figure));
                }
            }
        }
    }

    /// Text, the fights that are owed, the text that waits for the move, and then any further moves.
    fn settle(&mut self, mut moved: Vec<u8>) -> Option<()> {
        loop {
            self.resolve()?;
            self.check_wins()?;
            let fights: Vec<Action> =
                self.table.fights().map(|[figure, enemy]| Action::Fight { figure, enemy }).collect();
            if let Some(&first) = fights.first() {
                let question = Question {
                    seat: usize::from(self.table.moved_leader / 9),
                    others: fights.iter().copied().collect(),
                    ..Question::default()
                };
                let Action::Fight { figure, enemy } = (if fights.len() == 1 { first } else { self.ask(question)?.0 })
                else {
                    unreachable!()
                };
                self.fight([figure, enemy])?;
                continue;
            }
            self.table.contacts = [0; 3];
            if !moved.is_empty() {
                for figure in
                    std::mem::take(&mut moved).into_iter().filter(|&figure| self.stands(figure)).collect::<Vec<_>>()
                {
                    self.happen(Happening::Moves, figure / 9, figure, NO_FIGURE);
                }
            } else if let Some(follow_up) = self.notes.follow_ups.pop_front() {
                self.follow_up(follow_up)?;
            } else {
                return Some(());
            }
        }
    }

    fn follow_up(&mut self, FollowUp { figures, range, needs_peace }: FollowUp) -> Option<()> {
        let mut question = Question::default();
        for figure in self.all_figures().filter(|figure| figures.contains(figure) && self.stands(*figure)) {
            question.seat = usize::from(figure / 9);
            match range {
                _ if needs_peace && self.notes.fought.contains(&figure) => {}
                Some(halves) => question
                    .others
                    .extend(self.targets(figure, halves).into_iter().map(|enemy| Action::Fight { figure, enemy })),
                None => question.movers.extend((!self.has(figure, Trait::CantMove)).then_some(figure)),
            }
        }
        if !question.movers.is_empty() || !question.others.is_empty() {
            question.others.insert(Action::Pass);
            match self.ask(question)? {
                (_, Some((leader, to))) => _ = self.shift(leader, &to),
                (Action::Fight { figure, enemy }, _) => self.fight([figure, enemy])?,
                _ => {}
            }
        }
        Some(())
    }

    fn tell_both(&mut self, [a, b]: [u8; 2], happening: Happening) {
        self.happen(happening, a / 9, a, b);
        self.happen(happening, b / 9, b, a);
    }

    fn fight(&mut self, figures: [u8; 2]) -> Option<()> {
        let [a, b] = figures;
        if let Some(contacts) =
            a.checked_sub(self.table.moved_leader).and_then(|member| self.table.contacts.get_mut(usize::from(member)))
        {
            *contacts &= !(1 << b);
        }
        let is_at_range = !self.table.disc(a).touches(self.table.disc(b));
        self.notes.fought.extend(figures);
        self.notes.fight =
            Some(Fight { figures, is_at_range, margin: 0, hands: [[0; 3]; 2], draws: None, result: None });
        self.tell_both(figures, Happening::Fights);
        self.resolve()?;
        if self.stands(a) && self.stands(b) {
            self.notes.fight.as_mut()?.hands = figures.map(|figure| self.fighter(figure).1);
            figures.into_iter().for_each(|figure| self.draw(figure));
            self.tell_both(figures, Happening::Draws);
            self.resolve()?;
        }
        if self.stands(a) && self.stands(b) {
            self.compare(figures)?;
        }
        self.notes.fight = None;
        self.notes.marks.retain(|mark| mark.duration != Duration::Fight);
        Some(())
    }

    fn compare(&mut self, figures: [u8; 2]) -> Option<()> {
        let ([a, b], mut told) = (figures, Vec::new());
        for given in figures.map(|figure| self.given(figure, Grant::counts_in_fights)).into_iter().flatten() {
            let counts = given.amount != 0 || !matches!(given.grant, Grant::Combat(_) | Grant::Roll(_));
            if let Some(ability) =
                given.ability.filter(|&ability| counts && !told.contains(&(given.context.holder, ability)))
            {
                told.push((given.context.holder, ability));
                self.tell_of(given.context.holder, ability);
            }
        }
        let (combat, draws) = (figures.map(|figure| self.fighter(figure).0), self.notes.fight?.draws?);
        let in_ties =
            |figure| i32::from(self.has(figure, Trait::WinsTies)) - i32::from(self.has(figure, Trait::LosesTies));
        let result = (combat[0] + draws[0]).cmp(&(combat[1] + draws[1])).then(in_ties(a).cmp(&in_ties(b)));
        self.notes.fight.as_mut()?.result = Some(result);
        self.notes.fight.as_mut()?.margin = (combat[0] + draws[0]).abs_diff(combat[1] + draws[1]) as i16;
        self.tell(Told::Fight { figures, combat, draws });
        let sides = [(a, b, result), (b, a, result.reverse())];
        for (figure, foe, result) in sides {
            self.tell(Told::Joined { figure, slot: self.game.card(&self.table, figure).slot });
            if result == Ordering::Less || (result == Ordering::Equal && !self.has(figure, Trait::SurvivesTies)) {
                self.doom(figure, holder_of(foe), foe);
            }
        }
        self.notes
            .marks
            .iter_mut()
            .filter(|mark| mark.duration == Duration::NextFight)
            .for_each(|mark| mark.figures.retain(|it| !figures.contains(it)));
        self.resolve()?;
        for (figure, foe, result) in sides {
            self.table.records[usize::from(figure / 9)].winners |=
                u8::from(result == Ordering::Greater) << holder_of(figure).card;
            self.notes.victors.extend((result == Ordering::Greater && self.stands(figure)).then_some(figure));
            let happening = match result {
                Ordering::Greater => Happening::Wins,
                Ordering::Equal => Happening::Ties,
                Ordering::Less => Happening::Loses,
            };
            self.happen(happening, figure / 9, figure, foe);
        }
        self.tell_both(figures, Happening::Fought);
        self.resolve()
    }
}
