//! What a figure can have: bonuses, and ways in which the rules differ for it.

use super::counts::{counted, times};
use super::memory::Text;
use super::nouns::{INFINITY, place};
use super::places::{length, nearness, terrain_kind};
use crate::games::skirmish::cards::{Amount, Grant, Ground, Halves, Place, Side, Terrain, Trait};

const MOST_MOVES: i16 = 5;
pub(super) const EVEN_IF_BLOCKED: &str = "even? while|if|when an enemy figure? touches|is_touching your|this|its base";

/// Each with the words that `check` says for it.
pub(super) const TRAITS: [(&str, Trait, &str); 17] = [
    (
        "can't move|be_moved unless|except it|they? end~|finish~|to_end its_move|their_move|that_move|the_move|up? touching it|her|this|a_figure_from_this_squad figure? / can|may only move to|into touch|contact_with|engage it|her|this figure?",
        Trait::Held,
        "may only move to touch this figure",
    ),
    (
        "ignore~ other? friends|friendly_figures when_moving|while_moving? / can|may move through|over|past friends|friendly_figures",
        Trait::IgnoresFriends,
        "ignores friendly figures",
    ),
    (
        "can't be pushed|moved|pulled|displaced or_pulled|or_pushed|or_moved|or_swapped|,_pulled_or_swapped|,_pulled_,_or_swapped? by enemy|other|enemy_'s|any? power~|text|effects|abilities|enemies / can't be pushed or pulled|moved",
        Trait::Immovable,
        "can't be moved by enemy powers",
    ),
    (
        "always? win~ all|on|any|its|her|their? ties|a_tie|tied_fights|tied_combat|fights_in_which_the_totals_are_equal|fights_with_equal_totals|on_equal_totals|when_totals_are_equal|if_totals_are_equal|when_the_totals_are_equal",
        Trait::WinsTies,
        "wins ties",
    ),
    ("always? lose~ all|on? ties|a_tie|tied_fights", Trait::LosesTies, "loses ties"),
    (
        "survive~ ties|a_tie / is_not|are_not|can't_be|is_never knocked out by|in|on a_tie|ties",
        Trait::SurvivesTies,
        "survives ties",
    ),
    ("can't be knocked out / is|are never|not knocked out", Trait::CantFall, "can't be knocked out"),
    (
        "draw~ two|2 cards|of_your_cards? for_your_roll|for_its_roll? instead_of_one|instead_of_1? in_combat|in_a_fight|in_fights|for_your_roll|for_its_roll|for_it? ,? and|then? use~|keep~|pick~|choose~|take~|using|keeping the|whichever? higher|highest|better|best|one|either|which_to_use|which_one_to_use|which_roll_to_use|which_card_to_use|which_counts roll|one|card|is_higher|to_use? as_your_roll|as_its_roll?",
        Trait::DrawsBest,
        "draws 2 cards and uses the higher",
    ),
    (
        "draw~ two|2 cards|of_your_cards? instead_of_one|instead_of_1? in_combat|in_a_fight|in_fights? ,? and|then? use~|keep~|take~|must_use|using|keeping the lower|lowest|worse|worst roll|one|card?",
        Trait::DrawsWorst,
        "draws 2 cards and uses the lower",
    ),
    ("can|may move through|over|past walls", Trait::Ignores(Terrain::Wall), "ignores walls"),
    (
        "ignore~ other? figures when_moving|while_moving? / can|may move through|over|past other? figures",
        Trait::IgnoresFigures,
        "ignores other figures",
    ),
    (
        "can|may redeploy|be_redeployed even? while|if|when an enemy figure? touches|is_touching your|this|its|her base / ignore~ blockades",
        Trait::IgnoresBlockades,
        "may redeploy even while an enemy touches your base",
    ),
    ("can? only? move~ only|at? half a_card|speed|distance|as_far", Trait::Slow, "moves only half a card"),
    ("can't move|be_moved away? / never move~", Trait::CantMove, "can't move"),
    ("can't attack|start_a_fight|start_fights / never attack~", Trait::CantAttack, "can't attack"),
    ("can't be attacked|engaged", Trait::CantBeAttacked, "can't be attacked"),
    ("can't redeploy|be_redeployed / never redeploy~", Trait::CantRedeploy, "can't be redeployed"),
];

