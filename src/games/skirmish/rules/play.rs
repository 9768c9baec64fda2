//! The course of a game: set-up, turns, fights and the ways it ends.

use std::cmp::Ordering;

use super::endings::{BASE, ELIMINATION};
use super::matchup::Skirmish;
use super::mover::Mover;
use super::witness::{Destinations, Witness, alone, movers};
use crate::engine::{Chance, Observer, Outcome, Seat, Stream};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Ability, CARDS, Fighter, Goal, INFINITY, Terrain};
use crate::games::skirmish::geometry::{CARD_LENGTH, Disc, Point, Pose, TOUCH};
use crate::games::skirmish::state::{
    Action, Event, Happening, Phase, Piece, SQUAD, State, Trail, card_of, leader, seat_of,
};

/// The widest gap that is within so many cards. No cards at all is a touch.
#[inline]
pub(crate) fn gap_of(cards: u16) -> i32 {
    (i32::from(cards) * CARD_LENGTH).max(TOUCH)
}

/// The figures within so many cards of the centre.
#[inline]
pub(crate) fn at_centre(state: &State, cards: u16) -> u64 {
    state.those(state.on_table, |disc| disc.is_within(gap_of(cards), Disc { centre: Point::CENTRE, radius: 0 }))
}

fn seats(set: u8) -> impl Iterator<Item = Seat> {
    set.ones().map(|seat| Seat::new(seat.into()))
}

impl Skirmish {
    #[inline]
    pub(crate) fn fighter(&self, state: &State, figure: u8) -> Fighter {
        if let Some(scene) = self.scene(state) {
            return scene.fighter(figure);
        }
        let card = self.card(state, figure);
        Fighter { combat: card.combat + i16::from(state.footing[usize::from(figure)]), draws: card.draws }
    }

    /// The move that a legal action makes, if it makes one.
    #[inline]
    pub(crate) fn witness(&self, state: &State, action: Action) -> Option<Witness> {
        match action {
            Action::Move { figure, aim } => {
                Mover::new(self, state, figure).witness(self.destination(state, figure, aim)?)
            }
            _ => self.squad_move(state, action),
        }
    }

    /// Where the card lay for the last move. Only a replay asks, so a plain move leaves it to be found by going back.
    pub(crate) fn pose_of(&self, state: &State, trail: &Trail) -> Option<Pose> {
        trail.pose.or_else(|| {
            let ((figure, start), mut before) = (movers(trail.leader, &trail.from).next()?, state.clone());
            before.put(figure, start);
            before.on_table = trail.on_table;
            Some(Mover::new(self, &before, figure).witness(state.disc(figure).centre)?.pose)
        })
    }

    #[inline(always)]
    fn has_met_goal(&self, state: &State, seat: usize, starts_turn: bool) -> bool {
        let record = &state.records[seat];
        match self.team(state, seat).goal {
            Goal::Nothing => false,
            Goal::Text => self.scene(state).is_some_and(|scene| scene.has_won_by_text(seat)),
            Goal::KnockOut(count) => record.knock_outs >= count,
            Goal::WinWithEach => record.winners == 0b111,
            Goal::Redeploy(count) => record.redeployments >= count,
            Goal::Survive(turns) => record.turns > turns,
            Goal::Hold { turns, .. } => record.streak >= turns,
            Goal::Flags => {
                let is_touched = |flag: Disc| state.own(seat).ones().any(|figure| state.disc(figure).touches(flag));
                state.flags(seat).all(is_touched) && state.flags(seat).next().is_some()
            }
            Goal::Reach { figures, cards } => {
                let near = |rival: usize| {
                    state.those(state.own(seat), |disc| self.rules.homes[rival].base.is_within(gap_of(cards), disc))
                };
                starts_turn && state.rivals(seat).any(|rival| near(rival).count_ones() >= figures.into())
            }
        }
    }
}

/// What a player does in a game with text. Figures are given as their card's leader, and where each goes.
#[derive(Clone, Copy)]
pub(crate) enum Deed {
    /// Any but a move.
    Listed(Action),
    Move(u8, Destinations),
    Redeploy(u8, Destinations),
}

pub(crate) struct Play<'a, L> {
    pub game: &'a Skirmish,
    pub state: &'a mut State,
    pub log: &'a mut L,
}

