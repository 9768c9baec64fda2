//! What a script does.

use super::conditions::counters;
use super::grants::{grants, within_range};
use super::memory::Text;
use super::nouns::{Quantity, length, narrow, noun, place};
use super::terrain_verbs::with_terrain;
use crate::games::skirmish::cards::{
    Amount, Duration, Effect, Grant, Group, Happening, Place, Side, Status, Test, Tracker, Trait, Who,
};

type Effects = Option<Vec<Effect>>;

const FOR_FREE: &str = "immediately|free|at_once|right_away|for_free|without_playing_a_card|without_playing_its_card|as_a_free_action|without_using_your_turn|as_though_you_had_played_this_card|as_if_you_had_played_its_card";
const SECOND_CARD: &str =
    "the_figures_of|the_knocked_out_figures_of? two|2 cards instead of one|1 / a_second|another card";
const HOME: &str = "back? to|touching|at|on|next_to your|its|her|their|this own? base / back? home";

/// The figures that a verb is done to. One of several is chosen first.
fn object(p: &mut Text, is_own: bool) -> Option<Group> {
    let (start, mut found) = (p.at, noun(p)?);
    // The figure that uses an ability is one of its squad already.
    if found.group == Who::Squad.group() && found.is_a_single_one() && p.memory.happening.is_none() {
        return Some(Who::This.group());
    }
    if is_own && found.group.who == Who::All(Side::Any) {
        found.group.who = Who::All(Side::Friendly);
    }
    // "Knock out any enemy touching this" could mean one or all.
    let is_one = found.is_a_single_one()
        || (found.quantity == Quantity::Any && !p.has_said(start.saturating_sub(2), "out|figures|enemies"));
    match found.quantity {
        Quantity::The | Quantity::Each => Some(found.group),
        _ if is_one && p.memory.choice.is_none() => {
            (p.memory.choice, p.memory.has_chosen) = (Some(Effect::Choose(found.group)), true);
            p.memory.it = Some(Who::Chosen);
            Some(Who::Chosen.group())
        }
        _ => {
            p.advise(start, "text acts on one figure or on each", "write \"an enemy figure\" or \"each enemy figure\"")
        }
    }
}

fn is_in_a_fight(p: &Text) -> bool {
    matches!(p.memory.happening, Some(Happening::Fights | Happening::Draws))
}

fn duration(p: &mut Text) -> Option<Duration> {
    p.one_of(&[
        ("for|in|during this|that|the fight|combat", Duration::Fight),
        ("for|in|during its|their|her next fight|combat", Duration::NextFight),
        ("this turn / until the? end of the|this? turn / for the rest of the|this turn", Duration::Turn),
        ("until the_start_of? your next turn", Duration::UntilYourTurn),
        ("on|during? its|their|its_owner_'s? next turn", Duration::NextTurn),
        ("until it|they is|are knocked out", Duration::UntilOut),
        ("permanently / for the rest of the game", Duration::Game),
    ])
}

fn granting(p: &mut Text, group: &Group) -> Effects {
    let start = p.at;
    p.took("permanently");
    let found = grants(p)?;
    let usual =
        p.has_said(start, "permanently").then_some(Duration::Game).or(is_in_a_fight(p).then_some(Duration::Fight));
    let among = if let Some(Effect::Choose(among)) = &p.memory.choice { among } else { group };
    let is_own = matches!(among.who, Who::This | Who::Squad | Who::All(Side::Friendly));
    let through_your_turn =
        |p: &mut Text| (is_own && p.took("until the end of your next turn")).then_some(Duration::NextTurn);
    let Some(lasts) = p.attempt(through_your_turn).or_else(|| p.attempt(duration)).or(usual) else {
        (p.rest().is_empty() || p.sees(",|and|then|if|unless")).then_some(())?;
        return p.advise(
            start,
            "this does not say for how long",
            "add \"this turn\", \"until it is knocked out\" or \"permanently\"",
        );
    };
    let is_too_late = |grant: &Grant| {
        p.memory.happening == Some(Happening::Draws) && matches!(grant, Grant::Roll(_) | Grant::Infinity(_))
    };
    if lasts == Duration::Fight && (!is_in_a_fight(p) || found.iter().any(is_too_late)) {
        return p.object(start, "no fight is open to this by then, so it can never take effect");
    }
    Some(found.into_iter().map(|grant| Effect::Grant(group.clone(), grant, lasts)).collect())
}

fn pushed(p: &mut Text, group: Group) -> Effects {
    p.took("back|away|directly_away");
    let halves = length(p)?;
    p.took("back|away|directly_away|straight_back|straight_away");
    p.took("from it|this|her figure?");
    Some(vec![Effect::Push(group, halves)]).filter(|_| p.memory.subject.is_some())
}

