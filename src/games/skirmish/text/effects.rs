//! What a script does.

use super::counts::{counted, counters};
use super::draws::{is_in_a_fight, with_the_draws};
use super::grants::{grants, most, within_range};
use super::memory::{Text, is_personal, tracked};
use super::nouns::{Quantity, named, narrow, noun, place};
use super::places::length;
use super::terrain_verbs::with_terrain;
use crate::games::skirmish::cards::{
    Ability, Amount, Duration, Effect, Grant, Group, Happening, Place, Side, Status, Test, Tracker, Trait, Who,
};

type Effects = Option<Vec<Effect>>;

const FOR_FREE: &str = "immediately|free|at_once|right_away|straight_away|without_using_up_your_turn|without_spending_your_turn|without_using_a_turn|without_taking_a_turn|in_addition_to_your_move|for_free|without_playing_a_card|without_playing_its_card|as_a_free_action|without_using_your_turn|as_though_you_had_played_this_card|as_if_you_had_played_its_card";
const SECOND_CARD: &str =
    "the_figures_of|the_knocked_out_figures_of? two|2 cards instead of one|1 / a_second|another card";
const HOME: &str = "back? to|touching|at|on|next_to your|its|her|their|this|the own? base / back? to base / back? home";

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

fn duration(p: &mut Text) -> Option<Duration> {
    p.one_of(&[
        ("for|in|during this|that|the fight|combat / this fight|combat / until the? end of the|this|that fight|combat", Duration::Fight),
        ("for|in|during|on its|their|her next fight|combat", Duration::NextFight),
        ("this turn / until the? end of the|this? turn / for the rest of the|this turn", Duration::Turn),
        ("until the_start_of? your next turn", Duration::UntilYourTurn),
        ("on|during|for? its|their|her|its_owner_'s|their_owner_'s|its_player_'s? next turn / until the end of its_owner_'s|their_owner_'s|its|their next turn", Duration::NextTurn),
        ("until it|they is|are next? knocked out|redeployed / until knocked out / until it|they is|are? redeployed / until redeployed", Duration::UntilOut),
        ("until this card|one is redeployed / until its brother|sister|twin|partner is redeployed|back / until you redeploy this card", Duration::UntilBack),
        ("permanently / for the rest of the game", Duration::Game),
    ])
}

/// "Gains +1 combat, up to +3": a counter each time, and a bonus for the counters.
fn growing(p: &mut Text, step: i16) -> Effects {
    p.took("permanently / for the rest of the game");
    let most = most(p)?;
    let index = tracked(p, Tracker::Counters("bonus".into()))?;
    let each = if step == 1 { Amount::Tally(index) } else { Amount::Times(step, Box::new(Amount::Tally(index))) };
    let grants = vec![Grant::Combat(Amount::AtMost(Box::new(each), most))];
    p.memory.implied.push(Ability::Lasting { figures: Who::This.group(), grants, condition: None });
    Some(vec![Effect::Count(index, 1)])
}

fn skipping(p: &mut Text) -> Effects {
    p.took("have");
    let who = p.first(&[
        &|p| p.after("the owner of", named),
        &|p| p.before(named, "'s owner|player|controller"),
        &|p| p.need("its owner|player|controller").and(p.memory.it),
        &|p| p.need("each|every opponent|other_player").map(|()| Who::All(Side::Enemy)),
        &|p| {
            p.need("your|the|that opponent|player")
                .map(|()| if p.memory.has_foe { Who::Foe } else { Who::All(Side::Enemy) })
        },
    ]);
    p.need(if who.is_some() {
        "must? skip~|lose~|miss~ their|its|a next? turn"
    } else {
        "must? skip|lose|miss your next turn"
    })?;
    Some(vec![Effect::SkipTurn(who.unwrap_or(Who::All(Side::Friendly)))])
}

fn granting(p: &mut Text, group: &Group) -> Effects {
    let start = p.at;
    p.took("permanently");
    let found = grants(p).filter(|found| !found.contains(&Grant::Trait(Trait::Held)))?;
    if let ([Grant::Combat(Amount::Fixed(step @ 1..))], Who::This) = (&found[..], group.who)
        && let Some(effects) = p.attempt(|p| growing(p, *step))
    {
        return Some(effects);
    }
    let usual =
        p.has_said(start, "permanently").then_some(Duration::Game).or(is_in_a_fight(p).then_some(Duration::Fight));
    let among = if let Some(Effect::Choose(among)) = &p.memory.choice { among } else { group };
    let is_own = matches!(among.who, Who::This | Who::Squad | Who::All(Side::Friendly));
    let through_your_turn = |p: &mut Text| {
        (is_own && p.took("until the end of your next turn / on|during your next turn")).then_some(Duration::NextTurn)
    };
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
    p.took("back|away|directly_away|straight_back|straight_away");
    p.took("from it|this|her figure?");
    p.took("up_to|by?");
    let halves = length(p)?;
    p.took("back|away|directly_away|straight_back|straight_away");
    p.took("from it|this|her figure?");
    Some(vec![Effect::Push(group, halves)]).filter(|_| p.memory.subject.is_some())
}

