//! Sentences that go on from the one before: "Otherwise …", "If you do, …", "… instead", another mode, a limit.

use std::mem::discriminant;

use super::amounts::lead;
use super::clauses::{MAX_MODES, branch, holds_for, mentions_a_pick, mode, overlaps, sequence};
use super::conditions::condition;
use super::memory::{Memory, Text};
use crate::games::biomes::cards::{
    Amount, Change, Choice, Condition, Duration, Effect, Grant, Limit, Node, Role, Script,
};

/// Whether a list of effects ends in a certain way.
type Ending<'r> = &'r dyn Fn(&[Effect]) -> bool;
type Amendment<'r> = &'r dyn Fn(&mut Text, &mut Script) -> Option<()>;

/// The list that the last of these effects ends in, if it holds one.
fn inner(effects: &mut [Effect]) -> Option<&mut Vec<Effect>> {
    match effects.last_mut()? {
        Effect::If(_, first, second) | Effect::May(_, first, second) => {
            Some(if second.is_empty() { first } else { second })
        }
        Effect::Modes { modes, .. } => modes.last_mut(),
        Effect::Repeat(_, body) | Effect::ForEach(_, _, body) => Some(body),
        _ => None,
    }
}

/// The lists that a sentence ends in, from the outermost, for as long as there is a wanted one further in.
fn innermost<'a>(effects: &'a mut Vec<Effect>, is_wanted: &dyn Fn(&[Effect]) -> bool) -> Option<&'a mut Vec<Effect>> {
    if inner(effects).is_some_and(|within| innermost(within, is_wanted).is_some()) {
        return innermost(inner(effects)?, is_wanted);
    }
    is_wanted(effects).then_some(effects)
}

fn is_on_luck(condition: &Condition) -> bool {
    holds_for(condition, 0).is_some()
}

fn otherwise(p: &mut Text, script: &mut Script) -> Option<()> {
    let start = p.at;
    let is_refusal =
        p.one_of(&[("otherwise|else|if_not ,|:?", false), ("if you|they do not ,? / if you|they can't ,?", true)])?;
    p.memory.subject = None;
    let effects = if p.took("nothing happens") { Vec::new() } else { sequence(p)? };
    let sentence = script.sentences.last_mut()?;
    let ends_in = |is_it: fn(&Effect) -> bool| move |effects: &[Effect]| effects.last().is_some_and(is_it);
    let open_luck = ends_in(
        |last| matches!(last, Effect::If(condition, _, otherwise) if otherwise.is_empty() && is_on_luck(condition)),
    );
    let open_if = ends_in(|last| matches!(last, Effect::If(_, _, otherwise) if otherwise.is_empty()));
    let open_offer = ends_in(|last| matches!(last, Effect::May(_, _, otherwise) if otherwise.is_empty()));
    let order: [Ending; 3] = if is_refusal { [&open_offer; 3] } else { [&open_luck, &open_if, &open_offer] };
    let Some(is_wanted) = order.into_iter().find(|is_wanted| innermost(sentence, *is_wanted).is_some()) else {
        if is_refusal && inner(sentence).is_none() {
            script.sentences.push(vec![Effect::If(Condition::Did.not(), effects, Vec::new())]);
            return Some(());
        }
        let last = innermost(
            sentence,
            &ends_in(|last| matches!(last, Effect::If(Condition::Did, _, otherwise) if otherwise.is_empty())),
        );
        let Some(Effect::If(_, _, otherwise)) = last.and_then(|list| list.last_mut()) else {
            return p.object(start, "no \"if\" or \"may\" comes just before this");
        };
        *otherwise = effects;
        return Some(());
    };
    if let Effect::If(_, _, otherwise) | Effect::May(_, _, otherwise) = innermost(sentence, is_wanted)?.last_mut()? {
        *otherwise = effects;
    }
    Some(())
}

