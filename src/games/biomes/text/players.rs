//! The words for a player, and for what is theirs.

use super::memory::{Text, anchor};
use super::references::{it, named};
use crate::games::biomes::cards::{Amount, Chooser, Group, Kind, Things, Who};

fn target_player(p: &mut Text) -> Option<Who> {
    p.need("target|a|any player")?;
    Some(Who::OwnerOf(anchor(&p.memory.choose(Group::all(Kind::Player), Amount::ONE, false, Chooser::Target)?)?))
}

/// Whose the last card is that was named, apart from this one.
fn owner_of_the_last(p: &Text) -> Option<Who> {
    let last = p.memory.mentions.iter().rfind(|mention| anchor(&mention.things) != Some(p.memory.this()))?;
    anchor(&last.things).filter(|_| !last.is_plural).map(Who::OwnerOf)
}

pub(super) fn player(p: &mut Text) -> Option<Who> {
    if let Some(owner) = p.attempt(|p| {
        let things = if p.took("its|their") { it(p, None)? } else { p.before(named, "'s")? };
        p.need("owner~|controller~")?;
        Some(Who::OwnerOf(anchor(&p.memory.each_of(&things))?))
    }) {
        return Some(owner);
    }
    if let Some(Things::The(one)) = p.attempt(|p| named(p).filter(|found| found.kind() == Kind::Player)) {
        return Some(Who::OwnerOf(one));
    }
    let found = p.one_of(&[
        ("you|yourself", Some(Who::You)),
        ("the|your|an|each|target? opponent / the enemy|other player|hero / the defending player", Some(Who::Opponent)),
        ("each|both|all|every player~ / everyone / either player", Some(Who::Both)),
        ("the active|current player", Some(Who::Active)),
        ("that player|opponent / they / them / he or she", None),
    ]);
    match found {
        Some(None) => p.memory.they.or_else(|| owner_of_the_last(p)),
        Some(who) => who,
        None => p.attempt(target_player),
    }
}

/// "Your", "the opponent's", "their".
pub(super) fn possessive(p: &mut Text) -> Option<Who> {
    if let Some(who) = p.before(player, "'s").or_else(|| p.after("the? enemy 's", |_| Some(Who::Opponent))) {
        Some(who)
    } else if p.took("your own?") {
        Some(Who::You)
    } else {
        p.after("their|his_or_her own?", |p| p.memory.they.or_else(|| owner_of_the_last(p)))
    }
}