fn swapped(p: &mut Text) -> Effects {
    p.need("swap~|switch~|exchange~|trade~")?;
    let subject = p.memory.subject?;
    if p.took("the places|positions of") {
        p.before(|p| object(p, false).filter(|it| it.who == subject), "and")?;
    } else if p
        .after("it|that_figure|that_friend with", |p| named(p).filter(|&who| who == Who::This && subject != who))
        .is_some()
    {
        return Some(vec![Effect::Swap(Who::This.group())]);
    } else {
        p.need("it|her|this|this_figure|its|this_'s|this_figure_'s? place~|position~? with that_of?")?;
    }
    let other = object(p, false).filter(|other| other.who.is_one())?;
    p.took("anywhere_on_the_table? ,_if_both_fit?");
    Some(vec![Effect::Swap(other)])
}

/// "Survives", "is knocked out too", "may move again". `group` has been read.
pub(super) fn said_of(p: &mut Text, group: &Group) -> Effects {
    let start = p.at;
    let effect = if p.took("survive~ / stay~|remain~ on_the_table|in_play|standing|in|where_it_is|put? / is not knocked out / is not / ignore~|cancel~|prevent~ the|that knock_out|knockout|knock-out|result") {
        (Some(group.who) == p.memory.subject).then_some(Effect::Survive)?
    } else if p.took("is|are|gets also? knocked out too|as_well|also|with_it?") {
        Effect::KnockOut(group.clone())
    } else if p.took("immediately? redeploy~ / is|are immediately? redeployed / come~ back")
        || p.after("return~|go~|run~|is_returned|is_sent|retreat~", |p| p.need(HOME)).is_some()
    {
        p.took(HOME);
        Effect::Redeploy(group.clone(), None)
    } else if p.took("immediately? move~ again|once_more|one_more_time|a_second_time? this_turn? / make~|take~|get~ another|a_free|an_extra move") && !p.sees("twice|half|only|2|this|it|her|them") {
        Effect::Move(group.clone())
    } else if let Some(halves) = p.after("attack~|fight~|shoot~|start~_a_fight_with", within_range) {
        Effect::Attack(group.clone(), halves)
    } else if let Some(effects) = p.attempt(|p| with_terrain(p).filter(|_| Some(group.who) == p.memory.subject)) {
        return Some(effects);
    } else if p.took("then? fight~ any|an enemy|enemies figure~? it|they now? touch~") {
        Effect::Attack(group.clone(), 0)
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
    let index = counters(p)?;
    if let Some(each) = p.after("for each|every of? / per", counted).filter(|_| sign > 0) {
        return Some(vec![Effect::CountEach(
            index,
            if number == 1 { each } else { Amount::Times(number, Box::new(each)) },
        )]);
    }
    let bought = p.after("for", |p| granting(p, &p.memory.subject.filter(|_| sign < 0)?.group()));
    Some([Effect::Count(index, sign * number)].into_iter().chain(bought.unwrap_or_default()).collect())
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
    // Only a figure that is out can be redeployed, though one that has just fought may be sent home by that word.
    let is_in_play = p.memory.subject == Some(Who::This) && p.memory.has_foe;
    if !is_sent && group == Who::This.group() && !is_in_play {
        group = Who::Squad.that(Test::Status(Status::Out));
    }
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
    p.attempt(|p| p.need(",? instead of touching|at? your|the|this|its base").filter(|()| at.is_some()));
    p.took(",? and|but? not touching an|any enemy figure? / and no enemy");
    (!matches!(at, Some(Place::Base(Side::Enemy | Side::Any)))).then_some(())?;
    (at.is_none() || !is_sent || is_out || group.who.is_one() || p.has_said(0, "table")).then_some(())?;
    Some(vec![Effect::Redeploy(group, at.filter(|found| !matches!(found, Place::Base(_))))])
}

fn pulling(p: &mut Text) -> Effects {
    let (is_plain, it) = (p.one_of(&[("pull|drag", true), ("place|move|put|take", false)])?, p.memory.subject?);
    let group = object(p, false).filter(|group| group.who != it && !group.is_out())?;
    p.took("in a straight line / and place|put it");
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
    let name = p.after("as|to_be the|your|a?", |p| {
        Some(p.word().to_owned()).filter(|word| !word.is_empty()).inspect(|_| p.at += 1)
    });
    (is_plain || name.is_some() || is_a_card).then_some(())?;
    p.memory.mark = name.or(Some("marked".into()));
    Some(vec![Effect::Mark(group)])
}

fn command(p: &mut Text) -> Effects {
    p.took("you");
    p.took("then? immediately|also|instead|must?");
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
            p.after("knock out", |p| object(p, false)).map(|group| {
                let more = p.after("and", |p| object(p, false).filter(|_| p.rest().is_empty() || p.sees(",|instead")));
                p.took("too|as_well|also");
                [group].into_iter().chain(more).map(Effect::KnockOut).collect()
            })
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
        &|p| {
            p.need("move another|a_different|one_other of_your? figure? card~ / move one of your other figure? cards / play another|a_different|a_second|one of_your? other? figure? card~ to move this_turn?")?;
            let others = Who::All(Side::Friendly).that(Test::OfCard(p.memory.subject?).not());
            (p.memory.choice, p.memory.has_chosen) = (Some(Effect::Choose(others)), true);
            Some(vec![Effect::Move(Who::All(Side::Friendly).that(Test::OfCard(Who::Chosen)))])
        },
        &marking,
        &pulling,
        &redeploying,
        &with_terrain,
        &|p| p.after("have", |p| object(p, true)).and_then(|group| said_of(p, &group)),
        &|p| {
            p.need("only the|its|her enemy|other|foe|opponent figure? is knocked out")?;
            (p.memory.happening == Some(Happening::Ties)).then(|| vec![Effect::Survive])
        },
        &|p| {
            p.need("both figures|fighters? are knocked out").filter(|()| p.memory.has_result).and_then(|()| {
                Some(vec![Effect::KnockOut(p.memory.subject?.group()), Effect::KnockOut(Who::Foe.group())])
            })
        },
        &|p| p.need("play its|her|this card again").and_then(|()| Some(vec![Effect::Move(p.memory.subject?.group())])),
        &|p| p.need("you? play another|a_second card / you? take another action").map(|()| vec![Effect::ExtraTurn]),
        &|p| p.need("they fight / it|this? figure? then? fight~ it").and_then(|()| Some(vec![Effect::Attack(p.memory.subject?.group(), 0)])),
        &|p| p.after("push|move|knock", |p| object(p, false)).and_then(|group| pushed(p, group)),
        &|p| {
            p.after("move", |p| object(p, true))
                .inspect(|_| _ = p.took("again|once_more|once|one_more_time|a_second_time? this_turn? if_you_like? ,_using_its_card|,_using_its_own_card|,_using_that_figure_'s_card|using_its_card|using_its_own_card|with_its_own_card?"))
                .map(|group| vec![Effect::Move(group)])
        },
        &|p| p.after("choose|pick", |p| object(p, false)).filter(|group| group.who == Who::Chosen).map(|_| Vec::new()),
        &|p| p.after("give", |p| object(p, false)).and_then(|group| granting(p, &group)),
        &with_the_draws,
        &skipping,
        &counting,
        &|p| said_of(p, &p.memory.subject?.group()),
    ])
}