/// ", up to +3".
pub(super) fn most(p: &mut Text) -> Option<i16> {
    p.need(",? up to a_maximum_of|a_max_of? / ,? to a maximum|max of / ,? max|maximum|at_most|limit of? / ,? stacking up to")?;
    p.attempt(Text::signed_number)
        .or_else(|| p.figure())
        .filter(|&most| most > 0)
        .inspect(|_| _ = p.took("combat|total"))
}

/// "+1 combat for each enemy touching it".
fn bonus(p: &mut Text) -> Option<Grant> {
    let start = p.at;
    p.took("has|have|get~|gain~|take~|suffer~|receive~|fight~_at|fight~_with|is_at|are_at|add~|subtract~");
    p.took("an additional|extra / another");
    let number = p.attempt(Text::signed_number).or_else(|| {
        let sign = i16::from(p.has_said(start, "add~")) - i16::from(p.has_said(start, "subtract~"));
        p.figure().filter(|_| sign != 0).map(|number| sign * number)
    })?;
    let is_combat = p.one_of(&[
        ("to|from|on? its|their|her|the|your|all|every? drawn? roll~", false),
        ("to|in|from? its|their|her|your? combat|total value|total?", true),
    ]);
    // "+2 instead of -1" takes the place of what terrain gives.
    let has = |word: &str| p.tokens.iter().any(|token| token.word.starts_with(word));
    let usual = i16::from(has("cover")) - i16::from(has("hazard"));
    let number =
        number - p.after("instead of / , not", |p| p.signed_number().filter(|&stated| stated == usual)).unwrap_or(0);
    let mut amount = Amount::Fixed(number);
    let from_terrain = |p: &mut Text| {
        let kind = p.after("from", terrain_kind).filter(|_| p.has_said(start, "additional|extra"))?;
        Some(Amount::Pieces(Ground { kind, side: Side::Any }, p.memory.subject?.group(), 0))
    };
    if let Some(each) = p.attempt(from_terrain).or_else(|| p.after("for each|every of? / per", counted)) {
        amount = if number == 1 { each } else { Amount::Times(number, Box::new(each)) };
        if let Some(most) = p.attempt(|p| most(p).filter(|_| number > 0)) {
            amount = Amount::AtMost(Box::new(amount), most);
        }
    }
    Some(if is_combat.unwrap_or(true) { Grant::Combat(amount) } else { Grant::Roll(amount) })
}

fn ignoring(p: &mut Text) -> Option<Vec<Grant>> {
    p.need("ignore~ the_penalty_from|the_penalty_of|the_effects_of? / is|are immune to / is|are not affected|blocked by / is|are unaffected by / get~|gain~|take~|suffer~ no combat? bonus_from|benefit_from|penalty_from? / get~|gain~ nothing from / do_not|don't|does_not|doesn't|can't benefit_from|use|get_a_bonus_from")?;
    let mut kinds = Vec::new();
    while kinds.is_empty() || p.attempt(|p| p.need(",|and|or").filter(|()| p.sees("wall~|cover|hazard~"))).is_some() {
        kinds.extend(terrain_kind(p)?.map_or(Terrain::ALL[..3].to_vec(), |kind| vec![kind]));
    }
    p.took("bonus~|penalty|penalties");
    p.took("when|while moving");
    if kinds == [Terrain::Wall] && p.took("and other? figures") {
        return Some(vec![Grant::Trait(Trait::Ignores(Terrain::Wall)), Grant::Trait(Trait::IgnoresFigures)]);
    }
    (!kinds.contains(&Terrain::Flag))
        .then(|| kinds.into_iter().map(|kind| Grant::Trait(Trait::Ignores(kind))).collect())
}

fn moves(p: &mut Text) -> Option<Grant> {
    let start = p.at;
    p.need("can|may? move~ up_to?")?;
    let (times, despite_fights) = match p.attempt(times) {
        Some(times) => (times, true),
        None => (p.before(Text::figure, "cards instead_of_1|instead_of_one?")?, false),
    };
    p.took("each|per|a|in_a|in_one turn / in a row");
    let despite_fights = despite_fights && !p.took(", but can|may? only fight~ after the second|last move / if|as_long_as the|its first move does_not|doesn't start a fight");
    if !(2..=MOST_MOVES).contains(&times) {
        return p.object(start, format!("a figure may be given 2 to {MOST_MOVES} moves"));
    }
    Some(Grant::Moves { times: times as u8, despite_fights })
}

