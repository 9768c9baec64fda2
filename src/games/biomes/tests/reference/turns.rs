//! A whole game, turn by turn.

use super::queries::clamped;
use super::world::{Job, Player, Progress, Task, World};
use crate::engine::{Chance, Dice, Outcome, Seat, Stream, WIN};
use crate::games::biomes::cards::*;
use crate::games::biomes::rules::Biomes;
use crate::games::biomes::state::{Action, Context, Event, Object, What};

impl<'a> World<'a> {
    /// Plays a game between the first deck and the second, and returns its outcome and its events.
    pub fn play(game: &Biomes, dice: Dice, decide: super::world::Decide<'_>) -> (Outcome, Vec<Event>) {
        let [mulligan, hand_limit] = [game.rules.mulligan_script(), game.rules.hand_limit_script()];
        let player = |side: usize| {
            let cards = &game.decks[side].list.cards;
            let faces = (0..).zip(cards).map(|(slot, card)| (slot, game.catalogue.face_of(card))).collect();
            let energy = game.rules.start_energy + side as i32 * game.rules.second_player_energy;
            let mut player = Player { faces, listed: cards.len() as u8, energy, last_made: 127, ..Player::default() };
            player.piles[Pile::Deck as usize].extend(0..player.listed);
            player
        };
        let mut world = World {
            game,
            players: [0, 1].map(player),
            marks: Vec::new(),
            uses: Vec::new(),
            departed: Vec::new(),
            powers: Vec::new(),
            lost: Vec::new(),
            waiting: Vec::new(),
            progress: Progress::default(),
            blows: Vec::new(),
            event: None,
            turn: 0,
            actions: 0,
            depth: 0,
            added: 0,
            prevented: 0,
            is_counting_down: false,
            outcome: None,
            dice,
            events: Vec::new(),
            decide,
        };
        world.deal_hands();
        mulligan.iter().for_each(|script| (0..2).for_each(|side| world.ask_by_house_rule(script, side)));
        world.resolve_all();
        while world.outcome.is_none() {
            world.play_turn(hand_limit.as_deref());
        }
        (world.outcome.unwrap(), world.events)
    }

    fn ask_by_house_rule(&mut self, effects: &'a [Effect], side: usize) {
        let player = Object::player(side);
        self.waiting.push(Task {
            job: Job::HouseRule(effects),
            context: Context::of(player),
            giver: player,
            order: [0; 2],
            depth: 0,
        });
    }

    fn deal_hands(&mut self) {
        for side in 0..2 {
            let top = usize::from(self.rules().start_hand);
            for dealt in 0..top + side * usize::from(self.rules().second_player_cards) {
                let Some(card) = self.peek(side, 0) else { break };
                self.take_out(card);
                self.stow(card, Destination::Pile(Pile::Hand), 0);
                self.tell(card, What::Dealt { top: dealt < top });
            }
        }
    }

    /// Does a step of the turn, and then all that it has set off. `None` once the game is over.
    fn step(&mut self, step: impl FnOnce(&mut Self)) -> Option<()> {
        self.outcome.is_none().then_some(())?;
        self.depth = 0;
        self.blows.clear();
        step(self);
        self.resolve_all();
        self.outcome.is_none().then_some(())
    }

    fn play_turn(&mut self, hand_limit: Option<&'a [Effect]>) -> Option<()> {
        self.step(Self::start_turn)?;
        let (active, rules) = (self.active(), self.rules());
        self.step(|world| {
            if world.turn > rules.turns_without_draw {
                world.draw(active, i32::from(rules.draws_per_turn) + world.extra_for(Object::player(active)));
                world.finish_step(0);
            }
        })?;
        while let action = self.ask(active, &self.legal_actions())?
            && action != Action::EndTurn
        {
            self.step(|world| world.act(action))?;
        }
        self.step(|world| {
            world.happen(Happening::TurnEnds, Object::player(active), Object::NONE);
            world.order_triggers(0);
        })?;
        self.step(|world| hand_limit.into_iter().for_each(|script| world.ask_by_house_rule(script, active)))?;
        self.step(Self::end_boosts)?;
        self.step(Self::starve)?;
        // What the end of an effect sets off may leave more to end.
        loop {
            let mut is_calm = false;
            self.step(|world| {
                world.end_boosts();
                world.uses.retain(|(.., last)| *last > world.turn);
                world.marks.retain(|mark| mark.turns[1] > world.turn);
                world.finish_step(0);
                is_calm = world.waiting.is_empty();
            })?;
            if is_calm {
                return self.step(Self::judge);
            }
        }
    }