fn swapped(p: &mut Text) -> Effects {
    p.need("swap~|switch~|exchange~|trade~ it|this|this_figure|its? place~|position~? with that_of?")?;
    p.memory.subject?;
    Some(vec![Effect::Swap(object(p, false).filter(|other| other.who.is_one())?)])
}

/// "Survives", "is knocked out too", "may move again". `group` has been read.
fn said_of(p: &mut Text, group: &Group) -> Effects {
    let start = p.at;
    let effect = if p.took("survive~ / stay~|remain~ on_the_table|in_play|standing|in|where_it_is? / is not knocked out") {
        (Some(group.who) == p.memory.subject).then_some(Effect::Survive)?
    } else if p.took("is|are|gets also? knocked out too|as_well|also|with_it?") {
        Effect::KnockOut(group.clone())
    } else if p.took("immediately? redeploy~ / is|are immediately? redeployed / come~ back")
        || p.after("return~|go~|run~|is_returned|is_sent|retreat~", |p| p.need(HOME)).is_some()
    {
        p.took(HOME);
        Effect::Redeploy(group.clone(), None)
    } else if p.took("immediately? move~ again|once_more|one_more_time|a_second_time? this_turn? / make~|take~|get~ another|a_free|an_extra move") && !p.sees("twice|half|only|2") {
        Effect::Move(group.clone())
    } else if let Some(halves) = p.after("attack~|fight~|shoot~|start~_a_fight_with", within_range) {
        Effect::Attack(group.clone(), halves)
    } else if let Some(effects) = p.attempt(|p| with_terrain(p).filter(|_| Some(group.who) == p.memory.subject)) {
        return Some(effects);
    } else if p.took("is|are pushed") {
        return pushed(p, group.clone());
    } else if p.took("must? redraw~ its|their|her? card?") && is_in_a_fight(p) {
        Effect::Redraw { is_foes: group.who == Who::Foe }
    } else {
        p.at = start;
        return p.attempt(|p| swapped(p).filter(|_| Some(group.who) == p.memory.subject)).or_else(|| granting(p, group));
    };
    Some(vec![effect])
}

fn redrawing(p: &mut Text) -> Effects {
    if p.took("have|make? both sides|players|figures|fighters redraw|draw_again") {
        return is_in_a_fight(p).then(|| [false, true].map(|is_foes| Effect::Redraw { is_foes }).into());
    }
    let is_foes = p.took("make|force|have the|your|its enemy|opponent|foe to?");
    p.need("redraw|reroll|re-roll|re-draw / have your|its card drawn again / draw again|a_new_card / return|put_back your|the drawn? card you_drew? in_a_fight? and draw again")?;
    let is_foes = is_foes | p.took("the|your|its enemy|opponent|foe 's drawn? card|roll");
    p.took("the|your|its|their|her|a|this_figure_'s|this_'s drawn|combat|roll? card|roll|draw");
    p.took("picked|drawn? for this|it|you figure?");
    p.took("in|during a|the|any? fight|combat of_yours?");
    p.took(",? and keep|use the new|second card|result|one|roll");
    is_in_a_fight(p).then(|| vec![Effect::Redraw { is_foes }])
}

fn counting(p: &mut Text) -> Effects {
    let sign = p.one_of(&[("put|place|add|gain|score|collect|earn|get|take", 1), ("remove|spend|lose|discard", -1)])?;
    if sign < 0 && p.took("them all / all of? them|the|its?") {
        let kept = p.memory.trackers.iter().position(|it| matches!(it, Tracker::Counters(_)));
        return Some(vec![Effect::RemoveAll(
            p.attempt(counters).or(kept.map(|index| index as u8)).filter(|_| kept.is_some())?,
        )]);
    }
    let number = if sign < 0 && p.took("the|its") { 1 } else { p.number().filter(|&number| number > 0)? };
    if let Some(bonus) = p.before(Text::signed_number, "combat? counter~|token~|marker~ on").filter(|_| sign > 0) {
        let grant = Grant::Combat(Amount::Fixed(bonus.saturating_mul(number)));
        return Some(vec![Effect::Grant(object(p, false)?, grant, Duration::Game)]);
    }
    Some(vec![Effect::Count(counters(p)?, sign * number)])
}

