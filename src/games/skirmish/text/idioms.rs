//! Scripts that are not written as a trigger and its effects.

use super::counts::counters;
use super::effects::said_of;
use super::grants::grants;
use super::limits::{IN_A_ROW, closing};
use super::memory::Text;
use super::nouns::{named, narrow, noun};
use super::triggers::remember;
use crate::games::skirmish::cards::{
    Condition, Duration, Edge, Effect, Grant, Group, Happening, Limit, Script, Sentence, Side, Start, Status, Test,
    Trait, Trigger, Who,
};

/// "When this is knocked out, redeploy it", said of the start of the next turn.
pub(super) fn back_next_turn(trigger: &Trigger, sentences: Vec<Sentence>) -> Option<Script> {
    let [Sentence { condition: None, is_optional, effects }] = &sentences[..] else { return None };
    let is_own = |group: &Group| {
        group.tests.iter().all(|test| *test == Test::Status(Status::Out))
            && matches!(group.who, Who::This | Who::Squad | Who::It)
    };
    let [Effect::Redeploy(group, at)] = &effects[..] else { return None };
    (trigger.happening == Happening::Falls && trigger.foe.is_none() && is_own(&trigger.subject) && is_own(group))
        .then_some(())?;
    let back = Effect::Redeploy(Who::Squad.that(Test::Status(Status::Out)), at.clone());
    let mut script = plain(Happening::Turn(Edge::Start), Who::All(Side::Friendly), None, back);
    script.sentences[0].is_optional = *is_optional;
    Some(script)
}

/// "A figure that this knocks out can't be redeployed next turn", "an enemy that beats this is pushed back 1 card".
pub(super) fn about_its_foes(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    p.need("a|an|any|each|the? enemy? figure~|enemy|enemies")?;
    let own = |p: &mut Text| if p.took("you") { Some(Who::All(Side::Friendly).group()) } else { noun(p)?.whichever() };
    let (happening, subject) = p.first(&[
        &|p| Some((Happening::KnocksOut, p.after("that_is|that_are? knocked out by", own)?)),
        &|p| Some((Happening::KnocksOut, p.after("that?", |p| p.before(own, "knock~ out"))?)),
        &|p| Some((Happening::Wins, p.after("that|who lose~ a_fight? to|against / beaten by", own)?)),
        &|p| Some((Happening::Falls, p.after("that|who knock~ out", own)?)),
        &|p| Some((Happening::Falls, p.after("that|who knock~", |p| p.before(own, "out"))?)),
        &|p| Some((Happening::Loses, p.after("that|who beat~|wins_a_fight_against", own)?)),
    ])?;
    let found = Trigger { happening, subject, foe: None };
    remember(p, &found);
    p.memory.it = Some(Who::Foe);
    let effects = said_of(p, &Who::Foe.group())?;
    let sentences = vec![Sentence { condition: None, is_optional: false, effects }];
    Some(Script { start: Start::On(found), limit: closing(p, limit)?, sentences })
}

/// "+2 combat in its first fight after being redeployed."
pub(super) fn in_a_first_fight(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    p.attempt(|p| named(p).filter(|&who| who == Who::This));
    let [grant] = &p.before(grants, "in|during|for its|her|their|the first fight|combat")?[..] else { return None };
    let is_on_return = p.one_of(&[
        ("after being|it_is|each redeployed|redeployment / after redeploying", true),
        ("of|in|each the? game", false),
    ]);
    let (happening, lasts, most) = match is_on_return.filter(|_| limit.is_none() && !p.memory.is_base)? {
        true => (Happening::Redeploys, Duration::NextFight, Limit::None),
        false => (Happening::Fights, Duration::Fight, Limit::OncePerGame),
    };
    let script = plain(happening, Who::This, None, Effect::Grant(Who::This.group(), grant.clone(), lasts));
    p.end().map(|()| Script { limit: most, ..script })
}

/// "May move on the turn it is redeployed."
pub(super) fn quick_to_return(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    p.attempt(|p| named(p).filter(|&who| who == Who::This));
    p.need("may|can also? move on|in the same? turn that? it|they is|are redeployed").filter(|()| !p.memory.is_base)?;
    let script = plain(Happening::Redeploys, Who::This, None, Effect::Move(Who::This.group()));
    Some(Script { limit: closing(p, limit)?, ..script })
}

/// "Can't move on two turns in a row."
pub(super) fn needing_rest(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    p.attempt(|p| named(p).filter(|&who| who == Who::This));
    let bans = [
        ("can't move|be_moved", (Happening::Moves, Trait::CantMove)),
        ("can't attack|start_a_fight", (Happening::Fought, Trait::CantAttack)),
    ];
    let (happening, ban) = p.before(|p| p.one_of(&bans), IN_A_ROW).filter(|_| limit.is_none() && !p.memory.is_base)?;
    let rest = Effect::Grant(Who::Squad.group(), Grant::Trait(ban), Duration::NextTurn);
    let mut script = plain(happening, Who::This, None, rest);
    if let (Start::On(trigger), Happening::Fought) = (&mut script.start, happening) {
        narrow(&mut trigger.subject, Test::Status(Status::Attacking));
    }
    p.end().map(|()| script)
}

/// "Starts the game with 2 shield tokens."
pub(super) fn with_counters_to_start(p: &mut Text, limit: Option<Limit>) -> Option<Script> {
    p.need("this|it? figure|base? start~|begin~ the_game? with").filter(|()| limit.is_none())?;
    let effects =
        p.number().filter(|&number| number > 0).and_then(|number| Some(vec![Effect::Count(counters(p)?, number)]))?;
    let start =
        Start::On(Trigger { happening: Happening::GameStarts, subject: Who::All(Side::Any).group(), foe: None });
    p.end().map(|()| Script {
        start,
        limit: Limit::None,
        sentences: vec![Sentence { condition: None, is_optional: false, effects }],
    })
}

pub(super) fn plain(happening: Happening, who: Who, condition: Option<Condition>, effect: Effect) -> Script {
    Script {
        start: Start::On(Trigger { happening, subject: who.group(), foe: None }),
        limit: Limit::None,
        sentences: vec![Sentence { condition, is_optional: false, effects: vec![effect] }],
    }
}
