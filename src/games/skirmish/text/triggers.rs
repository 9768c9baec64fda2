//! When a script runs: "when this wins a fight", "after moving", "at the start of your turn".

use super::memory::Text;
use super::nouns::{A_FIGHT, INFINITY, modifiers, narrow, noun, predicates};
use super::predicates::{drawn_roll, margin, started};
use crate::games::skirmish::cards::{Edge, Group, Happening, Side, Status, Test, Trigger, Who};

pub(super) fn edge(p: &mut Text) -> Option<Edge> {
    p.one_of(&[("at the start of", Edge::Start), ("at the end of", Edge::End)])
}

fn of_a_turn(p: &mut Text) -> Option<Trigger> {
    if p.took("at the start of the game / at|during|after set-up|setup|deployment / when|after you deploy") {
        return Some(Trigger { happening: Happening::GameStarts, subject: Who::All(Side::Any).group(), foe: None });
    }
    let happening = Happening::Turn(edge(p)?);
    let side = p.one_of(&[
        ("your turn / each of your turns", Side::Friendly),
        ("an|the|each|your opponent 's turn / each|an|the enemy turn", Side::Enemy),
        ("each|every turn", Side::Any),
    ])?;
    Some(Trigger { happening, subject: Who::All(side).group(), foe: None })
}

fn someone(p: &mut Text) -> Option<Group> {
    noun(p)?.whichever()
}

/// From the verb on, in any tense.
pub(super) fn deed(p: &mut Text, mut subject: Group, is_after: bool) -> Option<Trigger> {
    use Happening::*;
    let fight = if is_after { Fought } else { Fights };
    let (happening, status, takes_an_object) = p.one_of(&[
        ("would be|get knocked out", (WouldFall, None, false)),
        ("would lose", (WouldFall, Some(Status::Beaten), false)),
        ("is|are|gets|get|was|being|has_been|been? knocked out", (Falls, None, false)),
        ("knock~|knocking|has_knocked|have_knocked out", (KnocksOut, None, true)),
        ("win~|won|winning|has_won", (Wins, None, false)),
        ("beat~|beating", (Wins, None, true)),
        ("lose~|lost|losing", (Loses, None, false)),
        ("tie~|tied|tying", (Ties, None, false)),
        ("is|are|being? attacked / defend~|defending", (fight, Some(Status::Defending), false)),
        (
            "attack~|attacking|engage~ / start~ a fight / move~ into contact|combat",
            (fight, Some(Status::Attacking), true),
        ),
        ("fight~|fighting / is in a fight", (fight, None, true)),
        ("has fought", (Fought, None, true)),
        ("survive~|surviving a|any? fight|combat", (Fought, None, false)),
        ("move~|moving|is_moved|has_moved / end~|finishes|ending a|its|her|their move", (Moves, None, false)),
        ("is|are|being? redeployed / redeploy~|redeploying / come~ back", (Redeploys, None, false)),
        ("draw~|drawing|drew|drawn", (Draws, None, false)),
    ])?;
    let mut tests: Vec<Test> = status.map(Test::Status).into_iter().collect();
    tests.extend(p.has_said(p.at.saturating_sub(3), "survive~|surviving").then(|| Test::Status(Status::Out).not()));
    let mut foe = p.attempt(|p| someone(p).filter(|_| takes_an_object));
    match happening {
        Draws if p.took(INFINITY) => tests.push(Test::Status(Status::DrewInfinity)),
        Draws if p.took("a|its card / for combat") => {}
        Draws => {
            tests.push(drawn_roll(p)?);
            if subject.who == Who::This {
                p.took("for this|it figure? / in its|her|this_'s|this_figure_'s fight");
            }
        }
        Wins | Loses | Ties => _ = p.took(A_FIGHT),
        WouldFall if status.is_some() => _ = p.took(A_FIGHT),
        _ => {}
    }
    if p.after("in|during", |p| p.need(A_FIGHT)).is_some() && status.is_none() && matches!(happening, Falls | WouldFall)
    {
        tests.push(Test::Fighting(Box::new(Who::All(Side::Any).group())));
    }
    foe = foe.or_else(|| p.after("against|by|with|to", someone));
    tests.extend(matches!(happening, Wins | Loses).then(|| p.after("by", margin)).flatten());
    if p.after("with|by_drawing", |p| p.need(INFINITY)).is_some() {
        tests.push(Test::Status(Status::DrewInfinity));
    }
    p.memory.has_result |= !matches!(happening, Fights | Draws | Moves | Redeploys);
    tests.extend(p.after("while it|they", predicates).or_else(|| p.after("while|as?", modifiers)).unwrap_or_default());
    tests.into_iter().for_each(|test| narrow(&mut subject, test));
    if happening == KnocksOut && p.took("and survive~") {
        narrow(&mut subject, Test::Status(Status::Victorious));
    } else if let Some(status) = p.attempt(started) {
        narrow(&mut subject, Test::Status(status));
    } else if happening == Moves {
        p.took("and resolves? its|any fights");
        if p.took("and|but does_not|doesn't|do_not|don't fight|start_a_fight") {
            narrow(&mut subject, Test::Status(Status::Fought).not());
        }
    }
    // "When an enemy attacks this" is about this.
    if let Some(own) = foe.clone().filter(|foe| [Who::This.group(), Who::Squad.group()].contains(foe))
        && happening == fight
        && subject.tests == [Test::Status(Status::Attacking)]
    {
        return Some(Trigger {
            happening,
            subject: own.who.that(Test::Status(Status::Defending)),
            foe: Some(subject.who.group()),
        });
    }
    let has_foe = !matches!(happening, Moves | Redeploys);
    (has_foe || foe.is_none()).then_some(Trigger { happening, subject, foe })
}

