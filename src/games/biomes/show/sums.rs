//! The sums behind damage. Each ends in what the rules dealt, so whatever it cannot name is put down to card text.

use crate::games::biomes::cards::{CounterId, Piece, Power};
use crate::games::biomes::rules::{Biomes, Scene};
use crate::games::biomes::state::{DamageChange, Object, Snapshot, What};
use crate::games::lab_game::{Moment, term};

struct Sum {
    words: String,
    total: i32,
}

impl Sum {
    fn of(amount: i16, what: &str) -> Self {
        Self { words: format!("{amount} {what}"), total: amount.into() }
    }

    fn add(&mut self, amount: impl Into<i32> + Copy, what: &str) {
        self.words += &term(amount, what);
        self.total += amount.into();
    }

    /// Adds what is missing from `total`.
    fn make_up(&mut self, total: i16, what: &str) {
        self.add(i32::from(total) - self.total, what);
    }
}

/// An alien's attack, from what is printed to what it is now.
fn attack_of(scene: &Scene, alien: Object) -> Sum {
    let (side, place) = (&scene.state.sides[alien.side()], alien.spot.place());
    let mut sum = Sum::of(scene.data(alien).attack, "attack");
    let biome = scene.state.piece(Piece::Biome, alien.spot);
    if !scene.has_power(biome, Power::Silenced) {
        sum.add(side.host_bonus.attack[place], &format!("from {}", scene.name(biome)));
    }
    for (giver, amount) in scene.attack_bonuses(alien) {
        sum.add(
            amount,
            &if giver == alien { "from its own text".into() } else { format!("from {}", scene.name(giver)) },
        );
    }
    sum.add(side.boost.attack[place], "this turn");
    for kind in &scene.program().counters {
        if let CounterId::Stats(attack, _) = kind.id() {
            sum.add(i32::from(attack) * scene.counters(alien, Some(kind.id())), &format!("from {kind} counters"));
        }
    }
    sum.make_up(side.now.attack[place], "from earlier text");
    sum
}

impl Biomes {
    /// The text that changed the damage that comes next after `past`, each with how much, and whether a shield took it.
    fn on_the_way(&self, now: &Snapshot, past: &[Moment<Self>]) -> (Vec<(String, i32)>, bool) {
        let is_silent = |moment: &&Moment<Self>| matches!(moment.event.what, What::Applied { .. } | What::Spent(_));
        let way = &past[past.len() - past.iter().rev().take_while(is_silent).count()..];
        let change = |moment: &Moment<Self>| {
            let name = self.scene(&now.state).spell(moment.event.seat.index(), moment.event.card);
            Some((format!("by {name}"), moment.detail::<DamageChange>()?.0))
        };
        let is_shielded = way.iter().any(|moment| moment.event.what == What::Spent(Power::Shield));
        (way.iter().filter_map(change).collect(), is_shielded)
    }

    /// The sum of damage that text deals, if other text has changed it.
    pub(super) fn text_sum(&self, now: &Snapshot, dealt: i16, past: &[Moment<Self>]) -> Option<String> {
        let (changes, is_shielded) = self.on_the_way(now, past);
        let stated = i32::from(dealt) - changes.iter().map(|(_, change)| change).sum::<i32>();
        let sum = Sum { words: format!("{stated} damage"), total: stated };
        if is_shielded {
            return Some("Its shield takes it all.".into());
        }
        (!changes.is_empty()).then(|| self.finish(sum, now, dealt, past))
    }

    fn finish(&self, mut sum: Sum, now: &Snapshot, dealt: i16, past: &[Moment<Self>]) -> String {
        let (changes, is_shielded) = self.on_the_way(now, past);
        changes.iter().for_each(|(words, change)| sum.add(*change, words));
        if dealt == 0 && sum.total < 0 {
            return format!("{} = 0, as damage is never less.", sum.words);
        }
        sum.make_up(dealt, if is_shielded { "by its shield" } else { "by card text" });
        if sum.words.contains(['+', '−']) {
            format!("{} = {dealt}.", sum.words)
        } else {
            format!("{}, with nothing to change it.", sum.words)
        }
    }

    /// A blow that is struck back has no part in what text did to the attack.
    pub(super) fn attack_sum(&self, now: &Snapshot, attacker: Object, dealt: i16, past: &[Moment<Self>]) -> String {
        let (scene, target) = (self.scene(&now.state), now.about);
        let flow = Some(&now.state.flow).filter(|_| attacker.side() == now.state.active());
        let mut sum = attack_of(&scene, attacker);
        sum.add(flow.map_or(0, |flow| flow.added), "added by text");
        if scene.active_piece(target) == Some(Piece::Alien) {
            let [weakness, resistance] = scene.data(target).affinities(scene.data(attacker));
            let kind = self.type_name(scene.data(attacker).type_id);
            if !scene.has_power(target, Power::NoWeakness) {
                sum.add(weakness, &format!("weakness to {kind}"));
            }
            if !scene.has_power(attacker, Power::IgnoresResistance) {
                sum.add(-resistance, &format!("resistance to {kind}"));
            }
        }
        sum.add(flow.map_or(0, |flow| -flow.prevented), "prevented");
        self.finish(sum, now, dealt, past)
    }

    pub(super) fn starvation_sum(&self, now: &Snapshot, dealt: i16, past: &[Moment<Self>]) -> String {
        let (side, place) = (&now.state.sides[now.about.side()], now.about.spot.place());
        let mut sum = Sum::of(side.consumption[place], "that it eats");
        let resources = side.now.resources[place];
        sum.words += &format!(" − {resources} that its stack has");
        sum.total -= i32::from(resources);
        format!("At the end of the turn: {}", self.finish(sum, now, dealt, past))
    }
}