fn if_you_do(p: &mut Text, script: &mut Script) -> Option<()> {
    p.need("if|when you|they|it do|does|did so? ,")?;
    p.memory.subject = None;
    let effects = sequence(p)?;
    let sentence = script.sentences.last_mut()?;
    let is_an_offer = |effects: &[Effect]| matches!(effects.last(), Some(Effect::May(..)));
    if let Some(Effect::May(_, offer, _)) = innermost(sentence, &is_an_offer).and_then(|list| list.last_mut()) {
        return inner(offer).is_none().then(|| offer.extend(effects));
    }
    let follows = Effect::If(Condition::Did, effects, Vec::new());
    match inner(sentence) {
        None => script.sentences.push(vec![follows]),
        Some(within) => innermost(within, &|_| true)?.push(follows),
    }
    Some(())
}

/// A result of a coin or a die belongs where that was thrown, which may be within a condition or a loop.
fn result_of_luck(p: &mut Text, script: &mut Script) -> Option<()> {
    let (start, memory) = (p.at, p.memory.clone());
    let is_a_branch = branch(p).is_some();
    (p.at, p.memory) = (start, memory);
    let effects = sequence(p).filter(|_| !p.sees("instead"))?;
    let uses_it = Node::all_in(&effects).any(|node| matches!(node, Node::Amount(Amount::Rolled | Amount::Heads)));
    let is_a_throw = |effect: &Effect| matches!(effect, Effect::Roll { .. } | Effect::Flip(_));
    (uses_it && !Node::all_in(&effects).any(|node| matches!(node, Node::Effect(effect) if is_a_throw(effect))))
        .then_some(())?;
    let sentence = script.sentences.last_mut()?;
    let throws = |effects: &[Effect]| effects.iter().any(is_a_throw);
    let Some(list) = inner(sentence).and_then(|within| innermost(within, &throws)) else {
        let is_buried = |sentence: &Vec<Effect>| {
            !throws(sentence)
                && Node::all_in(sentence).any(|node| matches!(node, Node::Effect(effect) if is_a_throw(effect)))
        };
        if script.sentences.iter().rfind(|sentence| throws(sentence) || is_buried(sentence)).is_some_and(is_buried) {
            return p.object(start, "the coin or die may not have been thrown; put its results right after it");
        }
        script.sentences.push(effects);
        return Some(());
    };
    let mut list = list;
    while let Some(Effect::If(earlier, ..)) = list.last() {
        if !is_a_branch || overlaps(earlier, &effects) {
            return p.object(start, "within a condition or a loop, the results of a coin or a die must not overlap");
        }
        let Some(Effect::If(_, _, otherwise)) = list.last_mut() else { return None };
        list = otherwise;
    }
    inner(list).is_none().then(|| list.extend(effects))
}

/// The same effect with another number, for "deal 4 instead".
fn with_amount(effect: &Effect, amount: Amount) -> Option<Effect> {
    let mut effect = effect.clone();
    *match &mut effect {
        Effect::Affect(
            _,
            Change::Damage(old, _)
            | Change::Heal(old)
            | Change::Gain(old)
            | Change::Lose(old)
            | Change::AddCounters(_, old)
            | Change::Grant(Grant::Bonus(_, old), _),
        )
        | Effect::FromDeck { count: old, .. }
        | Effect::Make { count: old, .. }
        | Effect::Prevent(old)
        | Effect::Strengthen(old) => old,
        _ => return None,
    } = amount;
    Some(effect)
}

/// "Deal 4 damage", "draw 2", "+3": the verb and the noun must be those of the effect that is replaced.
fn other_amount(p: &mut Text, old: &Effect) -> Option<Effect> {
    let (verb, noun) = match old {
        Effect::Affect(_, Change::Damage(..)) => {
            ("it|this? deal~|do~|take~", "damage? to_it|to_that_alien|to_them|to_each?")
        }
        Effect::Affect(_, Change::Heal(_)) => ("it? heal~|restore~", "damage|health?"),
        Effect::Affect(_, Change::Gain(_)) => ("you? gain~", "energy?"),
        Effect::Affect(_, Change::Lose(_)) => ("you|they? lose~", "energy?"),
        Effect::FromDeck { .. } => ("you|they? draw~|mill~", "card~?"),
        Effect::Make { .. } => ("create~|summon~", "of_them?"),
        Effect::Prevent(_) => ("prevent", "damage?"),
        _ => return None,
    };
    p.need(verb)?;
    let amount = lead(p)?.unscaled()?;
    p.took(noun);
    (p.rest().is_empty() || p.sees("instead")).then(|| with_amount(old, amount))?
}

