//! Why an event came about: the rule, or the text.

use crate::games::biomes::cards::{CardKind, EmptyDeck, PLACES, Piece, Power};
use crate::games::biomes::rules::{Biomes, Scene};
use crate::games::biomes::state::{Action, Object, Phase, Snapshot, Spot, Task, What};
use crate::games::lab_game::Moment;

/// The text that is at work.
pub(super) fn resolving<'a>(scene: &Scene<'a>) -> Option<&'a Task> {
    scene.state.flow.progress.first_op.and(scene.state.waiting.first())
}

/// An event with all that there is to explain it by.
pub(super) struct Occasion<'a> {
    pub scene: Scene<'a>,
    pub snapshot: &'a Snapshot,
    pub now: &'a Moment<Biomes>,
    pub past: &'a [Moment<Biomes>],
}

impl Occasion<'_> {
    pub fn reason(&self, players: &[String]) -> Option<String> {
        self.by_the_rules(players).or_else(|| self.by_text())
    }

    /// The earlier events that a reader is told of, the latest first.
    fn earlier(&self) -> impl Iterator<Item = &Moment<Biomes>> {
        let is_told = |what| !matches!(what, What::Applied { .. } | What::Granted | What::Vanished | What::Spent(_));
        self.past.iter().rev().filter(move |moment| is_told(moment.event.what))
    }

    /// The alien that last attacked or struck back, and whether its blow has landed.
    fn last_blow(&self) -> Option<(Object, bool)> {
        let is_a_hit = |moment: &Moment<Biomes>| {
            let is_by_text = moment.detail().is_some_and(|it: &Snapshot| it.state.flow.progress.first_op.is_some());
            matches!(moment.event.what, What::Damaged(_)) && !is_by_text
        };
        let mut has_landed = false;
        for moment in self.earlier() {
            if let What::Attacked { .. } | What::StruckBack = moment.event.what {
                let alien = moment.detail::<Snapshot>()?.about;
                // Text may have moved it since.
                let mut places =
                    (0..PLACES as u8).map(|place| self.scene.state.piece(Piece::Alien, Spot::new(alien.side(), place)));
                return Some((places.find(|other| other.is(alien))?, has_landed));
            }
            has_landed |= is_a_hit(moment);
        }
        None
    }

    /// Names the text that did it, and quotes it if that was in an earlier step.
    fn by_text(&self) -> Option<String> {
        let (game, task) = (self.scene.game, resolving(&self.scene).filter(|task| task.giver.is_card())?);
        if let What::Resolved { .. } = self.now.event.what {
            let cause = Some(task.context.cause).filter(|cause| cause.is_card() && !cause.is(task.context.this))?;
            return Some(format!("Set off by {}.", self.scene.name(cause)));
        }
        let name = self.scene.name(task.giver);
        let announced = self.earlier().find(|moment| matches!(moment.event.what, What::Resolved { .. }));
        let quoted = announced
            .filter(|moment| moment.step < self.now.step)
            .and_then(|moment| game.sentence_for(self.scene.state, moment.event, &[String::new(), String::new()]));
        let source = quoted.map_or_else(|| format!("By the text of {name}."), |sentence| format!("By {sentence}"));
        let What::Damaged(dealt) = self.now.event.what else { return Some(source) };
        Some(game.text_sum(self.snapshot, dealt, self.past).map_or(source.clone(), |sum| format!("{source} {sum}")))
    }

    fn by_the_rules(&self, players: &[String]) -> Option<String> {
        let (game, state, about) = (self.scene.game, self.scene.state, self.snapshot.about);
        let (side, place, is_by_text) =
            (&state.sides[about.side()], about.spot.place(), resolving(&self.scene).is_some());
        Some(match self.now.event.what {
            What::Attacked { target: None } if state.sides[1 - about.side()].aliens == 0 => {
                format!("{} has no alien to guard it.", players[1 - about.side()])
            }
            What::Played { .. } | What::Evolved { .. } | What::Migrated { .. } => self.fit()?,
            What::Damaged(_) if is_by_text => return None,
            What::Damaged(_) if state.flow.phase != Phase::Act => "1 for each poison counter, as its turn ends.".into(),
            What::Damaged(amount) => game.attack_sum(self.snapshot, self.last_blow()?.0, amount, self.past),
            What::Starved(amount) => game.starvation_sum(self.snapshot, amount, self.past),
            What::Died if side.stacks >> place & 1 == 0 => "The last biome under it is gone.".into(),
            What::Died if side.damage[place] == i16::MAX => "Any damage from a card with deathtouch kills.".into(),
            What::Died if side.damage[place] >= side.now.health[place] => {
                format!("It has {} damage in all, and {} health.", side.damage[place], side.now.health[place])
            }
            What::Destroyed if self.scene.active_piece(about).is_some() => {
                let (damage, toughness) = (side.stack_damage[place], side.toughness(&game.rules, place));
                (damage > 0 && damage >= toughness)
                    .then(|| format!("It has had {damage} damage this turn, and {toughness} destroys it."))?
            }
            What::Energy { change, .. } => self.energy(change, is_by_text)?,
            What::Moved(_) | What::Drawn if state.flow.turn == 0 => "By a mulligan.".into(),
            What::Discarded if !resolving(&self.scene)?.giver.is_card() => {
                format!("Down to the hand limit of {}.", game.rules.hand_limit?)
            }
            What::CountdownStarted => format!(
                "{} material, and the goal is {}. Turns now end with a d{}: on a 1 the game ends, and material decides it.",
                side.material, game.rules.material_goal, game.rules.countdown_die
            ),
            What::CountdownRolled(1) => "A 1 ends the game.".into(),
            What::CountdownRolled(_) => "Only a 1 ends the game.".into(),
            _ => return None,
        })
    }

    fn fit(&self) -> Option<String> {
        let (about, card) = (self.snapshot.about, self.scene.data(self.snapshot.about));
        let resources = self.scene.state.sides[about.side()].now.resources[about.spot.place()];
        (card.kind == CardKind::Alien).then(|| format!("It eats {}, and the stack has {resources}.", card.consumption))
    }

    fn energy(&self, change: i32, is_by_text: bool) -> Option<String> {
        let game = self.scene.game;
        let last = self.earlier().next().filter(|moment| moment.step == self.now.step);
        let is_a_play = matches!(
            self.now.action?,
            Action::PlayBiome { .. }
                | Action::PlayAlien { .. }
                | Action::Evolve { .. }
                | Action::PlayEvent { .. }
                | Action::AimEvent { .. }
        );
        let own_death = |moment: &Moment<Biomes>| {
            let Snapshot { state, about } = moment.detail()?;
            let is_paid =
                about.side == self.snapshot.about.side && !game.scene(state).has_power(*about, Power::NoEnergyLoss);
            is_paid.then(|| {
                format!("An alien that dies costs what it ate, and {} ate {}.", game.scene(state).name(*about), -change)
            })
        };
        Some(match last.map(|moment| (moment, moment.event.what)) {
            None if is_a_play => "The energy cost of the card.".into(),
            Some((moment, What::Died)) if let Some(why) = own_death(moment) => why,
            Some((_, What::FailedToDraw)) if game.rules.empty_deck == EmptyDeck::Fatigue => {
                "Each draw from an empty deck costs 1 more than the last.".into()
            }
            _ if is_by_text => return None,
            _ if change > 0 => "Lifelink: as much as the damage that was dealt.".into(),
            _ => match self.last_blow()? {
                (_, true) => "Trample: the damage beyond what destroys the target.".into(),
                (attacker, false) => game.attack_sum(self.snapshot, attacker, i16::try_from(-change).ok()?, self.past),
            },
        })
    }
}
