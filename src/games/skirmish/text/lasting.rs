//! Text that holds for as long as its figure stands: who has what, and while what is so.

use super::conditions::condition;
use super::grants::{grants, redeployment_site, worth};
use super::memory::Text;
use super::nouns::{INFINITY, modifiers, named, narrow, noun, number};
use super::triggers::clause;
use crate::games::skirmish::cards::{Ability, Condition, Grant, Group, Happening, Side, Terrain, Test, Trait, Who};
use crate::games::skirmish::cards::{Amount, Ground, Status};

fn foes_of(group: Group) -> Group {
    Who::All(Side::Enemy).that(Test::Fighting(Box::new(group)))
}

fn subject(p: &mut Text) -> Option<Group> {
    let found = if p.took("you") { p.memory.you().group() } else { noun(p)?.whichever()? };
    Some(if found.who == Who::Foe { foes_of(p.memory.you().group()) } else { found })
}

/// "Walls and other figures", as things that a card is no longer kept from.
fn solids(p: &mut Text) -> Option<Vec<Grant>> {
    let solid =
        |p: &mut Text| p.one_of(&[("walls", Trait::Ignores(Terrain::Wall)), ("other? figures", Trait::IgnoresFigures)]);
    Some([solid(p)?].into_iter().chain(p.after("and|or", solid)).map(Grant::Trait).collect())
}

/// "Cover gives this +2 combat instead of +1".
fn terrain_worth(p: &mut Text) -> Option<(Group, Vec<Grant>)> {
    let kinds = [("cover", (Terrain::Cover, 1)), ("a? hazard~", (Terrain::Hazard, -1))];
    let giver = p.before(|p| p.one_of(&kinds), "give~");
    let figures = p.attempt(subject).or(p.memory.subject.filter(|_| giver.is_none()).map(Who::group))?;
    p.took("get~|gain~");
    let worth = p.signed_number()?;
    p.took("combat");
    let (kind, usual) = giver.or_else(|| p.after("from", |p| p.one_of(&kinds)))?;
    p.after("instead of", Text::signed_number).filter(|&stated| stated == usual && worth != usual)?;
    let toucher = if figures.who == Who::This { Who::This } else { Who::It };
    let pieces = Amount::Pieces(Ground { kind: Some(kind), side: Side::Any }, toucher.group(), 0);
    Some((
        figures,
        vec![Grant::Combat(if worth - usual == 1 { pieces } else { Amount::Times(worth - usual, Box::new(pieces)) })],
    ))
}