fn redeploying(p: &mut Text) -> Effects {
    let is_sent = !p.took("redeploy");
    (!is_sent || p.took("return|put|place|send|move|bring back?")).then_some(())?;
    let out = Who::All(Side::Friendly).that(Test::Status(Status::Out));
    if p.memory.happening == Some(Happening::Redeploys) && p.took("the knocked out figures of all your cards") {
        return Some(vec![Effect::Redeploy(out, None)]);
    }
    let is_a_second = p.memory.happening == Some(Happening::Redeploys) && p.took(SECOND_CARD);
    if is_a_second || (!is_sent && (p.took("a card / one card") || p.rest().is_empty() || p.sees(FOR_FREE))) {
        (p.memory.choice, p.memory.has_chosen) = (Some(Effect::Choose(out.clone())), true);
        return Some(vec![Effect::Redeploy(
            Group { tests: [out.tests, vec![Test::OfCard(Who::Chosen)]].concat(), ..out },
            None,
        )]);
    }
    let it = p.memory.it;
    let mut group = object(p, true)?;
    let among = if let Some(Effect::Choose(among)) = &mut p.memory.choice { among } else { &mut group };
    // A figure that is out touches nothing, so what it is said to touch is where it goes.
    let is_out = among.is_out() || (!is_sent && !among.who.is_one());
    let touched = among
        .tests
        .iter()
        .position(|test| is_out && matches!(test, Test::Near(_, 0)))
        .map(|index| among.tests.remove(index));
    is_out.then(|| narrow(among, Test::Status(Status::Out)));
    let chosen = std::mem::replace(&mut p.memory.it, it);
    let at = match touched {
        Some(Test::Near(found, _)) => Some(found),
        _ if p.took(HOME) => None,
        _ => match p.after("back? to_the_table|on_the_table|into_play? ,? touching|next_to", place) {
            None if is_sent && !p.took("back? to|on the table / back? into play") => return None,
            found => found,
        },
    };
    p.memory.it = chosen;
    p.took(",? and|but? not touching an|any enemy figure?");
    (!matches!(at, Some(Place::Base(Side::Enemy | Side::Any)))).then_some(())?;
    (at.is_none() || !is_sent || is_out || group.who.is_one() || p.has_said(0, "table")).then_some(())?;
    Some(vec![Effect::Redeploy(group, at.filter(|found| !matches!(found, Place::Base(_))))])
}

fn pulling(p: &mut Text) -> Effects {
    let (is_plain, it) = (p.one_of(&[("pull|drag", true), ("place|move|put", false)])?, p.memory.subject?);
    let group = object(p, false).filter(|group| group.who != it && !group.is_out())?;
    p.took("in a straight line");
    p.took("straight|directly? toward~ it|her|this figure?");
    let is_told = p.took("into contact with_it|with_this_figure|with_this? / until it|they touch~ it|her|this_figure|this? / next_to|touching|so_it_touches|to it|her|this figure?");
    (is_told || is_plain).then(|| vec![Effect::Pull(group)])
}

/// "Name one enemy figure card as the Outlaw."
fn marking(p: &mut Text) -> Effects {
    let is_plain = p.one_of(&[("mark", true), ("choose|name|pick", false)])?;
    let is_a_card = p.took("a|an|one enemy|opponent_'s figure? card");
    let group = if is_a_card {
        (p.memory.choice, p.memory.has_chosen) = (Some(Effect::Choose(Who::All(Side::Enemy).group())), true);
        Who::All(Side::Any).that(Test::OfCard(Who::Chosen))
    } else {
        object(p, false)?
    };
    let name = p.after("as|to_be the|your|a", |p| {
        Some(p.word().to_owned()).filter(|word| !word.is_empty()).inspect(|_| p.at += 1)
    });
    (is_plain || name.is_some() || is_a_card).then_some(())?;
    p.memory.mark = name.or(Some("marked".into()));
    Some(vec![Effect::Mark(group)])
}

