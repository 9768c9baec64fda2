//! One game of an environment, and those that follow it.

use super::desk::Desk;
use super::interface::{Outputs, Sight};
use super::venue::Venue;
use crate::engine::{BotRng, Seat, Seating, Status, WIN};
use crate::games::{LabGame, UNNUMBERED};
use crate::sim::episode::Episode;
use crate::sim::replay_writer::{player_names, result_text};

/// A game that ends before the learner has a say is passed over, so many times in a row.
const MOST_EMPTY_GAMES: u64 = 100;

pub(super) struct Table<G: LabGame> {
    /// Of each legal action.
    numbers: Vec<i32>,
    /// The place among those of the action to play next.
    chosen: usize,
    place: usize,
    pub round: u64,
    matchup: usize,
    learner: Option<Seat>,
    episode: Episode<G>,
    /// For [`sample`](Self::sample), so that it takes nothing from the bots' own luck.
    rng: BotRng,
}

impl<G: LabGame> Table<G> {
    pub fn deal(desk: &mut Desk<G>, place: usize, first_round: u64) -> Result<Self, String> {
        for round in first_round..first_round + MOST_EMPTY_GAMES {
            let (deal, matchup, learner) = desk.venue.fixture(place, round);
            let episode = Episode::new(desk.venue.matchup(matchup).game.clone(), &Seating::default(), deal);
            let rng = deal.second_time().seating_rng();
            let mut table = Self { numbers: Vec::new(), chosen: 0, place, round, matchup, learner, episode, rng };
            table.play_on(desk)?;
            if table.deciding().is_some() {
                return Ok(table);
            }
        }
        Err(format!("{MOST_EMPTY_GAMES} games in a row ended before the first decision"))
    }

    fn deciding(&self) -> Option<Seat> {
        if let Status::Decide(seat) = self.episode.status() { Some(seat) } else { None }
    }

    /// As far as a decision that is not a bot's.
    fn play_on(&mut self, desk: &mut Desk<G>) -> Result<(), String> {
        while self.learner.is_some() && self.deciding().is_some_and(|seat| Some(seat) != self.learner) {
            let action = self.episode.choose(desk.opponent(self.matchup)?).map_err(|error| error.to_string())?;
            self.episode.step(action).map_err(|error| error.to_string())?;
        }
        self.numbers.clear();
        if let Some(seat) = self.deciding() {
            let encoder = &desk.venue.matchup(self.matchup).encoder;
            encoder.number(&self.episode.view(seat), self.episode.legal_actions(), &mut self.numbers);
        }
        Ok(())
    }

    /// For the next [`step`](Self::step), which must follow.
    #[inline]
    pub fn choose(&mut self, action: i64) -> Result<(), String> {
        let found = self.numbers.iter().position(|&number| i64::from(number) == action && number != UNNUMBERED);
        self.chosen = found.ok_or_else(|| {
            let why = if self.numbers.is_empty() { "the game is over" } else { "its mask is 0" };
            format!("action {action} is not legal in game {}: {why}", self.place)
        })?;
        Ok(())
    }

    pub fn step(&mut self, desk: &mut Desk<G>, out: &mut Outputs) -> Result<(), String> {
        self.episode.step_unwatched(self.chosen);
        self.play_on(desk)?;
        let Status::Over(outcome) = self.episode.status() else { return Ok(()) };
        if outcome.ending().is_some() {
            out.terminated[0] = true;
            for (seat, reward) in out.rewards.iter_mut().enumerate() {
                *reward = (2 * outcome.payoff(Seat::new(seat)) - WIN) as f32 / WIN as f32;
            }
        } else {
            out.truncated[0] = true;
        }
        if desk.venue.programme.restarts {
            *self = Self::deal(desk, self.place, self.round + 1)?;
        }
        Ok(())
    }

    pub fn sample(&mut self) -> i64 {
        // There is always a numbered action while the game goes on.
        let mut draws = std::iter::from_fn(|| self.numbers.get(self.rng.pick(self.numbers.len().max(1))).copied());
        draws.find(|&number| number != UNNUMBERED).unwrap_or(UNNUMBERED).into()
    }

    fn choices_of(&self, seat: Seat) -> (&[G::Action], &[i32]) {
        if self.deciding() == Some(seat) { (self.episode.legal_actions(), &self.numbers) } else { (&[], &[]) }
    }

    pub fn observe(&self, venue: &Venue<G>, seat: Seat, observation: &mut [i16], mask: &mut [i8]) {
        let (legal, numbers) = self.choices_of(seat);
        venue.matchup(self.matchup).encoder.observe(&self.episode.view(seat), legal, observation);
        mask.fill(0);
        numbers.iter().filter_map(|&number| usize::try_from(number).ok()).for_each(|number| mask[number] = 1);
    }

    pub fn write(&self, venue: &Venue<G>, out: &mut Outputs) {
        self.observe(venue, self.deciding().or(self.learner).unwrap_or(Seat::new(0)), out.observations, out.masks);
        out.seats[0] = self.deciding().map_or(-1, |seat| seat.index() as i8);
    }

    pub fn sight(&self, venue: &Venue<G>, seat: Seat) -> Sight {
        let (game, view, (legal, numbers)) = (self.episode.game(), self.episode.view(seat), self.choices_of(seat));
        let players = player_names(&venue.programme.setups[self.matchup], Seating::default(), venue.seats());
        let numbered = numbers.iter().zip(legal).filter(|(number, _)| **number != UNNUMBERED);
        Sight {
            view: game.view_json(&view),
            actions: numbered.map(|(&number, &action)| (number, game.offer(&view, action, &players).label)).collect(),
            result: match self.episode.status() {
                Status::Over(outcome) => Some(result_text::<G>(outcome, &players)),
                Status::Decide(_) => None,
            },
        }
    }
}
