//! Lasting text whose subject is not the figure that has the grant.

use super::grants::{EVEN_IF_BLOCKED, grants, redeployment_site, worth};
use super::memory::Text;
use super::nouns::{INFINITY, named, noun};
use super::triggers::clause;
use crate::games::skirmish::cards::{
    Ability, Amount, Grant, Ground, Group, Happening, Side, Status, Terrain, Test, Trait, Who,
};

/// "Walls and other figures", as things that a card is no longer kept from.
fn solids(p: &mut Text) -> Option<Vec<Grant>> {
    let solid = |p: &mut Text| {
        p.one_of(&[
            ("walls", Trait::Ignores(Terrain::Wall)),
            ("other? figures", Trait::IgnoresFigures),
            ("other? friends|friendly_figures / your other? figures", Trait::IgnoresFriends),
        ])
    };
    Some([solid(p)?].into_iter().chain(p.after("and|or", solid)).map(Grant::Trait).collect())
}

/// "Cover gives this +2 combat instead of +1".
fn terrain_worth(p: &mut Text) -> Option<(Group, Vec<Grant>)> {
    let kinds = [("cover", (Terrain::Cover, 1)), ("a? hazard~", (Terrain::Hazard, -1))];
    let side = if p.sees("your cover|hazard~") && p.took("your") { Side::Friendly } else { Side::Any };
    let giver = p.before(|p| p.one_of(&kinds), "give~");
    (giver.is_some() || side == Side::Any).then_some(())?;
    let figures = p.attempt(subject).or(p.memory.subject.filter(|_| giver.is_none()).map(Who::group))?;
    p.took("get~|gain~");
    let worth = p.signed_number()?;
    p.took("combat");
    let (kind, usual) = giver.or_else(|| p.after("from", |p| p.one_of(&kinds)))?;
    p.after("instead of", Text::signed_number).filter(|&stated| stated == usual && worth != usual)?;
    let toucher = if figures.who == Who::This { Who::This } else { Who::It };
    let pieces = Amount::Pieces(Ground { kind: Some(kind), side }, toucher.group(), 0);
    Some((
        figures,
        vec![Grant::Combat(if worth - usual == 1 { pieces } else { Amount::Times(worth - usual, Box::new(pieces)) })],
    ))
}