    fn standings(&self) -> [i32; 2] {
        [0, 1].map(|side| self.players[side].energy + self.players[side].material)
    }

    fn start_turn(&mut self) {
        (self.turn, self.actions) = (self.turn + 1, 0);
        let (active, [first, second]) = (self.active(), self.standings());
        for (side, player) in self.players.iter_mut().enumerate() {
            player.deeds = Default::default();
            for alien in player.stacks.iter_mut().map(|stack| &mut stack.alien) {
                alien.acts = Default::default();
                if side == active {
                    (alien.is_fresh, alien.has_evolved, alien.is_stunned) =
                        (false, false, std::mem::take(&mut alien.will_be_stunned));
                }
            }
        }
        self.tell(
            Object::player(active),
            What::TurnStarted { turn: self.turn, behind: u8::from(first < second) + 2 * u8::from(second < first) },
        );
        self.finish_step(0);
        self.happen(Happening::TurnStarts, Object::player(active), Object::NONE);
        self.order_triggers(0);
    }

    fn end_boosts(&mut self) {
        for stack in self.players.iter_mut().flat_map(|player| &mut player.stacks) {
            (stack.dents, stack.resource_boost, stack.alien.attack_boost, stack.alien.health_boost) = (0, 0, 0, 0);
        }
        self.finish_step(0);
    }

    fn starve(&mut self) {
        let aliens = self.pieces(Piece::Alien);
        for &alien in aliens.iter().filter(|alien| alien.side() == self.active()).collect::<Vec<_>>() {
            let poison = clamped(self.counters(alien, Some(CounterId::Poison)));
            if poison > 0 {
                self.deal(Object::NONE, alien, poison, 0, Manner::Text);
            }
        }
        for alien in aliens {
            let shortfall = self.stat(alien, Stat::Consumption) - self.resources(alien.spot);
            let is_exposed = match self.rules().starvation {
                Starvation::EveryTurn => true,
                Starvation::OwnTurn => alien.side() == self.active(),
                Starvation::AfterLoss => self.stack(alien.spot).has_lost,
            };
            if shortfall > 0 && is_exposed && !self.has(alien, Power::NoStarvation) {
                self.deal(Object::NONE, alien, shortfall, 0, Manner::Starvation);
                self.happen_so(Happening::Starves, alien, Object::NONE, shortfall, None);
            }
        }
        self.finish_step(0);
    }

    fn judge(&mut self) {
        let (material, rules) = ([0, 1].map(|side| self.players[side].material), self.rules());
        if self.is_counting_down
            && (rules.countdown == Countdown::Latched || material.iter().any(|&own| own >= rules.material_goal))
        {
            let roll = 1 + self.dice.below(Stream::DICE, rules.countdown_die);
            self.tell(Object::player(self.active()), What::CountdownRolled(roll as u16));
            if roll == 1 {
                return self.end(1, material);
            }
        }
        let is_out = |player: &Player| {
            if rules.deck_out_needs_failed_draws {
                player.failed_draws > 0
            } else {
                player.piles[Pile::Deck as usize].is_empty()
            }
        };
        if self.players.iter().all(is_out) {
            self.end(2, self.standings());
        } else if self.turn >= rules.max_turns {
            self.outcome = Some(Outcome::UNFINISHED);
        }
    }

    pub fn finish_step(&mut self, first_trigger: usize) {
        self.settle();
        self.check_goals();
        self.order_triggers(first_trigger);
    }

    pub fn check_goals(&mut self) {
        let (energy, material) =
            ([0, 1].map(|side| self.players[side].energy.clamp(0, 1)), [0, 1].map(|side| self.players[side].material));
        if energy != [1, 1] {
            self.end(0, energy);
        } else if !self.is_counting_down && material.iter().any(|&own| own >= self.rules().material_goal) {
            if self.rules().countdown == Countdown::Instant {
                return self.end(1, material);
            }
            self.is_counting_down = true;
            self.tell(Object::player(usize::from(material[1] > material[0])), What::CountdownStarted);
        }
    }

    /// In favour of the side with the higher figure, unless the game is over already.
    pub fn end(&mut self, ending: u8, [first, second]: [i32; 2]) {
        self.outcome.get_or_insert(match () {
            () if self.game.rules.cooperative => {
                Outcome::with_payoffs(ending, &[if first == second && ending != 0 { WIN as i16 } else { 0 }; 2])
            }
            () if first == second => Outcome::draw(ending, [0, 1].map(Seat::new)),
            () => Outcome::win(ending, Seat::new(usize::from(first < second))),
        });
    }
}
