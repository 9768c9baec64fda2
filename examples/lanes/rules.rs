//! The rules. Each turn you gain energy, draw a card, and send any units that you can pay for to three lanes. After
//! the last round, whoever has more power in more lanes wins.

use tiltlab::{Chance, Game, GameDeck, Observer, Outcome, Seat, Seating, Status, Stream};

pub const LANES: usize = 3;

#[derive(Clone, Copy)]
pub struct Options {
    pub rounds: u32,
    pub income: u32,
    pub start_hand: u32,
    pub first_player_energy: u32,
    pub lane_size: i32,
    pub power_breaks_ties: bool,
}

#[derive(Clone, Copy)]
pub enum Ability {
    /// Draws a card.
    Scout,
    /// Has 1 more power for each friend that is in its lane already.
    Rally,
    /// Takes up to 2 power from the enemy in its lane.
    Snipe,
}

pub struct Unit {
    pub cost: u32,
    pub power: i32,
    pub ability: Option<Ability>,
}

pub struct Lanes {
    pub options: Options,
    pub decks: Vec<GameDeck<Unit>>,
}

/// A pile is a bit for each place in the deck's list.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Player {
    pub list: usize,
    pub deck: u32,
    pub hand: u32,
    pub energy: u32,
    pub power: [i32; LANES],
    pub units: [i32; LANES],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct State {
    pub players: [Player; 2],
    pub turn: u32,
}

/// The state with the enemy's hand put back in their deck.
#[derive(PartialEq)]
pub struct View {
    pub seat: Seat,
    pub known: State,
    pub enemy_hand_size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    EndTurn,
    Send { card: u8, lane: usize },
}

#[derive(Clone, Copy)]
pub enum Event {
    Turn(Seat),
    Drew { seat: Seat, card: u8, is_dealt: bool },
    Sent { seat: Seat, card: u8, lane: usize },
}

pub fn cards(pile: u32) -> impl Iterator<Item = u8> {
    (0..32).filter(move |card| pile >> card & 1 == 1)
}

impl State {
    pub fn active(&self) -> Seat {
        Seat::new((self.turn as usize + 1) % 2)
    }

    /// How far seat 0 is ahead in each lane.
    pub fn leads(&self) -> [i32; LANES] {
        std::array::from_fn(|lane| self.players[0].power[lane] - self.players[1].power[lane])
    }

    /// Each seat draws from a stream of its own, so that a change to one deck leaves the other's luck alone.
    fn draw(&mut self, seat: Seat, is_dealt: bool, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        let player = &mut self.players[seat.index()];
        let rank = chance.below(Stream::shuffle(seat), player.deck.count_ones().max(1));
        if let Some(card) = cards(player.deck).nth(rank as usize) {
            (player.deck, player.hand) = (player.deck ^ 1 << card, player.hand | 1 << card);
            log.observe(Event::Drew { seat, card, is_dealt });
        }
    }
}

impl Lanes {
    fn next_turn(&self, state: &mut State, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        state.turn += 1;
        if state.turn <= 2 * self.options.rounds {
            log.observe(Event::Turn(state.active()));
            state.players[state.active().index()].energy += self.options.income;
            state.draw(state.active(), false, chance, log);
        }
    }
}

impl Game for Lanes {
    type Setup = Seating;
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View;

    fn start(&self, seating: &Seating, chance: &mut impl Chance, log: &mut impl Observer<Event>) -> State {
        let mut state = State::default();
        for seat in [0, 1].map(Seat::new) {
            let list = seating.deck(seat) % self.decks.len();
            let deck = u32::MAX >> (32 - self.decks[list].cards.len());
            state.players[seat.index()] = Player { list, deck, ..Player::default() };
            (0..self.options.start_hand).for_each(|_| state.draw(seat, true, chance, log));
        }
        state.players[0].energy = self.options.first_player_energy;
        self.next_turn(&mut state, chance, log);
        state
    }

    fn status(&self, state: &State) -> Status {
        if state.turn <= 2 * self.options.rounds {
            return Status::Decide(state.active());
        }
        let (ending, lead): (u8, i32) = match state.leads().map(i32::signum).iter().sum() {
            0 if self.options.power_breaks_ties => (1, state.leads().iter().sum()),
            lanes => (0, lanes),
        };
        let winners = [(0, lead >= 0), (1, lead <= 0)].into_iter().filter(|(_, has_won)| *has_won);
        Status::Over(Outcome::draw(ending, winners.map(|(seat, _)| Seat::new(seat))))
    }

    fn actions(&self, state: &State, out: &mut Vec<Action>) {
        let player = &state.players[state.active().index()];
        let list = &self.decks[player.list].cards;
        out.push(Action::EndTurn);
        for card in cards(player.hand).filter(|&card| list[usize::from(card)].cost <= player.energy) {
            let open_lanes = (0..LANES).filter(|&lane| player.units[lane] < self.options.lane_size);
            out.extend(open_lanes.map(|lane| Action::Send { card, lane }));
        }
    }

    fn apply(&self, state: &mut State, action: Action, chance: &mut impl Chance, log: &mut impl Observer<Event>) {
        let Action::Send { card, lane } = action else { return self.next_turn(state, chance, log) };
        let seat = state.active();
        let player = &mut state.players[seat.index()];
        let unit = &self.decks[player.list].cards[usize::from(card)];
        (player.hand, player.energy) = (player.hand ^ 1 << card, player.energy - unit.cost);
        player.power[lane] += unit.power;
        player.units[lane] += 1;
        log.observe(Event::Sent { seat, card, lane });
        match unit.ability {
            Some(Ability::Scout) => state.draw(seat, false, chance, log),
            Some(Ability::Rally) => player.power[lane] += player.units[lane] - 1,
            Some(Ability::Snipe) => {
                let enemy = &mut state.players[1 - seat.index()].power[lane];
                *enemy = (*enemy - 2).max(0);
            }
            None => {}
        }
    }

    fn view(&self, state: &State, seat: Seat) -> View {
        let mut known = *state;
        let enemy = &mut known.players[1 - seat.index()];
        let enemy_hand_size = enemy.hand.count_ones();
        (enemy.deck, enemy.hand) = (enemy.deck | enemy.hand, 0);
        View { seat, known, enemy_hand_size }
    }

    fn sample(&self, view: &View, chance: &mut impl Chance) -> State {
        let mut state = view.known;
        (0..view.enemy_hand_size).for_each(|_| state.draw(Seat::new(1 - view.seat.index()), true, chance, &mut ()));
        state
    }
}