/// Sentences whose subject is not the figure that has the grant.
fn turned_round(p: &mut Text) -> Option<(Group, Vec<Grant>)> {
    let own = p.memory.you().group();
    let against =
        |p: &mut Text| p.after("drawn|used? against / in a fight against|with / while|when fighting", subject);
    p.first(&[
        &|p| {
            let is_command = p.took("treat|count");
            let is_theirs = p.took("an|the|any|your? enemy|opponent|foe 's? / its opponent|foe 's");
            p.need(INFINITY)?;
            let early = against(p);
            let grant = worth(p).filter(|_| is_command || !p.has_said(0, "treat"))?;
            if let Some(victims) = p.after("for", subject) {
                return Some((victims, vec![grant])).filter(|_| early.is_none() && !is_theirs);
            }
            let victim = early.or_else(|| against(p));
            (is_theirs || victim.is_some()).then(|| (foes_of(victim.unwrap_or(own.clone())), vec![grant]))
        },
        &|p| {
            let found = solids(p)?;
            p.need("do_not|don't|never block")?;
            let who = if p.took("its|her|your card~") { own.clone() } else { subject(p)? };
            p.took("'s card|movement");
            p.took("when|while you_lay_it_to_move|moving|it_moves");
            p.took(", though|but it|they still? can't end|stop its_move|a_move|their_move? on one|them|a_wall");
            Some((who, found))
        },
        &|p| {
            let who = p.after("you may|can redeploy", |p| {
                let named = p.one_of(&[("your? figures / a figure", Who::All(Side::Friendly))]).or_else(|| p.attempt(named));
                Some(named.map_or(own.clone(), Who::group))
            })?;
            Some((who, vec![redeployment_site(p)?]))
        },
        &|p| {
            let found = p.after("when|if", |p| clause(p, false)).filter(|found| found.happening == Happening::Redeploys)?;
            p.need(", you_may place|put|deploy it|them|its_figures|her|figures|your_figures / , it|they|your_figures may|can be_placed|come_back")?;
            Some((found.subject, vec![redeployment_site(p)?]))
        },
        &|p| {
            p.need("when|if you|it|this figure? draw~")?;
            p.need(INFINITY)?;
            let who = p.after("for", subject).unwrap_or(own.clone());
            p.need(", treat|count? it")?;
            Some((who, vec![worth(p)?]))
        },
        &|p| {
            p.need("when|if an|the|your|its enemy|opponent|foe figure?")?;
            let early = p.after("fighting", subject);
            p.need("draws").and_then(|()| p.need(INFINITY))?;
            let victim = early.or_else(|| against(p)).unwrap_or(own.clone());
            p.need(", treat|count it|its_roll|that_card|that_roll / , it|that_card|that_roll")?;
            Some((foes_of(victim), vec![worth(p)?]))
        },
        &|p| {
            p.need("if it loses or_ties? that|this? fight|combat? , nothing happens to_it? / if it loses or_ties? that|this? fight|combat? , it is not knocked out").filter(|()| p.memory.has_range)?;
            Some((Who::This.that(Test::Status(Status::AtRange)), vec![Grant::Trait(Trait::CantFall)]))
        },
        &|p| {
            let who = p.after("hazards do_not|don't|never affect|bother|hurt", subject)?;
            Some((who, vec![Grant::Trait(Trait::Ignores(Terrain::Hazard))]))
        },
        &terrain_worth,
        &|p| Some((own.clone(), p.after("its|their|her|this card~ ignore~", solids)?)),
        &|p| {
            p.need("cancel~|ignore~|negate~ the|its|your enemy|opponent|foe figure? 's power~|ability|abilities")?;
            p.took("for|in|during this|that|the|a fight|combat");
            Some((foes_of(own.clone()), vec![Grant::Trait(Trait::Silenced)]))
        },
        &|p| {
            p.need("you? may|can lay its|their|her|this card / its|their|her|this|this_figure_'s|your card~ may|can")?;
            p.need("be_laid? touch|overlap|touching|over|across|on_top_of")?;
            Some((own.clone(), solids(p)?))
        },
        &|p| {
            p.need("on|in a tie , / when|if a|the fight is a_tie|tied ,")?;
            let wins = |p: &mut Text| p.before(subject, "win~ instead?").map(|who| (who, Trait::WinsTies));
            let (who, found) = p.attempt(wins).or_else(|| {
                p.need("only the enemy|other figure? is knocked out").map(|()| (own.clone(), Trait::SurvivesTies))
            })?;
            Some((who, vec![Grant::Trait(found)]))
        },
    ])
}

/// "While attacking", "if it is touching cover", "when this fights a squad", "on your turn".
pub(super) fn circumstance(p: &mut Text) -> Option<Option<Condition>> {
    let of_subject = |p: &mut Text, tests: Vec<Test>| {
        let mut group = p.memory.subject?.group();
        tests.into_iter().for_each(|test| narrow(&mut group, test));
        Some((!group.tests.is_empty()).then(|| Condition::some(group)))
    };
    p.first(&[
        &|p| {
            p.need("when|if it loses or_ties? that_fight|that_combat?").filter(|()| p.memory.has_range)?;
            of_subject(p, vec![Test::Status(Status::AtRange)])
        },
        &|p| p.after("while|when|if|as_long_as|so_long_as", condition).map(Some),
        &|p| p.after("unless", condition).map(|found| Some(found.not())),
        &|p| {
            p.one_of(&[
                ("on|during your turn", Some(Condition::YourTurn)),
                ("on|during an|the|your opponent 's turn", Some(Condition::YourTurn.not())),
            ])
        },
        &|p| {
            let found =
                p.after("when|if", |p| clause(p, false)).filter(|found| found.happening == Happening::Fights)?;
            (found.subject.who == Who::This && p.memory.subject == Some(Who::This)).then_some(())?;
            of_subject(
                p,
                found.subject.tests.into_iter().chain(found.foe.map(|foe| Test::Fighting(Box::new(foe)))).collect(),
            )
        },
        &|p| {
            p.after("in|during", |p| {
                p.need("fights|combat / a|any|every fight|combat").filter(|()| !p.sees("with|against"))
            })
            .map(|()| None)
        },
        &|p| {
            p.need("when|if an enemy figure? attacks it|her|this figure?")
                .and_then(|()| of_subject(p, vec![Test::Status(Status::Defending)]))
        },
        &|p| {
            p.need("in|during that|such_a fight|combat / when|if it does|loses so? / this|that way")
                .filter(|()| p.memory.has_range)?;
            of_subject(p, vec![Test::Status(Status::AtRange)])
        },
        &|p| {
            p.need("when|while you move it|her|this|these? figure~? / when|while moving / when it|this figure? moves")
                .map(|()| None)
                .inspect(|_| p.memory.is_about_moving = true)
        },
        &|p| {
            let foe = p.after("by", subject).filter(|_| p.has_said(0, "knocked"))?;
            of_subject(p, vec![Test::Fighting(Box::new(foe))])
        },
        &|p| {
            p.after("against", |p| p.attempt(number))
                .and_then(|test| of_subject(p, vec![Test::Fighting(Box::new(Who::All(Side::Any).that(test)))]))
        },
        &|p| p.sees("no").then(|| noun(p).map(|found| Some(Condition::none(found.group))))?,
        &|p| modifiers(p).and_then(|tests| of_subject(p, tests)),
    ])
}