/// What follows "when".
pub(super) fn clause(p: &mut Text, is_after: bool) -> Option<Trigger> {
    let done_by_you = |p: &mut Text| {
        let happening =
            p.one_of(&[("you play_a_card_to? redeploy", Happening::Redeploys), ("you move", Happening::Moves)])?;
        let anyone = Who::All(Side::Friendly).group();
        let subject = p.after("a card 's figures / a card", |_| Some(anyone.clone())).or_else(|| p.attempt(someone));
        let others = Test::OfCard(Who::This).not();
        let subject = subject.or_else(|| {
            p.need("another card").filter(|()| !p.memory.is_base).map(|()| Who::All(Side::Friendly).that(others))
        });
        let mut subject = subject.unwrap_or(anyone);
        if happening == Happening::Moves {
            p.took("and resolve its|any|their fights");
            p.after("so_that_it_is|to|into?", modifiers)
                .unwrap_or_default()
                .into_iter()
                .for_each(|test| narrow(&mut subject, test));
        }
        let who = if subject.who == Who::All(Side::Any) { Who::All(Side::Friendly) } else { subject.who };
        Some(Trigger { happening, subject: Group { who, ..subject }, foe: None })
    };
    p.first(&[
        &done_by_you,
        &|p| {
            let is_before = p.word_at(p.at.saturating_sub(1)) == "before";
            p.need("the? roll? cards are drawn|revealed in_a_fight|for_a_fight|in_combat? / both players|sides draw / the draw")?;
            let is_any = p.took("in one of your fights / in any fight of_yours?");
            p.took("in|for its|her|this_'s|this_figure_'s fight~ / in a fight with|involving this|it figure?");
            let subject = if is_any { Who::All(Side::Friendly) } else { p.memory.you() }.group();
            Some(Trigger { happening: if is_before { Happening::Fights } else { Happening::Draws }, subject, foe: None })
        },
        &|p| {
            let subject = if p.took("you") { p.memory.you().group() } else { someone(p)? };
            // What the foe is compared with.
            let outer = p.memory.subject;
            p.memory.subject = outer.or(Some(Who::It));
            deed(p, subject, is_after).inspect(|_| p.memory.subject = outer)
        },
        &|p| deed(p, p.memory.subject?.group(), is_after),
        &|p| {
            let parts = [("move", Happening::Moves), ("fight~", Happening::Fought)];
            let happening = p.after("its|her|their|this_'s|this_figure_'s", |p| p.one_of(&parts)).filter(|_| is_after && !p.memory.is_base)?;
            Some(Trigger { happening, subject: Who::This.group(), foe: None })
        },
        &|p| {
            p.need("a tie / its|her|this_'s|this_figure_'s fight is_a_tie|is_tied|ends_in_a_tie").map(|()| Trigger { happening: Happening::Ties, subject: p.memory.you().group(), foe: None })
        },
    ])
}