impl<L: Observer<Event>> Play<'_, L> {
    #[inline]
    pub(super) fn note(&mut self, happening: Happening) {
        let state = &*self.state;
        self.log.observe_with(Event(happening), &move || Box::new(state.clone()));
    }

    pub fn set_up(&mut self, chance: &mut impl Chance) {
        let goes_first =
            |&seat: &u8| self.game.team(self.state, seat.into()).texts[CARDS].abilities.contains(&Ability::GoesFirst);
        let claimants = self.state.playing.ones().filter(goes_first).fold(0, |all, seat| all | bit::<u8>(seat));
        let mut leaders = if claimants == 0 { self.state.playing } else { claimants };
        while leaders.count_ones() > 1 {
            let (mut top, contenders) = (-1, std::mem::take(&mut leaders));
            for seat in contenders.ones() {
                let drawn = chance.below(Stream::dice(seat.into()), 4) as usize;
                let roll = self.game.team(self.state, seat.into()).cards.get(drawn).map_or(INFINITY, |card| card.roll);
                self.note(Happening::OpeningDraw { seat: self.credited_with_draw(seat), roll });
                if roll >= top {
                    (leaders, top) = (if roll > top { 0 } else { leaders } | bit::<u8>(seat), roll);
                }
            }
        }
        self.state.first = if claimants == 0 { self.credited_with_draw(leaders.lowest()) } else { leaders.lowest() };
        self.state.active = self.state.first;
        self.note(Happening::First { seat: self.state.first });
        self.state.unplaced = self.game.team(self.state, self.state.active()).terrain;
        self.go_on_with_terrain();
    }

    /// Whose opening draw a card from this seat's hand counts as. Each player draws from the next one's hand.
    fn credited_with_draw(&self, owner: u8) -> u8 {
        let players = self.game.rules.players as u8;
        if self.game.rules.drawer_goes_first { (owner + players - 1) % players } else { owner }
    }

    fn has_room_for_terrain(&self) -> bool {
        let sites = self.game.terrain_sites(self.state);
        (0..sites.count() as u8).any(|site| sites.is_free(self.state, site))
    }

    /// Hands the set-up to the next player. False when everyone has had their go.
    fn next_to_set_up(&mut self) -> bool {
        self.state.active = (self.state.active + 1) % self.game.rules.players as u8;
        self.state.active != self.state.first
    }

    fn go_on_with_terrain(&mut self) {
        loop {
            if self.state.unplaced != [0; 4] && self.has_room_for_terrain() {
                return;
            }
            for (terrain, count) in Terrain::ALL.into_iter().zip(std::mem::take(&mut self.state.unplaced)) {
                (0..count).for_each(|_| self.note(Happening::LeftOut { seat: self.state.active, terrain }));
            }
            if !self.next_to_set_up() {
                self.state.phase = Phase::Deploy;
                return;
            }
            self.state.unplaced = self.game.team(self.state, self.state.active()).terrain;
        }
    }

    /// The action is legal.
    #[inline]
    pub fn act(&mut self, action: Action, chance: &mut impl Chance) {
        self.state.trail = None;
        match action {
            Action::Move { .. } | Action::March { .. } | Action::Gang { .. } => {
                let has_witness =
                    || self.game.witness(self.state, action).is_some_and(|it| self.game.allows(self.state, &it));
                debug_assert!(has_witness(), "a legal move has a witness that passes rule 5");
                let (leader, to, pose) = match action {
                    Action::Move { figure, aim } if self.state.extras.is_none() => {
                        let (leader, to) = alone(figure, self.game.destination(self.state, figure, aim));
                        (leader, to, None)
                    }
                    _ => {
                        let witness = self.game.witness(self.state, action).expect("a legal move has a witness");
                        (witness.leader, witness.to, Some(witness.pose))
                    }
                };
                self.make_move(leader, &to, pose, chance);
            }
            _ if self.state.extras.is_some() => return self.act_with_text(Deed::Listed(action), chance),
            Action::Fight { figure, enemy } => self.fight([figure, enemy], chance),
            _ => self.act_without_moving(action),
        }
        self.fight_without_choice(chance);
    }

    #[inline(always)]
    pub(super) fn make_move(&mut self, leader: u8, to: &Destinations, pose: Option<Pose>, chance: &mut impl Chance) {
        let from = std::array::from_fn(|member| to[member].map(|_| self.state.disc(leader + member as u8).centre));
        self.state.trail = Some(Trail { pose, leader, from, on_table: self.state.on_table });
        if self.state.extras.is_some() {
            self.act_with_text(Deed::Move(leader, *to), chance);
        } else {
            self.shift(leader, to);
        }
    }

    /// In a game without text, goes through the fights that are owed for as long as their order is no question.
    #[inline(always)]
    pub(super) fn fight_without_choice(&mut self, chance: &mut impl Chance) {
        while self.state.phase == Phase::Fights && self.state.outcome.is_none() && self.state.extras.is_none() {
            let mut fights = self.state.fights();
            let (Some(only), None) = (fights.next(), fights.next()) else { break };
            drop(fights);
            self.fight(only, chance);
        }
    }

    /// Any action that needs neither a card nor dice.
    #[inline]
    pub fn act_without_moving(&mut self, action: Action) {
        let seat = self.state.active();
        match action {
            Action::Place { terrain, site } => {
                self.place_terrain(terrain, self.game.terrain_sites(self.state).place(site))
            }
            Action::Deploy { card, site } | Action::Redeploy { card, site } => {
                self.deploy(leader(seat, card), &self.listed_arrival(card, site))
            }
            // Figures that found no room start the game knocked out.
            _ if self.state.phase == Phase::Deploy => self.end_deployment(),
            _ => {
                self.note(Happening::Passed { seat: seat as u8 });
                self.end_turn();
            }
        }
    }

    #[inline]
    pub(super) fn place_terrain(&mut self, terrain: Terrain, centre: Point) {
        let seat = self.state.active;
        self.state.add_terrain(Piece { centre, kind: terrain, owner: seat, visitors: 0 });
        self.state.unplaced[terrain as usize] -= 1;
        self.note(Happening::Placed { seat, terrain });
        self.go_on_with_terrain();
    }

    #[inline]
    pub(super) fn listed_arrival(&self, card: u8, site: u8) -> Destinations {
        self.game.arrival(self.state, card, site).expect("a legal deployment has room")
    }

    /// In the set-up, or as a turn of a game without text.
    #[inline]
    pub(super) fn deploy(&mut self, leader: u8, to: &Destinations) {
        let seat = self.state.active();
        self.arrive(leader, to);
        if self.state.phase != Phase::Deploy {
            self.state.records[seat].redeployments += 1;
            self.check_bases(false);
            self.end_turn();
        } else if self.state.off_table(seat) == 0 {
            self.end_deployment();
        }
    }

    pub(super) fn arrive(&mut self, leader: u8, to: &Destinations) {
        for (figure, place) in movers(leader, to) {
            self.state.put(figure, place);
            self.note(Happening::Deployed { figure, again: self.state.turn > 0 });
        }
    }

    fn end_deployment(&mut self) {
        if !self.next_to_set_up() {
            self.start_turn();
        }
    }

    /// Moves the figures, and goes on as far as the first fight.
    #[inline]
    pub fn shift(&mut self, leader: u8, to: &Destinations) {
        self.put_down(leader, to);
        // No other basic way to win is met by a move itself.
        if self.game.team(self.state, self.state.active()).goal == Goal::Flags {
            self.check_bases(false);
        }
        if self.state.contacts == [0; SQUAD] { self.end_turn() } else { self.state.phase = Phase::Fights }
    }

    /// Moves the figures, and notes the enemies that they then touch.
    #[inline(always)]
    pub(crate) fn put_down(&mut self, leader: u8, to: &Destinations) {
        let enemies = self.state.enemies(self.state.active());
        (self.state.moved_leader, self.state.contacts) = (leader, [0; SQUAD]);
        for (figure, place) in movers(leader, to) {
            self.state.put(figure, place);
            let disc = self.state.disc(figure);
            let near = enemies & self.state.solids_near(place, disc.radius + TOUCH);
            self.state.contacts[usize::from(figure - leader)] = self.state.those(near, |enemy| enemy.touches(disc));
            self.note(Happening::Moved { figure });
        }
    }

    fn fight(&mut self, figures: [u8; 2], chance: &mut impl Chance) {
        let fighters = figures.map(|figure| self.game.fighter(self.state, figure));
        let draws =
            [0, 1].map(|side| fighters[side].draws[chance.below(Stream::dice(seat_of(figures[side])), 3) as usize]);
        let combat = fighters.map(|fighter| fighter.combat);
        self.note(Happening::Fight { figures, combat, draws });
        self.settle(figures, (combat[0] + draws[0]).cmp(&(combat[1] + draws[1])));
    }

    /// Carries out the result of a fight, and goes on as far as the next.
    pub fn settle(&mut self, [figure, enemy]: [u8; 2], result: Ordering) {
        self.state.last_fight = self.state.turn;
        for (figure, result) in [(figure, result), (enemy, result.reverse())] {
            let record = &mut self.state.records[seat_of(figure)];
            record.knock_outs += u16::from(result.is_ge());
            record.winners |= u8::from(result.is_gt()) << card_of(figure);
            self.state.on_table &= !(u64::from(result.is_le()) << figure);
            self.note(Happening::Fought { figure, slot: self.game.card(self.state, figure).slot, result });
        }
        self.check_elimination();
        self.check_bases(false);
        if self.state.fights().next().is_none() {
            self.end_turn();
        }
    }

    pub(crate) fn check_elimination(&mut self) {
        let playing = self.state.playing;
        let standing =
            playing.ones().fold(0, |standing, seat| standing | u8::from(self.state.own(seat.into()) != 0) << seat);
        if standing.count_ones() <= 1 {
            self.state.outcome =
                Some(Outcome::draw(ELIMINATION, seats(if standing == 0 { playing } else { standing })));
        }
        if self.game.rules.elimination_is_final || self.state.outcome.is_some() {
            (playing & !standing).ones().for_each(|seat| self.note(Happening::Eliminated { seat }));
            self.state.playing = standing;
        }
    }

    #[inline]
    pub(super) fn check_bases(&mut self, starts_turn: bool) {
        if self.state.outcome.is_some() {
            return;
        }
        let has_won =
            |seat: u8| self.game.has_met_goal(self.state, seat.into(), starts_turn && seat == self.state.active);
        let winners = self.state.playing.ones().fold(0, |winners, seat| winners | u8::from(has_won(seat)) << seat);
        if winners != 0 {
            self.win_by_base(winners);
        }
    }

    pub(crate) fn win_by_base(&mut self, winners: u8) {
        self.state.outcome.get_or_insert(Outcome::draw(BASE, seats(winners)));
        for seat in winners.ones() {
            self.note(Happening::WonByBase { seat, slot: self.game.team(self.state, seat.into()).base_slot });
        }
    }

    #[inline]
    pub(crate) fn end_turn(&mut self) {
        if self.state.outcome.is_some() {
            return;
        }
        if self.state.turn >= self.game.rules.max_turns {
            self.state.outcome = Some(Outcome::UNFINISHED);
            return;
        }
        let later = self.state.playing & (0xfe << self.state.active);
        self.state.active = if later != 0 { later } else { self.state.playing }.lowest();
        self.start_turn();
    }

    #[inline]
    pub(crate) fn start_turn(&mut self) {
        let seat = self.state.active();
        (self.state.phase, self.state.turn) = (Phase::Turn, self.state.turn + 1);
        self.state.records[seat].turns += 1;
        if let Goal::Hold { cards, .. } = self.game.team(self.state, seat).goal {
            let there = at_centre(self.state, cards);
            let holds = there != 0 && there & self.state.enemies(seat) == 0;
            self.state.records[seat].streak = if holds { self.state.records[seat].streak + 1 } else { 0 };
        }
        self.note(Happening::Turn { seat: seat as u8, number: self.state.turn, behind: self.behind() });
        // After the first turn, all that the others have done has been checked.
        if self.state.extras.is_none() && (self.state.turn == 1 || self.game.has_met_goal(self.state, seat, true)) {
            self.check_bases(true);
        }
    }

    /// The seats that have more figures off the table than another.
    #[inline]
    fn behind(&self) -> u8 {
        if self.state.on_table == self.state.in_game {
            return 0;
        }
        let missing = |seat: u8| self.state.off_table(seat.into()).count_ones();
        let fewest = self.state.playing.ones().map(missing).min();
        self.state.playing.ones().fold(0, |behind, seat| behind | u8::from(Some(missing(seat)) > fewest) << seat)
    }
}