pub(super) fn lasting(p: &mut Text) -> Option<Ability> {
    let is_plainly_one = p.sees("while|as|unless|during|in|against");
    p.attempt(|p| with_opening(p, None)).or_else(|| {
        let comma = p.rest().iter().position(|token| token.word == "," || token.word == ":")?;
        let rule = |p: &mut Text| with_opening(p, Some(comma));
        if is_plainly_one { p.attempt(rule) } else { p.quietly(rule) }
    })
}

/// `opening` is the length of a condition that comes first.
fn with_opening(p: &mut Text, opening: Option<usize>) -> Option<Ability> {
    p.memory.has_foe = true;
    opening.is_none().then(|| p.took("during|in combat|a_fight :"));
    // A condition that comes first may be about the subject, so it is read once that is known.
    let start = p.at;
    p.at += opening.map_or(0, |length| length + 1);
    let (mut figures, found) = p.attempt(turned_round).or_else(|| {
        let figures = p.before(subject, ":?").or_else(|| p.memory.subject.map(Who::group))?;
        p.memory.speak_of(figures.who);
        Some((figures, grants(p)?))
    })?;
    if figures != foes_of(p.memory.you().group()) || !matches!(found[..], [Grant::Infinity(_)]) {
        p.memory.speak_of(figures.who);
    }
    let mut conditions = Vec::new();
    while let Some(more) = p.after(",? but? only?", circumstance) {
        conditions.extend(more);
    }
    if figures.tests.iter().any(|test| matches!(test, Test::Fighting(_))) {
        p.took("until the end of the|that fight|combat / for|during the|that fight|combat");
    }
    p.end()?;
    if let Some(length) = opening {
        let end = std::mem::replace(&mut p.at, start);
        conditions.splice(0..0, circumstance(p).filter(|_| p.at == start + length)?);
        let is_harm = found
            .iter()
            .any(|grant| matches!(grant, Grant::Combat(Amount::Fixed(..0)) | Grant::Roll(Amount::Fixed(..0))));
        if is_harm
            && p.word_at(p.at + 1) == "it"
            && p.has_said(start, "attacks|fights|fighting|attacking")
            && p.has_said(start, "enemy|a|an")
        {
            return p.back_to(end).advise(
                start + length + 1,
                "this could mean either figure",
                "write \"this figure\" or \"its foe\"",
            );
        }
        p.at = end;
    }
    let is_about_moving =
        |grant: &Grant| matches!(grant, Grant::Trait(Trait::Ignores(Terrain::Wall) | Trait::IgnoresFigures));
    (!p.memory.is_about_moving || found.iter().all(is_about_moving)).then_some(())?;
    if figures.is_out()
        && !found.iter().all(|grant| {
            matches!(grant, Grant::RedeploysAt(_) | Grant::Trait(Trait::CantRedeploy | Trait::IgnoresBlockades))
        })
    {
        return p.object(start, "a figure that is knocked out neither moves nor fights, so this can never take effect");
    }
    if figures.who == Who::This && !figures.tests.is_empty() {
        conditions.insert(0, Condition::some(std::mem::replace(&mut figures, Who::This.group())));
    }
    Some(Ability::Lasting { figures, grants: found, condition: conditions.into_iter().reduce(Condition::and) })
}