/// "An enemy within 1 card", "from 2 cards away", after "attack".
pub(super) fn within_range(p: &mut Text) -> Option<Halves> {
    p.took("a|an|one|any? enemy|enemies? figure~? that_is|that_are? from|at? up_to|within|a_range_of?");
    let halves = if p.took("in contact") { 0 } else { length(p)? };
    p.took("away / of it|this|her figure?");
    p.took(",? without touching it|them? / as if touching it|them? / as if they were touching");
    p.memory.has_range = true;
    Some(halves)
}

fn range(p: &mut Text) -> Option<Grant> {
    let in_cards = |p: &mut Text| Some(2 * p.figure().filter(|cards| (1..=120).contains(cards))? as Halves);
    let stated = p.after("has|have? a? range|ranged|reach of?", |p| p.attempt(length).or_else(|| in_cards(p)));
    p.memory.has_range |= stated.is_some();
    stated.or_else(|| p.after("can|may attack|fight|shoot|engage|start_a_fight_with", within_range)).map(Grant::Range)
}

/// "Touching any friendly figure", as a place to come back at.
pub(super) fn redeployment_site(p: &mut Text) -> Option<Grant> {
    let start = p.at;
    let site = p.after("at", |p| place(p).filter(|found| *found == Place::Centre)).or_else(|| {
        nearness(p).filter(|(halves, _)| *halves == 0)?;
        place(p)
    })?;
    p.took(",? instead_of|as_well_as|or|rather_than touching|at? your|the|its|this|her base / instead");
    if matches!(site, Place::Base(_)) {
        return p.object(start, "text can add terrain, figures or the centre as places to redeploy at, but no base");
    }
    Some(Grant::RedeploysAt(site))
}

/// "Counts as 0", after "infinity".
pub(super) fn worth(p: &mut Text) -> Option<Grant> {
    p.need("only? count~|is_treated|is? as? a? roll_of?")?;
    if p.took("zero") { Some(Grant::Infinity(0)) } else { p.figure().map(Grant::Infinity) }
}

fn grant(p: &mut Text) -> Option<Vec<Grant>> {
    let one = p.first(&[
        &|p| TRAITS.iter().find(|(phrase, ..)| p.took(phrase)).map(|(_, found, _)| Grant::Trait(*found)),
        &|p| p.need("lose~|ignore~ its|their|all|her power~|ability|abilities|text / has|have? no powers|abilities / can't use its|their? power~|ability|abilities").map(|()| Grant::Trait(Trait::Silenced)),
        &|p| {
            p.need("use~|copy|copies its|her|the|their opponent|foe|enemy figure? 's printed? combat value? instead_of_its_own|instead_of_her_own|in_place_of_its_own? / its|her|'s? combat becomes|is|counts_as equal_to? its|her|the? opponent|foe|enemy figure? 's printed? combat / has the same combat as its|her|the opponent|foe / 's|its|her combat is|becomes equal to its|her|the opponent|foe|enemy 's")
                .map(|()| Grant::Combat(Amount::FoesLead))
        },
        &|p| {
            let number = p.first(&[
                &|p| p.after("has|have|use~|fight~_with|fight~_at a? printed|base? combat value? of?", Text::figure),
                &|p| p.after("its|her|their|'s printed|base? combat becomes|is|counts_as", Text::figure),
                &|p| p.after("count~|treat~ its|her|their printed? combat as", Text::figure),
            ])?;
            p.took(",? in_place_of|instead_of its|their own / , whatever its card says / instead");
            (!p.sees("or")).then_some(Grant::Combat(Amount::Shortfall(number)))
        },
        &|p| {
            p.need("treat~|count~ hazards as cover")?;
            let hazards = Amount::Pieces(Ground { kind: Some(Terrain::Hazard), side: Side::Any }, p.memory.subject?.group(), 0);
            Some(Grant::Combat(Amount::Times(2, Box::new(hazards))))
        },
        &bonus,
        &moves,
        &range,
        &|p| p.after("can|may also? redeploy|be_redeployed|come_back", redeployment_site),
        &|p| p.after("treat~|count~", |p| p.after("a_drawn|its_drawn|their_drawn?", |p| p.after(INFINITY, worth))),
    ]);
    one.map(|one| vec![one]).or_else(|| p.attempt(ignoring))
}

pub(super) fn grants(p: &mut Text) -> Option<Vec<Grant>> {
    p.took("also|each|all");
    let mut all = grant(p)?;
    while let Some(more) = p.after(",? and|but / ,", grant) {
        all.extend(more);
    }
    Some(all)
}