/// "It gets +4/+4 instead" changes only the amount.
fn inherit_duration(new: &mut [Effect], replaced: &[Effect]) {
    let duration =
        |effect: &Effect| if let Effect::Affect(_, Change::Grant(_, lasts)) = effect { Some(*lasts) } else { None };
    let Some(earlier) = replaced.iter().find_map(duration) else { return };
    for effect in new {
        if let Effect::Affect(_, Change::Grant(_, lasts @ Duration::Always)) = effect {
            *lasts = earlier;
        }
    }
}

/// Whether the new effects are like only a part of the last sentence, or like an earlier one and not the last, or
/// speak of a card that the last would have found.
fn is_for_another_effect(new: &[Effect], replaced: &[Effect], earlier: &[Vec<Effect>]) -> bool {
    let sort = |effect: &Effect| {
        (discriminant(effect), if let Effect::Affect(_, change) = effect { Some(discriminant(change)) } else { None })
    };
    let is_like_new =
        |old: &Effect| !matches!(old, Effect::Choose(_)) && new.iter().any(|effect| sort(effect) == sort(old));
    let is_spoken_of = |old: &Effect| match old {
        Effect::Take(Choice { id, .. }, _) | Effect::FromDeck { id, .. } | Effect::Make { id, .. } => {
            Node::all_in(new).any(|node| matches!(node, Node::Ref(one) if one.role == Role::Picked(*id)))
        }
        _ => false,
    };
    let alike = replaced.iter().filter(|old| is_like_new(old)).count();
    replaced.iter().any(is_spoken_of)
        || if alike == 0 { earlier.iter().flatten().any(is_like_new) } else { alike < replaced.len() }
}

fn instead(p: &mut Text, script: &mut Script) -> Option<()> {
    let start = p.at;
    p.rest().iter().any(|token| token.word == "instead").then_some(())?;
    let earlier = script.sentences.last()?.clone();
    let chosen = earlier
        .iter()
        .take_while(|effect| matches!(effect, Effect::Choose(_) | Effect::Flip(_) | Effect::Roll { .. }))
        .count();
    let (choices, replaced) = earlier.split_at(chosen);
    let condition_first = p.attempt(branch).or_else(|| p.after("if", |p| p.before(condition, ",?")));
    p.took("instead ,?");
    p.memory.subject = None;
    let one = if let [only] = replaced { p.attempt(|p| other_amount(p, only)) } else { None };
    let mut new = match one {
        Some(effect) => vec![effect],
        None => sequence(p)?,
    };
    p.took("instead");
    let found = condition_first.or_else(|| p.after("if", condition))?;
    let made_since = choices
        .iter()
        .filter_map(|effect| if let Effect::Choose(choice) = effect { Some(usize::from(choice.id) + 1) } else { None })
        .max();
    let is_too_early = replaced.iter().any(|effect| matches!(effect, Effect::FromDeck { id, .. } | Effect::Make { id, .. } if mentions_a_pick(Node::Condition(&found), made_since.unwrap_or(0).max((*id).into()))));
    if !p.has_said(start, "permanently") {
        inherit_duration(&mut new, replaced);
    }
    let fits_elsewhere = is_for_another_effect(&new, replaced, &script.sentences[..script.sentences.len() - 1]);
    if replaced.is_empty()
        || is_too_early
        || fits_elsewhere
        || replaced.len() > new.len().max(2)
        || !p.memory.choices.is_empty()
    {
        return p.advise(start, "it is not clear what this takes the place of", "write \"If …, A. Otherwise, B.\"");
    }
    // A new target makes the old one needless.
    let keeps_choices = !new.iter().any(|effect| matches!(effect, Effect::Choose(_))) && choices.iter().any(|choice| !matches!(choice, Effect::Choose(choice) if !Node::all_in(&new).chain(Node::Condition(&found).walk()).any(|node| matches!(node, Node::Ref(one) if one.role == Role::Picked(choice.id)))));
    *script.sentences.last_mut()? = match keeps_choices {
        true => [choices.to_vec(), vec![Effect::If(found, new, replaced.to_vec())]].concat(),
        false => vec![Effect::If(found, new, earlier.clone())],
    };
    Some(())
}

