//! Which pieces an event concerns, and what becomes of them.

use super::reasons::{Occasion, resolving};
use crate::games::biomes::cards::{CardKind, Piece, Power};
use crate::games::biomes::rules::{Biomes, Scene};
use crate::games::biomes::state::{Action, Location, Object, Snapshot, Spot, What};
use crate::games::biomes::text::stat_name;
use crate::games::lab_game::{Moment, Remark, signed};

/// As `paint.js` knows it.
pub(crate) fn piece_name(scene: &Scene, object: Object) -> String {
    match object.at {
        Location::Player => format!("player {}", object.side),
        Location::Table if scene.data(object).kind == CardKind::Alien => format!("alien {}", object.spot.0),
        Location::Table => format!("stack {}", object.spot.0),
        _ => format!("card {}", scene.name(object)),
    }
}

/// What an attack is aimed at.
fn defender(scene: &Scene, action: Action) -> Object {
    let enemy = 1 - scene.state.active();
    match action {
        Action::AttackAlien { place, .. } => scene.state.piece(Piece::Alien, Spot::new(enemy, place)),
        Action::AttackStack { place, .. } => scene.state.piece(Piece::Biome, Spot::new(enemy, place)),
        _ => Object::player(enemy),
    }
}

/// What becomes of the piece that an event is about, in a word or two.
fn change(what: What, name: &str) -> Option<String> {
    Some(match what {
        What::Damaged(amount) => format!("{amount} damage"),
        What::Starved(amount) => format!("starves for {amount}"),
        What::Healed(amount) => format!("heals {amount}"),
        What::Boosted(stat, amount) | What::Changed(stat, amount) => format!("{} {}", signed(amount), stat_name(stat)),
        What::Set(stat, value) => format!("{} {value}", stat_name(stat)),
        What::Counters(_, change) => format!("{} counter", signed(change)),
        What::Energy { change, .. } => format!("{} energy", signed(change)),
        What::Destroyed => format!("{name} destroyed"),
        What::Died => "dies".into(),
        What::Saved => "saved".into(),
        What::Stunned => "can't attack".into(),
        What::Spent(Power::Shield) => "loses its shield".into(),
        What::Reset => "loses its bonuses".into(),
        What::Placed { .. } => "put here".into(),
        What::Returned => "back to hand".into(),
        What::Moved(_) => "leaves".into(),
        _ => return None,
    })
}

impl Biomes {
    pub(crate) fn remark_on(&self, now: &Moment<Self>, past: &[Moment<Self>], players: &[String]) -> Option<Remark> {
        let snapshot: &Snapshot = now.detail()?;
        let (scene, about, what) = (self.scene(&snapshot.state), snapshot.about, now.event.what);
        let occasion = Occasion { scene: self.scene(&snapshot.state), snapshot, now, past };
        let (it, remark) = (piece_name(&scene, about), Remark::default());
        let remark = match what {
            What::Attacked { .. } => remark.by(it).on(piece_name(&scene, defender(&scene, now.action?)), ""),
            What::Played { .. } | What::Cast => remark.by(it.clone()).on(it, "played"),
            What::Evolved { .. } => remark.by(it.clone()).on(it, "evolved"),
            What::Migrated { .. } => remark.by(it.clone()).on(it, "migrated"),
            What::Resolved { .. } | What::Activated | What::StruckBack => remark.by(it),
            _ => {
                let giver = resolving(&scene).filter(|task| task.giver.is_card());
                let remark = remark.by(giver.map_or(String::new(), |task| piece_name(&scene, task.giver)));
                match change(what, scene.name(about)) {
                    Some(change) if matches!(about.at, Location::Table | Location::Player) => remark.on(it, change),
                    _ => remark,
                }
            }
        };
        Some(remark.because(occasion.reason(players).unwrap_or_default()))
    }
}
