//! What a script does to the cards that are drawn in a fight.

use super::memory::Text;
use crate::games::skirmish::cards::{Effect, Happening};

const THEIRS: &str = "the|your|its|her|an enemy|opponent|foe figure? 's drawn? card|roll|draw";
const OURS: &str = "the|your|its|their|her|a|that|this_figure_'s|this_'s drawn|combat|roll? card|roll|draw";

fn redrawing(p: &mut Text) -> Option<Vec<Effect>> {
    if p.took("have|make|force? both sides|players|figures|fighters to|must? redraw|draw_again / redraw both cards|rolls / redo|replay|refight|restart the|that|a fight") {
        return Some([false, true].map(|is_foes| Effect::Redraw { is_foes }).into());
    }
    let is_foes = p.took("make|force|have the|your|its|her enemy|opponent|foe figure? to? / the|your opponent must?");
    p.need(
        "redraw~|reroll~|re-roll~|re-draw~ / have your|its card drawn again / draw~ again|a_new_card|another|a_new_one \
        / return|put_back|shuffle_back|discard your|their|the drawn? card you_drew|drawn_for_it|drawn_for_her? in_a_fight? and draw again|another \
        / put|shuffle your|their|the|that|it|yours drawn? card? back and draw again|another",
    )?;
    let is_foes = is_foes | p.took(THEIRS);
    p.took(OURS);
    p.took("picked|drawn? for this|it|you figure?");
    p.took("once");
    p.took("in|during a|the|any? fight|combat of_yours?");
    p.took(",? and|but keep|use|must_keep|must_use the new|second card|result|one|roll|draw");
    Some(vec![Effect::Redraw { is_foes }])
}

/// Whether the card that is named is the foe's.
fn drawn_card(p: &mut Text) -> Option<bool> {
    let is_after_a_draw = p.memory.happening == Some(Happening::Draws) && p.has_said(0, "draw~|drew");
    p.one_of(&[(THEIRS, true), (OURS, false)]).or_else(|| (is_after_a_draw && p.took("it")).then_some(false))
}

fn changing(p: &mut Text) -> Option<Effect> {
    let set = |(is_foes, number)| Effect::ChangeDraw { is_foes, number, adds: false };
    p.first(&[
        &|p| p.after("treat|count|change|set", |p| Some((drawn_card(p)?, p.after("as|to a? roll_of?", Text::figure)?))).map(set),
        &|p| Some(set((drawn_card(p)?, p.after("counts_as|becomes|is_treated_as a? roll_of?", Text::figure)?))),
        &|p| {
            let sign = p.one_of(&[("add", 1), ("subtract|take", -1)])?;
            let number = p.attempt(Text::signed_number).filter(|_| sign > 0).or_else(|| Some(sign * p.figure()?))?;
            // Before the draw, this is a bonus like any other.
            (p.memory.happening == Some(Happening::Draws)).then_some(())?;
            Some(Effect::ChangeDraw { is_foes: p.after("to|from", drawn_card)?, number, adds: true })
        },
        &|p| {
            p.need("swap|exchange|switch|trade the? two? drawn? cards|rolls|draws / swap|exchange|switch|trade your|its drawn? card|roll with|for the|your|its enemy|opponent|foe 's")?;
            p.took("with the|your|its enemy|opponent|foe");
            p.took("for|in that|this|the fight");
            Some(Effect::SwapDraws)
        },
    ])
}

pub(super) fn with_the_draws(p: &mut Text) -> Option<Vec<Effect>> {
    p.attempt(redrawing).or_else(|| changing(p).map(|effect| vec![effect])).filter(|_| is_in_a_fight(p))
}

pub(super) fn is_in_a_fight(p: &Text) -> bool {
    matches!(p.memory.happening, Some(Happening::Fights | Happening::Draws))
}
