//! Sentences that start a script, and those that go on with one.

use super::conditions::{condition, holding};
use super::counts::ON_THEIR_TURN;
use super::effects::effects;
use super::idioms::{
    about_its_foes, back_next_turn, in_a_first_fight, needing_rest, plain, quick_to_return, with_counters_to_start,
};
use super::limits::{closing, later_limit, limit_said};
use super::memory::Text;
use super::nouns::narrow;
use super::triggers::{remember, trigger};
use crate::games::skirmish::cards::{
    Ability, Amount, Condition, Duration, Edge, Effect, Happening, Limit, Script, Sentence, Side, Start, Status, Test,
    Trigger, Who,
};

const AS_THE_TURN: &str = "instead of moving_normally|moving|playing_a_card|your_move|a_move|its_move|her_move|a_normal_move|its_normal_move|its_usual_move|her_usual_move|her_normal_move|a_usual_move|moving_or_redeploying|taking_your_turn these_figures|this_figure|this|it|her|a_figure|this_card? ,|: you_may_play_this_card_to|you_may_play_its_card_to|you_may_play_her_card_to|play_this_card_to|play_its_card_to|play_her_card_to? / as your|its turn|action|move ,|: / action : / you_may? play this|its|her card without_moving|instead_of_moving? to / you_may? spend|use|skip your turn|move to";

const RESETS: &str = "remove all|the|its|these counters|tokens from_it|from_this? when|if it|this is knocked out \
    / it|this|they figure? lose~ it_all|them_all|them|it|the_bonus|this_bonus|these_bonuses|all_of_it when|if it_is|they_are? knocked out \
    / this|it|the_bonus|this_bonus? reset~|is_lost when|if|on it_is|this_is? knocked|knock out";

/// One sentence of a script. A coin or a die may be followed by its result.
fn sentences(p: &mut Text, gate: Option<Condition>) -> Option<Vec<Sentence>> {
    let early = p.after("if", |p| p.before(condition, ",|then"));
    p.took("instead ,?");
    let before = (p.memory.it, p.memory.has_chosen);
    let (found, is_optional) = effects(p)?;
    // A condition is tested first wherever it stands, so it knows nothing of what its sentence chooses.
    let after = (std::mem::replace(&mut p.memory.it, before.0), std::mem::replace(&mut p.memory.has_chosen, before.1));
    let start = p.at;
    let late = p.after(",? if", condition).or_else(|| p.after(",? unless", condition).map(Condition::not));
    if after != before && p.has_said(start, "it|that") {
        return p.advise(
            start,
            "this could be about the chosen figure or another",
            "say which may be chosen, as in \"an enemy that is touching cover\"",
        );
    }
    (p.memory.it, p.memory.has_chosen) = after;
    let condition = [gate, early, late].into_iter().flatten().reduce(Condition::and);
    let mut all = vec![Sentence { condition, is_optional, effects: found }];
    all.extend(p.after(",|:|-|and", on_luck).unwrap_or_default());
    Some(all)
}

fn on_luck(p: &mut Text) -> Option<Vec<Sentence>> {
    p.memory.luck?;
    p.took("if|on");
    let gate = condition(p)?;
    p.took(",|:|-");
    sentences(p, Some(gate))
}

/// Moves a script that saves a figure to just before the knock-out.
fn retimed(p: &mut Text, mut script: Script) -> Option<Script> {
    let saves = |script: &Script| script.sentences.iter().any(|sentence| sentence.effects.contains(&Effect::Survive));
    let is_instead = (p.has_said(0, "instead") || p.word_at(p.at - 1) == "place" && p.word_at(p.at - 3) == "in")
        && p.memory.has_result
        && matches!(&script.start, Start::On(_));
    if is_instead && !saves(&script) {
        let effects = &mut script.sentences.last_mut()?.effects;
        effects.insert(usize::from(matches!(effects[0], Effect::Count(_, ..0))), Effect::Survive);
    }
    // The second card's return must not bring a third.
    let brings_another = |effect: &Effect| matches!(effect, Effect::Redeploy(group, _) if group.tests.contains(&Test::OfCard(Who::Chosen)));
    if p.memory.happening == Some(Happening::Redeploys)
        && script.limit == Limit::None
        && script.sentences[0].effects.iter().any(brings_another)
    {
        script.limit = Limit::OncePerTurn;
    }
    let is_saving = saves(&script);
    if let Start::On(Trigger { happening, subject, .. }) = &mut script.start {
        match *happening {
            Happening::Loses if is_saving => narrow(subject, Test::Status(Status::Beaten)),
            Happening::Ties if is_saving => narrow(subject, Test::Status(Status::Tied)),
            Happening::Falls | Happening::WouldFall if is_saving => {}
            _ if is_saving => return p.object(0, "only a knock-out can be survived or replaced"),
            Happening::Fights if script.sentences.iter().flat_map(|it| &it.effects).any(|it| it.changes_draws()) => {
                *happening = Happening::Draws;
            }
            _ => {}
        }
        *happening = if is_saving { Happening::WouldFall } else { *happening };
    } else if is_saving {
        return p.object(0, "only a knock-out can be survived or replaced");
    }
    // A further move can always be declined, and to be asked twice would only tire a player.
    for sentence in script.sentences.iter_mut().filter(|_| script.limit == Limit::None) {
        sentence.is_optional &= !matches!(sentence.effects[..], [Effect::Move(_) | Effect::Attack(..)]);
    }
    Some(script)
}