/// Makes the trigger what the rest of the ability speaks of.
pub(super) fn remember(p: &mut Text, trigger: &Trigger) {
    p.memory.happening = Some(trigger.happening);
    if !matches!(trigger.happening, Happening::Turn(_) | Happening::GameStarts) {
        p.memory.speak_of(trigger.subject.who);
        p.memory.has_foe = !matches!(trigger.happening, Happening::Moves | Happening::Redeploys);
        p.memory.has_result = p.memory.has_foe && !matches!(trigger.happening, Happening::Fights | Happening::Draws);
        let is = |status| trigger.subject.tests.contains(&Test::Status(status));
        p.memory.is_attacker = (is(Status::Attacking) || is(Status::Defending)).then(|| is(Status::Attacking));
        p.memory.has_won = match trigger.happening {
            Happening::Wins | Happening::KnocksOut => Some(true),
            Happening::Loses | Happening::Falls | Happening::WouldFall => Some(false),
            _ => None,
        };
        p.memory.has_two_parties =
            trigger.foe.is_some() && matches!(trigger.subject.who, Who::This | Who::Squad | Who::All(Side::Friendly));
        p.memory.it = p.memory.it.filter(|_| trigger.foe.is_none());
    }
}

/// Other games' short names for a trigger.
pub(super) const HEADINGS: [(&str, Happening); 9] = [
    ("after your turn / end of turn|your_turn", Happening::Turn(Edge::End)),
    ("last words|gasp / deathrattle / on death|knockout|knock_out|knock-out", Happening::Falls),
    ("battlecry / on redeploy|redeployment|arrival", Happening::Redeploys),
    ("after a|each? combat|fight", Happening::Fought),
    ("before a|the? combat|fight|draw", Happening::Fights),
    ("on a? win|victory", Happening::Wins),
    ("on move", Happening::Moves),
    ("start of game|the_game / after set-up|setup|deployment", Happening::GameStarts),
    ("start of turn|your_turn / your turn starts", Happening::Turn(Edge::Start)),
];

fn heading(p: &mut Text) -> Option<Trigger> {
    let happening = p.one_of(&HEADINGS).filter(|_| p.sees(":|,|-"))?;
    let subject = match happening {
        Happening::GameStarts => Who::All(Side::Any),
        Happening::Turn(_) => Who::All(Side::Friendly),
        _ => p.memory.you(),
    };
    Some(Trigger { happening, subject: subject.group(), foe: None })
}

/// "KO'd in a fight:", with neither "when" nor a subject.
fn bare(p: &mut Text) -> Option<Trigger> {
    deed(p, p.memory.you().group(), false).filter(|_| p.sees(":"))
}

pub(super) fn trigger(p: &mut Text) -> Option<Trigger> {
    let found = p.attempt(of_a_turn).or_else(|| p.attempt(heading)).or_else(|| p.attempt(bare)).or_else(|| {
        let is_after =
            p.one_of(&[("when|if|before|on|upon|each_time|every_time", false), ("immediately|right? after", true)])?;
        clause(p, is_after)
    })?;
    remember(p, &found);
    Some(found)
}
