//! Abilities that a script leaves standing: "At the end of the turn, destroy it", "This turn, whenever …".

use super::grants::duration;
use super::lasting::lasting;
use super::memory::{Memory, Slot, Text};
use super::piece_verbs::Effects;
use super::selectors::things;
use super::triggers::{occasion, retimed};
use crate::games::biomes::cards::{Ability, Duration, Effect, Kind, Limit, Node, Role, Script, Start, Things, Who};

/// "Mark X" says what "the marked alien" will be.
pub(super) fn marking(p: &mut Text) -> Option<()> {
    p.memory.kept = Some(p.after("mark", things).filter(|_| p.memory.choices.is_empty())?);
    Some(())
}

fn script(p: &mut Text, early: Option<Duration>, is_attached: bool) -> Option<(Ability, Duration, bool)> {
    let stated = p.one_of(&[("only once ,", Limit::Once), ("once per turn ,", Limit::OncePerTurn)]);
    let (start, mut found) = (p.at, occasion(p)?);
    found.limit = stated.unwrap_or(found.limit);
    found.is_next &= early.is_none() || p.has_said(start, "next");
    let lasts = early.or_else(|| p.attempt(duration)).or((found.is_next || is_attached).then_some(Duration::Always));
    let Some(lasts) = lasts else {
        return p.advise(
            start,
            "only a wing or a biome can wait for a trigger for ever",
            "say for how long, as in \"This turn, whenever …\"",
        );
    };
    p.need(",|:")?;
    let is_once = (found.is_next && (!is_attached || p.has_said(start, "next"))) || found.limit == Limit::Once;
    let limit = if is_once { Limit::None } else { found.limit };
    let script = Script {
        limit,
        condition: found.condition,
        sentences: vec![(p.memory.lexicon.wholes.sequence)(p)?],
        ..Script::new(Start::On(found.triggers))
    };
    Some((Ability::Script(retimed(script, true)), lasts, is_once))
}

pub(super) fn delayed(p: &mut Text) -> Effects {
    let (outer, this) = (p.memory.clone(), Things::The(p.memory.this()));
    (!outer.is_delayed && outer.choices.is_empty()).then_some(())?;
    let latest = outer.mentions.last().filter(|mention| mention.things != this).cloned();
    let about = outer.kept.clone().or(latest.as_ref().map(|mention| mention.things.clone()));
    let has_died = matches!(outer.occasion, Some((_, subject, _)) if subject.role == Role::This);
    let early = p.before(duration, ",").or_else(|| p.took("from now on ,").then_some(Duration::Always));
    p.memory =
        Memory { is_delayed: true, they: outer.they.filter(|who| !matches!(who, Who::OwnerOf(_))), ..outer.fresh() };
    if let Some(about) = &about {
        let kept = Things::The(Role::Kept.of(about.kind()));
        p.memory.kept = Some(kept.clone());
        p.memory.mention(kept, latest.is_some_and(|mention| mention.is_plural));
    } else if has_died || outer.slot != Slot::Event {
        p.memory.mention(this, false);
    }
    let is_attached = outer.kept.is_some();
    let standing = |p: &mut Text| {
        let lasts =
            early.filter(|_| is_attached || p.word_at(0) == "from").or(is_attached.then_some(Duration::Always))?;
        Some((lasting(p).filter(|found| matches!(found, Ability::Lasting { .. }))?, lasts, false))
    };
    let (ability, duration, is_once) = p.attempt(|p| script(p, early, is_attached)).or_else(|| p.attempt(standing))?;
    let is_about_it =
        Node::Ability(&ability).walk().any(|node| matches!(node, Node::Ref(one) if one.role == Role::Kept));
    let about = about.filter(|about| (is_about_it || is_attached) && about.kind() != Kind::Player);
    p.memory = outer;
    Some(vec![Effect::Leave { ability: Box::new(ability), about, duration, is_once }])
}