fn triggered(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    let found = if p.has_said(0, "time") {
        p.took("that");
        super::triggers::clause(p, false).inspect(|found| remember(p, found))
    } else {
        trigger(p)
    }?;
    let per = p.has_said(0, "time").then(|| {
        p.one_of(&[("each|in_a|per turn", Limit::OncePerTurn), ("each|in_a|in_the|per game", Limit::OncePerGame)])
    });
    let limit = per.flatten().or(limit);
    let gate = p.one_of(&[("on|during your turn", Condition::YourTurn), (ON_THEIR_TURN, Condition::YourTurn.not())]);
    p.took(",|:|-");
    let limit = limit.or_else(|| p.before(limit_said, ","));
    let sentences = sentences(p, gate)?;
    if p.took("at the start of your next turn") {
        return back_next_turn(&found, sentences)
            .zip(closing(p, limit))
            .map(|(script, limit)| Script { limit, ..script });
    }
    Some(Script { start: Start::On(found), limit: closing(p, limit)?, sentences })
}

/// "When you start your turn with a figure at the centre, gain 1 point."
fn on_starting_with(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    let edge = p.one_of(&[
        ("when|if you start your|a turn with", Edge::Start),
        ("when|if you end your|a turn with", Edge::End),
    ])?;
    let friends = Who::All(Side::Friendly);
    let found = Trigger { happening: Happening::Turn(edge), subject: friends.group(), foe: None };
    remember(p, &found);
    let gate = p.before(|p| holding(p, friends), ",")?;
    let sentences = sentences(p, Some(gate))?;
    Some(Script { start: Start::On(found), limit: closing(p, limit)?, sentences })
}

/// "May move again after winning a fight."
fn with_its_trigger_last(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    let start = p.at;
    (start + 1..p.tokens.len()).find_map(|split| {
        p.quietly(|p| {
            let found = trigger(p.back_to(split))?;
            let (limit, end) = (closing(p, limit)?, p.at);
            let (effects, is_optional) = effects(p.back_to(start))?;
            p.took(",");
            (std::mem::replace(&mut p.at, end) == split).then_some(())?;
            Some(Script {
                start: Start::On(found),
                limit,
                sentences: vec![Sentence { condition: None, is_optional, effects }],
            })
        })
    })
}

/// "Once per game, redraw."
fn on_a_draw(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    let is_any =
        p.rest().windows(2).any(|pair| pair[0].word == "any" && matches!(pair[1].word.as_str(), "fight" | "combat"));
    let subject = if is_any { Who::All(Side::Friendly) } else { p.memory.you() }.group();
    let found = Trigger { happening: Happening::Draws, subject, foe: None };
    remember(p, &found);
    p.took("in|during a|any fight|combat ,");
    let mut sentences = sentences(p, None)?;
    let is_about_the_fight = |effect: &Effect| {
        effect.changes_draws() || p.has_said(0, "fight|combat") && matches!(effect, Effect::Grant(.., Duration::Fight))
    };
    sentences[0].effects.iter().any(is_about_the_fight).then_some(())?;
    sentences[0].is_optional |= limit.is_some();
    let limit = closing(p, limit)?;
    sentences[0].is_optional.then_some(Script { start: Start::On(found), limit, sentences })
}

fn activated(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    let start = p.at;
    p.took("on|during your turn ,");
    let is_free = p.took("before moving|you_move|playing_a_card|you_play_a_card ,");
    let limit = limit.or(is_free.then_some(Limit::OncePerTurn));
    let mut uses_turn = p.took(AS_THE_TURN);
    let mut sentences = sentences(p, None)?;
    uses_turn |= p.took(",? instead of moving|playing_a_card");
    sentences[0].is_optional = false;
    let is_a_free_return =
        matches!(sentences[0].effects.last(), Some(Effect::Redeploy(..))) && p.has_said(start, "free|without");
    match closing(p, limit)? {
        Limit::None if !uses_turn && is_a_free_return => {
            Some(Script { start: Start::Activated { uses_turn }, limit: Limit::OncePerTurn, sentences })
        }
        Limit::None if !uses_turn => p.advise(
            start,
            "this does not say when, or how often",
            "begin it with \"Once per turn,\", \"Instead of moving,\" or a trigger",
        ),
        _ if p.has_said(0, "per") && p.has_said(0, "fight|combat") && limit == Some(Limit::None) => None,
        limit => Some(Script { start: Start::Activated { uses_turn }, limit, sentences }),
    }
}