fn limit(p: &mut Text, script: &mut Script) -> Option<()> {
    p.took("you? may|can? activate|use|do this_ability|this_effect|this|it? / this ability|effect? triggers|happens|works|can_be_used|can_trigger|can_happen / limit");
    p.took("only");
    if let Some(found) = p.after("if|while", condition).filter(|_| p.has_said(0, "only")) {
        script.condition = Some(script.condition.take().into_iter().fold(found, |new, earlier| earlier.and(new)));
        return Some(());
    }
    script.limit = p.one_of(&[
        ("once|1_time each|per|a|every turn only?", Limit::OncePerTurn),
        ("once per|each|a game / once only?", Limit::Once),
    ])?;
    Some(())
}

fn another_mode(p: &mut Text, script: &mut Script, stop: &str) -> Option<()> {
    let is_modal = |effects: &[Effect]| matches!(effects.last(), Some(Effect::Modes { .. }));
    let Some(Effect::Modes { modes, .. }) = innermost(script.sentences.last_mut()?, &is_modal)?.last_mut() else {
        return None;
    };
    if !p.memory.has_open_modes {
        return None;
    } else if p.took("or ,?") || modes.is_empty() || stop != "." || p.tokens[0].starts_line {
        (modes.len() < MAX_MODES).then_some(())?;
        modes.push(mode(p)?);
        return Some(());
    }
    // A sentence on the same line belongs to the last mode only if it leans on it.
    let (picks, earlier) = (p.memory.picks.len(), std::mem::take(&mut p.memory.mode_mentions));
    let outer = std::mem::replace(&mut p.memory.mentions, earlier);
    let leans = p.sees("then|it|that|its|if_it");
    let effects = mode(p)?;
    p.memory = Memory { mentions: outer, ..p.memory.clone() };
    let last = modes.last_mut()?;
    let is_about_earlier = Node::all_in(&effects)
        .any(|node| matches!(node, Node::Ref(one) if matches!(one.role, Role::Picked(id) if usize::from(id) < picks)));
    if leans && is_about_earlier {
        return inner(last).is_none().then(|| last.extend(effects));
    } else if modes.len() == 1 && !leans {
        modes.push(effects);
        return Some(());
    }
    p.advise(
        0,
        "this could be another choice, part of the last one, or for all of them",
        "start another choice with \"or\"; put what is for all before \"Choose one\"",
    )
}

fn repeating(p: &mut Text, script: &mut Script) -> Option<()> {
    p.need("repeat this? / do this")?;
    let more = p.one_of(&[("once|again more?", 1), ("twice more", 2)]).or_else(|| p.before(Text::figure, "more time~"));
    let times = more.map(|more| more + 1).or_else(|| {
        p.has_said(0, "do").then(|| p.one_of(&[("twice", 2)]).or_else(|| p.before(Text::figure, "times")))?
    })?;
    let ([only], true) = (&mut script.sentences[..], !p.memory.is_in_loop) else { return None };
    (!Node::all_in(only).any(|node| matches!(node, Node::Effect(Effect::Repeat(..) | Effect::ForEach(..)))))
        .then_some(())?;
    *only = vec![Effect::Repeat(Amount::Fixed(times), std::mem::take(only))];
    Some(())
}

/// The script with the sentence worked in. `stop` is the mark that ended the one before.
pub(super) fn amended(p: &mut Text, script: &Script, stop: &str) -> Option<Script> {
    let rules: [Amendment; 7] =
        [&limit, &otherwise, &if_you_do, &instead, &result_of_luck, &repeating, &|p, script| {
            another_mode(p, script, stop)
        }];
    rules.iter().find_map(|rule| {
        p.attempt(|p| {
            let mut script = script.clone();
            p.took("then ,?");
            rule(p, &mut script).and_then(|()| p.end()).map(|()| script)
        })
    })
}