fn command(p: &mut Text) -> Effects {
    p.took("you");
    p.took("then? immediately|also?");
    let plain = [
        ("flip|toss a coin", Effect::Flip),
        ("roll a die|d6|six-sided_die", Effect::Roll),
        ("take|get another|an_extra turn / go again", Effect::ExtraTurn),
        ("win the_game?", Effect::Win),
    ];
    if let Some(effect) = p.attempt(|p| p.one_of(&plain).filter(|_| !p.sees("ties|a|the|that"))) {
        p.memory.luck = [(Effect::Flip, 1), (Effect::Roll, 6)]
            .into_iter()
            .find(|(it, _)| *it == effect)
            .map(|(_, most)| most)
            .or(p.memory.luck);
        return (effect != Effect::Win || p.memory.is_base).then(|| vec![effect]);
    }
    p.first(&[
        &|p| {
            p.after("so is|are", |p| object(p, false))
                .filter(|_| p.memory.happening == Some(Happening::Falls))
                .map(|group| vec![Effect::KnockOut(group)])
        },
        &|p| {
            p.after("knock out", |p| object(p, false))
                .inspect(|_| _ = p.took("too|as_well|also"))
                .map(|group| vec![Effect::KnockOut(group)])
        },
        &|p| {
            p.after("knock|take", |p| p.before(|p| object(p, false), "out too|as_well? / with it"))
                .map(|group| vec![Effect::KnockOut(group)])
        },
        &|p| {
            p.need("make|take|get a|one free|extra move").filter(|()| p.memory.subject.is_none())?;
            (p.memory.choice, p.memory.has_chosen) = (Some(Effect::Choose(Who::All(Side::Friendly).group())), true);
            Some(vec![Effect::Move(Who::Chosen.group())])
        },
        &marking,
        &pulling,
        &redeploying,
        &with_terrain,
        &|p| p.after("have", |p| object(p, true)).and_then(|group| said_of(p, &group)),
        &|p| p.need("they fight / fight it").and_then(|()| Some(vec![Effect::Attack(p.memory.subject?.group(), 0)])),
        &|p| p.after("push|move|knock", |p| object(p, false)).and_then(|group| pushed(p, group)),
        &|p| {
            p.after("move", |p| object(p, true))
                .inspect(|_| _ = p.took("again|once_more|once|one_more_time|a_second_time? this_turn? if_you_like?"))
                .map(|group| vec![Effect::Move(group)])
        },
        &|p| p.after("choose|pick", |p| object(p, false)).filter(|group| group.who == Who::Chosen).map(|_| Vec::new()),
        &|p| p.after("give", |p| object(p, false)).and_then(|group| granting(p, &group)),
        &redrawing,
        &counting,
        &|p| said_of(p, &p.memory.subject?.group()),
    ])
}

/// One clause, and whether it says "may".
fn clause(p: &mut Text) -> Option<(Vec<Effect>, bool)> {
    let is_whole = |p: &mut Text| {
        p.rest().is_empty() || p.sees(",|:|and|then|instead|if|when|after|at|once|unless") || p.sees(FOR_FREE)
    };
    let (effects, is_optional) = p.first(&[
        &|p| {
            let is_optional = p.took("you? may|can");
            Some((command(p)?, is_optional)).filter(|_| is_whole(p))
        },
        &|p| {
            let group = object(p, false)?;
            let is_optional = p.attempt(|p| p.need("may|can").filter(|()| !p.sees("move twice"))).is_some();
            Some((said_of(p, &group)?, is_optional)).filter(|_| is_whole(p))
        },
    ])?;
    while p.after(",?", |p| p.need(FOR_FREE)).is_some() {}
    Some((p.memory.choice.take().into_iter().chain(effects).collect(), is_optional))
}

/// Whether an effect does its figure good, if that is plain.
fn is_a_favour(effect: &Effect) -> Option<bool> {
    match effect {
        Effect::Grant(_, Grant::Combat(Amount::Fixed(bonus)) | Grant::Roll(Amount::Fixed(bonus)), _) => {
            Some(*bonus > 0)
        }
        Effect::Survive | Effect::Move(_) => Some(true),
        Effect::KnockOut(_)
        | Effect::Push(..)
        | Effect::Grant(_, Grant::Trait(Trait::CantMove | Trait::CantAttack), _) => Some(false),
        _ => None,
    }
}

/// After a trigger that names a friend and its foe, "it" is the friend if the effect is a favour, and else the foe.
fn clause_about_either(p: &mut Text) -> Option<(Vec<Effect>, bool)> {
    let readings = [(p.memory.subject, true), (Some(Who::Foe), false)]
        .into_iter()
        .filter(|_| p.memory.has_two_parties)
        .collect::<Vec<_>>();
    let meant = readings.into_iter().find_map(|(it, is_friend)| {
        p.attempt(|p| {
            (p.memory.it, p.memory.has_two_parties) = (it, false);
            let start = p.at;
            let found = clause(p).filter(|_| p.has_said(start, "it"))?;
            match found.0.last().and_then(is_a_favour) {
                Some(is_favour) => (is_favour == is_friend).then_some(found),
                None => p.advise(
                    start,
                    "\"it\" could mean either figure",
                    "write \"this figure\", \"that figure\" or \"its foe\"",
                ),
            }
        })
    });
    meant.or_else(|| clause(p))
}

/// The effects of a sentence, and whether they are an offer.
pub(super) fn effects(p: &mut Text) -> Option<(Vec<Effect>, bool)> {
    let is_spelt_out = p.took("you may do this :");
    let (mut all, is_optional) = clause_about_either(p).map(|(all, is_optional)| (all, is_optional || is_spelt_out))?;
    let joint = if is_optional { ",? and then? / ,? then / to" } else { ",? and then? / ,? then" };
    while let Some((more, _)) = p.after(joint, |p| clause(p).filter(|(_, is_optional)| !is_optional)) {
        all.extend(more);
    }
    (!all.is_empty()).then_some((all, is_optional))
}