pub(super) fn script(p: &mut Text) -> Option<Script> {
    let limit = p.attempt(limit_said).inspect(|_| _ = p.took(",|:"));
    let rules = [
        triggered,
        about_its_foes,
        needing_rest,
        in_a_first_fight,
        quick_to_return,
        with_counters_to_start,
        on_starting_with,
        with_its_trigger_last,
        on_a_draw,
        activated,
    ];
    let found = rules.into_iter().find_map(|rule| p.attempt(|p| rule(p, limit)))?;
    let is_for_each = p
        .tokens
        .windows(2)
        .take(5)
        .any(|pair| pair[0].word == "each" && matches!(pair[1].word.as_str(), "figure" | "of"));
    if is_for_each && matches!(found.limit, Limit::OncePerGame | Limit::PerGame(_)) {
        return p.advise(0, "a limit belongs to the whole card, and not to each figure", "write \"Twice per game, …\"");
    }
    retimed(p, found)
}

/// Whether it is plain what an "otherwise" after these sentences stands against.
fn has_one_alternative(sentences: &[Sentence]) -> bool {
    let is_on_luck = |sentence: &&Sentence| matches!(&sentence.condition, Some(Condition::Compare(Amount::Luck, ..)));
    let may_fail = |last: &Sentence| {
        last.condition.is_some()
            || last.is_optional
            || matches!(last.effects[0], Effect::Choose(_) | Effect::Count(_, ..0))
    };
    sentences.last().is_some_and(may_fail) && sentences.iter().rev().take_while(is_on_luck).count() < 2
}

/// Makes a permanent grant end with a knock-out.
fn until_out(p: &mut Text, mut script: Script) -> Option<Script> {
    let mut effects = script.sentences.iter_mut().flat_map(|sentence| &mut sentence.effects);
    let lasts = effects
        .find_map(|effect| if let Effect::Grant(.., lasts @ Duration::Game) = effect { Some(lasts) } else { None });
    *lasts? = Duration::UntilOut;
    p.end().map(|()| script)
}

/// The script with a later sentence in it.
pub(super) fn continued(p: &mut Text, mut script: Script) -> Option<Script> {
    if let Some(limit) = p.attempt(later_limit) {
        return (script.limit == Limit::None).then_some(Script { limit, ..script });
    }
    let mut earlier = script.sentences.iter_mut().flat_map(|sentence| &mut sentence.effects);
    if p.took("its figures are / it is|becomes the|your?") && p.rest().len() == 1 {
        (p.memory.mark, p.at) = (Some(p.word().into()), p.at + 1);
        return earlier.any(|effect| matches!(effect, Effect::Mark(_))).then_some(script);
    } else if p.back_to(0).took(RESETS) {
        let counts =
            earlier.find_map(|effect| if let Effect::Count(index, 1..) = effect { Some(*index) } else { None });
        let Some(index) = counts.filter(|_| !p.memory.is_base) else { return until_out(p, script) };
        p.memory.implied.push(Ability::Script(plain(Happening::Falls, Who::This, None, Effect::RemoveAll(index))));
        return p.end().map(|()| script);
    }
    let gate = p.one_of(&[
        ("if you|it do|does ,? / if so ,", Condition::Did),
        ("otherwise ,|:? / if you do_not|don't|can't , / if not ,", Condition::Did.not()),
    ]);
    let is_then = p.took("then ,?");
    let more = p.attempt(|p| on_luck(p).filter(|_| gate.is_none())).or_else(|| sentences(p, gate))?;
    closing(p, Some(Limit::None))?;
    let is_a_purchase = matches!(more[0].effects[..], [Effect::Count(_, ..0), _, ..]) && more[0].condition.is_none();
    if is_a_purchase && !is_then {
        let help = "begin it with \"Once per turn,\" or \"Instead of moving,\"; or with \"Then\" if it follows at once";
        return p.advise(0, "this does not say when", help);
    } else if p.word_at(0) == "otherwise" && !has_one_alternative(&script.sentences) {
        return p.advise(0, "this needs just one \"if\" or \"may\" before it", "write its condition out");
    }
    script.sentences.extend(more);
    retimed(p, script)
}