pub(super) fn turned_round(p: &mut Text) -> Option<(Group, Vec<Grant>)> {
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
            p.need("that fight can't knock it|her out / if it loses or_ties? that|this? fight|combat? , nothing happens to_it? / if it loses or_ties? that|this? fight|combat? , it is not knocked out").filter(|()| p.memory.has_range)?;
            Some((Who::This.that(Test::Status(Status::AtRange)), vec![Grant::Trait(Trait::CantFall)]))
        },
        &|p| {
            let who = p.after("hazards do_not|don't|never affect|bother|hurt|reduce|lower|penalise|penalize / hazards have no effect on", subject)?;
            p.took("'s combat");
            Some((who, vec![Grant::Trait(Trait::Ignores(Terrain::Hazard))]))
        },
        &|p| {
            let who = p.after("enemy|other powers|abilities|effects|text can't move|push / enemies can't push|move", subject)?;
            Some((who, vec![Grant::Trait(Trait::Immovable)]))
        },
        &|p| {
            p.need("a|an|any? enemy|enemies figure~? can't attack|engage|start_a_fight_with|start_fights_with")?;
            Some((subject(p)?, vec![Grant::Trait(Trait::CantBeAttacked)]))
        },
        &|p| {
            let who = p.after("cover does_not|doesn't help|protect|count_for / cover gives no bonus to", subject)?;
            Some((who, vec![Grant::Trait(Trait::Ignores(Terrain::Cover))]))
        },
        &|p| {
            p.need("ignore~ the|its|an|your? enemy|opponent|foe 's? cover bonus?")?;
            Some((foes_of(own.clone()), vec![Grant::Trait(Trait::Ignores(Terrain::Cover))]))
        },
        &|p| {
            let sign = p.one_of(&[("add", 1), ("subtract", -1)])?;
            let grants = vec![Grant::Roll(Amount::Fixed(sign * p.figure()?))];
            p.need("to|from the|any|every|each roll|card you_draw|drawn")?;
            Some((p.after("for|by", subject).unwrap_or(own.clone()), grants))
        },
        &|p| {
            let foes = p.after("ignore~|cancel~ the power~|ability|abilities|text of", subject).or_else(|| {
                p.need("enemy powers|abilities have_no_effect|do_not_work|don't_work|do_not_apply|are_ignored in_its_fights|in_her_fights|in_this_'s_fights|in_this_figure_'s_fights|in_fights_with_this_figure|in_fights_with_this")?;
                Some(foes_of(own.clone()))
            })?;
            Some((foes, vec![Grant::Trait(Trait::Silenced)]))
        },
        &|p| {
            p.need("your|the opponent|enemy").filter(|()| p.has_said(0, "fight~|attack~|attacked") && p.sees("draws|must"))?;
            p.took("must");
            Some((foes_of(own.clone()), grants(p)?))
        },
        &|p| {
            let who = p.after("you may|can redeploy", |p| Some(p.attempt(named).map_or(own.clone(), Who::group)))?;
            p.need(EVEN_IF_BLOCKED).map(|()| (who, vec![Grant::Trait(Trait::IgnoresBlockades)]))
        },
        &terrain_worth,
        &|p| Some((own.clone(), p.after("its|their|her|this card~ ignore~", solids)?)),
        &|p| {
            p.need("cancel~|ignore~|negate~ the|its|your enemy|opponent|foe figure? 's power~|ability|abilities")?;
            p.took("for|in|during this|that|the|a fight|combat");
            Some((foes_of(own.clone()), vec![Grant::Trait(Trait::Silenced)]))
        },
        &|p| {
            p.need("you|this|this_figure|these_figures|it? may|can lay its|their|her|this card / its|their|her|this|this_figure_'s|your card~ may|can")?;
            p.need("be_laid|be_placed? so_that_it|so_it? touch~|overlap~|touching|overlapping|over|across|on_top_of|through or_overlapping|or_overlap?")?;
            Some((own.clone(), solids(p)?))
        },
        &|p| {
            let start = p.at;
            p.need("on|in a tie , / if|when this|it figure? ties a_fight? , / when|if a|the|its|her|this_'s|this_figure_'s fight is_a_tie|is_tied|ends_in_a_tie|ends_in_equal_totals , / on equal totals , / if|when the? totals are equal|tied in_its_fight|in_her_fight|in_this_'s_fight|in_this_figure_'s_fight? ,")?;
            if p.took("neither figure|fighter|side? is knocked out") {
                let grants = vec![Grant::Trait(Trait::SurvivesTies)];
                (p.rest().is_empty() && start == 0).then_some(())?;
                p.memory.implied.push(Ability::Lasting { figures: foes_of(own.clone()), grants: grants.clone(), condition: None });
                return Some((own.clone(), grants));
            }
            let wins = |p: &mut Text| p.before(subject, "win~ instead?").map(|who| (who, Trait::WinsTies));
            let (who, found) = p.attempt(wins).or_else(|| {
                p.need("only the|its|her enemy|other|opponent|foe figure? is knocked out").map(|()| (own.clone(), Trait::SurvivesTies))
            })?;
            Some((who, vec![Grant::Trait(found)]))
        },
    ])
}

pub(super) fn foes_of(group: Group) -> Group {
    Who::All(Side::Enemy).that(Test::Fighting(Box::new(group)))
}

pub(super) fn subject(p: &mut Text) -> Option<Group> {
    let found = if p.took("you") { p.memory.you().group() } else { noun(p)?.whichever()? };
    // With one of a squad out, "the other" is whoever stands.
    let is_the_rest = found == Who::Squad.that(Test::OtherThan(Who::This)) && p.has_said(0, "out");
    let found = if is_the_rest { Who::Squad.group() } else { found };
    Some(if found.who == Who::Foe { foes_of(p.memory.you().group()) } else { found })
}
