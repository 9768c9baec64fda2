//! Sentences that only say what the rules already say of the ability before them.

use super::memory::Text;
use crate::games::skirmish::cards::{Ability, Effect, Grant, Script, Start, Terrain, Trait};

const NO_FIGHT: &str = "this|that|it move|push|swap|pull? does_not|doesn't|never|won't start~|cause~|trigger~|begin~ a|any? fight~|combat \
    / this|that|it starts|causes no fight~ / no fight|combat starts|happens|follows|results|is_started / they|it do_not|don't|does_not|doesn't fight";
const NO_TURN: &str = "this|that|it does_not|doesn't use|take|cost|count_as up? your|a turn|action|card|move \
    / this|that|it is free|a_free_action / you still take|get your turn / then take your turn as_normal|as_usual?";
const STOPS_SHORT: &str = "it|they|that_figure|the_figure stop~ early|short? at|if_it_meets|if_it_hits|if_it_would_hit|if_it_would_touch|if_it_would_overlap";
const OBSTACLE: &str =
    ",? or|and? a|any|another|other|the? figure~|wall~|table_'s_edge|table_edge|edge_of_the_table|edge";
const NOT_ON_A_WALL: &str = "it|they|this|this_figure|the_figure|the_figures_from_this_squad still? can't end_up|end|stop|stand|finish|be_placed|overlap \
    its_move|her_move|a_move|their_move? on|overlapping|inside|on_top_of? one|them|a_wall|walls|either|a_wall_or_figure|a_figure";

fn has_effect(script: &Script, is_it: fn(&Effect) -> bool) -> bool {
    script.sentences.iter().flat_map(|sentence| &sentence.effects).any(is_it)
}

fn of_a_script(p: &mut Text, script: &Script) -> bool {
    let only_displaces = has_effect(script, |it| {
        matches!(it, Effect::Push(..) | Effect::Pull(_) | Effect::Swap(_) | Effect::Redeploy(..))
    }) && !has_effect(script, |it| matches!(it, Effect::Attack(..) | Effect::Move(_)));
    if p.took(STOPS_SHORT) {
        return std::iter::from_fn(|| p.need(OBSTACLE)).count() > 0
            && has_effect(script, |it| matches!(it, Effect::Push(..)));
    }
    (only_displaces && p.took(NO_FIGHT))
        || (script.start != Start::Activated { uses_turn: true } && p.took(NO_TURN))
        || (script.start == Start::Activated { uses_turn: true } && p.took("this|that uses|takes|is up? your turn|action"))
        || (has_effect(script, |it| matches!(it, Effect::Redraw { .. }))
            && p.took("you|they? must? keep|use|take the new|second card|result|roll|draw|one / the new|second card|result|roll|draw stands|is_final"))
        || (has_effect(script, |it| matches!(it, Effect::Redeploy(..)))
            && p.took("it|they|it_still can't|must_not be_placed|be_redeployed|redeploy|end_up? touch|touching an|any enemy figure? / all|the? normal|usual|other? redeploy|redeployment rules|limits|restrictions still? apply"))
}

pub(super) fn restates_a_rule(p: &mut Text, earlier: &Ability) -> Option<()> {
    let is_true = match earlier {
        Ability::Script(script) => of_a_script(p, script),
        Ability::Lasting { grants, .. } => {
            grants.contains(&Grant::Trait(Trait::Ignores(Terrain::Wall))) && p.took(NOT_ON_A_WALL)
        }
        _ => false,
    };
    p.end().filter(|()| is_true)
}