/// One clause, and whether it says "may".
fn clause(p: &mut Text) -> Option<(Vec<Effect>, bool)> {
    let is_whole = |p: &mut Text| {
        p.rest().is_empty()
            || p.sees(",|:|and|then|instead|if|when|after|at|once|unless|twice|to / in its|her place")
            || p.sees(FOR_FREE)
    };
    let (effects, is_optional) = p.first(&[
        &|p| {
            let is_optional = p.took("you? may|can");
            Some((command(p)?, is_optional)).filter(|_| is_whole(p))
        },
        &|p| {
            let group = object(p, false)?;
            let is_optional = p.attempt(|p| p.need("may|can").filter(|()| !p.sees("move twice"))).is_some();
            // "This may pull an enemy" is the same as "you may pull an enemy".
            let does = |p: &mut Text| (is_optional && Some(group.who) == p.memory.subject).then(|| command(p))?;
            let effects = p.attempt(|p| said_of(p, &group).filter(|_| is_whole(p))).or_else(|| does(p))?;
            Some((effects, is_optional)).filter(|_| is_whole(p))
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
            let found =
                clause(p).filter(|_| (start..p.at).any(|index| p.word_at(index) == "it" && !is_personal(p, index)))?;
            let mut favours = found
                .0
                .iter()
                .filter(|effect| !matches!(effect, Effect::Choose(_) | Effect::Count(..)))
                .map(is_a_favour);
            let first = favours.next().flatten().filter(|first| favours.all(|other| other == Some(*first)));
            // A foe that has lost is out already, so harm may well be meant for the winner.
            match first.filter(|&is_favour| is_favour || p.memory.has_won != Some(true)) {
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
    let is_a_price = matches!(all[..], [Effect::Count(_, ..0)]);
    let joint = if is_optional || is_a_price { ",? and then? / ,? then / to" } else { ",? and then? / ,? then" };
    while let Some((more, _)) = p.after(joint, |p| clause(p).filter(|(_, is_optional)| !is_optional)) {
        all.extend(more);
    }
    (!all.is_empty()).then_some((all, is_optional))
}
