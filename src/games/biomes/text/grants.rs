//! What a piece, a card or a player can be given: bonuses, keywords, abilities, bans and changes to damage.

use super::amounts::{Lead, expression, some};
use super::groups::phrase;
use super::memory::Text;
use super::players::{player, possessive};
use super::references::named;
use super::vocabulary::{POWER_KEYWORDS, cost_of, keyword_name, stat};
use crate::games::biomes::cards::{
    Ability, Amount, Duration, Grant, Group, Keyword, Kind, Limit, Manner, Modifier, Name, Power, Role,
};
use crate::games::biomes::cards::{Scaling, Stat, Test, Things, Who, Within};
use crate::language::{TextError, Token, keyword_at};

pub(super) const NEXT_TURN: Duration = Duration::During(Who::OwnerOf(Role::Each.of(Kind::Anything)));

/// What follows "can", "can't" or stands by itself, for each power that is no keyword. Our own wording is first.
pub(super) const POWER_PHRASES: [(&str, &[Power]); 30] = [
    (
        "can't be attacked or targeted? until it|this attacks|deals_damage / can't be attacked|targeted until it|this attacks",
        &[Power::Stealth],
    ),
    (
        "can't attack or|nor migrate|move / can't migrate|move or|nor attack / can't act",
        &[Power::CantAttack, Power::CantMigrate],
    ),
    ("can't attack enemy? aliens / can only attack biomes|stacks", &[Power::CantAttackAliens]),
    ("can't attack enemy? biomes|stacks", &[Power::CantAttackBiomes]),
    ("can only attack enemy? aliens / can attack only aliens", &[Power::CantAttackBiomes, Power::CantAttackEnergy]),
    (
        "can't attack energy directly? / can't attack the|your opponent 's_energy? directly? / can't attack players|directly",
        &[Power::CantAttackEnergy],
    ),
    ("can't attack", &[Power::CantAttack]),
    ("can't migrate|move away?", &[Power::CantMigrate]),
    ("can't evolve / can't be evolved", &[Power::CantEvolve]),
    ("can't be healed / can't heal", &[Power::CantBeHealed]),
    ("can't be covered", &[Power::CantBeCovered]),
    ("can't be settled / can't hold|host|support an? alien~", &[Power::CantBeSettled]),
    ("can't be attacked", &[Power::CantBeAttacked]),
    (
        "can't be destroyed by text|effects|card_effects / can't be destroyed by events or abilities",
        &[Power::Indestructible],
    ),
    (
        "can't be targeted|the_target by|of enemy|opponent|your_opponent_'s|the_opponent_'s events or|and abilities|effects / can't be targeted by the|your|an opponent~ 's_cards|'s_effects|'s_text? / can't be targeted by enemies|enemy_effects|enemy_cards|enemy_abilities / can't be the target of events or abilities your opponent~ control~",
        &[Power::Hexproof],
    ),
    ("can't be targeted|the_target|chosen by|of events or|and abilities|effects", &[Power::Shroud]),
    (
        "can't be targeted|the_target|chosen by|of enemy|opponent|your_opponent_'s|the_opponent_'s events / can't be the target of events your opponent~ control~|play~",
        &[Power::EnemyEventproof],
    ),
    ("can't be targeted|the_target|chosen by|of events", &[Power::Eventproof]),
    ("can't be targeted by_anything|by_effects?", &[Power::Shroud]),
    ("can't be played", &[Power::CantBePlayed]),
    (
        "can|may always? attack|reach|target|hit aliens_in|aliens_and_stacks_in|aliens_and_biomes_in|targets_in|into? the|your|enemy? enemy|opponent_'s? back zone|row aliens? / ignore~ the enemy? front zone|row / can|may attack any enemy? zone / can|may attack either zone",
        &[Power::ReachBack],
    ),
    (
        "can|may always? attack energy directly? / can|may always? attack the|your opponent 's_energy? directly?",
        &[Power::ReachEnergy],
    ),
    ("ignore~ guard|taunt", &[Power::IgnoresGuard]),
    (
        "ignore~ resistance~ / is|are not affected|reduced by resistance / ignore~ the defender 's resistance",
        &[Power::IgnoresResistance],
    ),
    ("has|have no weakness~ / ignore~|lose~ its|their weakness~ / ignore~ weakness", &[Power::NoWeakness]),
    (
        "can't starve / does|do not starve / never starve~ / is|are immune to starvation damage? / take~ no starvation damage / take~ no damage from starvation|starving / does|do not take|suffer starvation damage? / does|do not take damage from starvation / ignore~ starvation damage? / can't take starvation damage",
        &[Power::NoStarvation],
    ),
    ("cost~ no energy when it|they die~", &[Power::NoEnergyLoss]),
    (
        "can|may both? attack and migrate|move in|on|during? the? same? turn? / can|may both? migrate|move and still? attack in|on|during? the? same? turn? / can|may attack after migrating|moving|it_migrates / can|may migrate|move after attacking|it_attacks / can|may migrate|move for free / can|may migrate|move without using its|their|an action",
        &[Power::FreeMigration],
    ),
    (
        "can|may evolve on|in|during? the? same? turn it|they is|are|was|were played / can|may evolve on|in|during? the? same? turn it|they enter~ play / can|may evolve immediately|right_away / can|may evolve this turn ,? even|as if|though it was|had just|not? been? played this turn",
        &[Power::EarlyEvolution],
    ),
    (
        "fit~ on? any|every type of? biome|stack? / fit~ on? any|every biome|stack type|regardless_of_type? / can|may be played on any biome|stack type|regardless_of_type|of_any_type? / can|may be played on any type of biome|stack / can|may be played on a? biome~|stack~ of any type / ignore~ biome? type~ requirements?",
        &[Power::FitsAnyType],
    ),
];

const OTHER_POWER_PHRASES: [(&str, Power); 7] = [
    (
        "can|may attack on|in|during? the? same? turn it|they is|are|was|were played|summoned / can|may attack on|in|during? the? same? turn it|they enter~|arrive~|come~ play|into_play? / can|may attack immediately|right_away|at_once",
        Power::Haste,
    ),
    (
        "can|may attack twice|two_times each|per|a|every|in_a turn / can|may attack twice|two_times / attack~ twice each|per|a|every turn",
        Power::TwoAttacks,
    ),
    ("must be attacked first|if_able|if_possible", Power::Guard),
    ("is|are|become~|count~_as adaptable", Power::Adaptable),
    ("is|are|become~ indestructible", Power::Indestructible),
    ("can't draw cards|a_card?", Power::CantDraw),
    ("can't gain energy", Power::CantGainEnergy),
];

/// What adds nothing to reaching past the front zone, or to attacking energy.
const REGARDLESS: &str = ",? even if|when|while there is|are an? enemy? alien~ in the|their|your_opponent_'s enemy? front zone|row \
    / ,? even if|when|while an? enemy? alien~ is|are in the|their|your_opponent_'s enemy? front zone|row \
    / ,? even if|when|while the|their|your_opponent_'s|the_opponent_'s enemy? front zone|row is occupied|guarded|not_empty \
    / ,? even if|when|while the|their|your_opponent_'s|the_opponent_'s enemy? front zone|row has an? alien~ in_it? \
    / ,? even if|when|while the_opponent|your_opponent|they has|have|control~ an? alien~ in_play|in_the_front_zone|in_their_front_zone? \
    / ,? regardless of the enemy? front zone / ,? ignoring the enemy? front zone / as though|if the|their enemy? front zone were|was empty / as though|if there were no enemy? aliens in the|their enemy? front zone \
    / when attacking";

fn harm(is_dealt: bool, scaling: Scaling) -> Modifier {
    Modifier { is_dealt, scaling, other: None, manner: None, limit: Limit::None }
}

/// Whom damage is dealt to, or by: a group wherever it is, or a player.
fn party(p: &mut Text) -> Option<Group> {
    let anywhere = |group| Group { within: Within::Anywhere, ..group };
    let players = |owner| anywhere(Group { owner, ..Group::all(Kind::Player) });
    if let Some(who) =
        p.before(possessive, "energy").or_else(|| p.attempt(player)).or_else(|| p.one_of(&[("energy", Who::Opponent)]))
    {
        return Some(players(who));
    } else if let Some(Things::The(one)) = p.attempt(named) {
        return Some(anywhere(Group { tests: vec![Test::Is(one)], ..Group::all(one.kind) }));
    }
    p.took("a|an|any|all|each");
    let group = phrase(p)?.group;
    Some(anywhere(Group { kind: if group.kind == Kind::Stack { Kind::Biome } else { group.kind }, ..group }))
}

/// "From attacks", "to biomes", "when attacking a lava alien", "the first time each turn".
pub(super) fn circumstances(p: &mut Text, modifier: &mut Modifier) {
    loop {
        let is_dealt = modifier.is_dealt;
        let manner = p.one_of(&[
            ("from|by|with|on|in its|their|each|all|an|enemy? attack~", Manner::Attack),
            ("from|by text|card_text|effects|card_effects / from|by events and|or abilities", Manner::Text),
            ("from|by starvation|starving", Manner::Starvation),
        ]);
        let attack = if is_dealt {
            "when|while attacking / when it|they attack~"
        } else {
            "when|while attacked|defending / when it|they is|are attacked"
        };
        if let Some(manner) = manner.or_else(|| p.took(attack).then_some(Manner::Attack)) {
            modifier.manner = Some(manner);
            modifier.other = modifier.other.take().or_else(|| {
                p.attempt(|p| {
                    p.took("by|from|against|on");
                    (!p.sees("this_turn|it|this")).then(|| party(p))?
                })
            });
        } else if let Some(other) =
            p.after(if is_dealt { "to|against|vs" } else { "from|by" }, party).filter(|_| modifier.other.is_none())
        {
            modifier.other = Some(other);
            modifier.manner = modifier.manner.or(p.took("'s attacks").then_some(Manner::Attack));
        } else if let Some(limit) = p.one_of(&[
            (",? once each|per turn / the first time each turn", Limit::OncePerTurn),
            (",? once only / the first|next time", Limit::Once),
        ]) {
            modifier.limit = limit;
        } else {
            p.took(",? to a minimum of 0|zero / ,? minimum|min 0|zero / from all|any source~");
            return;
        }
    }
}

fn damage(p: &mut Text) -> Option<Vec<Grant>> {
    let is_dealt = p.one_of(&[("deal~|do~|inflict~", true), ("take~|receive~|suffer~", false)]);
    let mut scale = None;
    let mut modifier = match is_dealt {
        None if p.took(
            "is|are|become~ immune to all? damage / can't be damaged|dealt_damage / can't take damage / is|are immune",
        ) =>
        {
            harm(false, Scaling::Prevent)
        }
        None if p.took("ignore~ the next") => {
            Modifier { limit: Limit::Once, ..harm(false, Scaling::Absorb(p.before(Text::number, "damage")?)) }
        }
        None => return None,
        Some(is_dealt) => {
            let fixed = p.one_of(&[
                ("no", Scaling::Prevent),
                ("double|twice_as_much|twice_the", Scaling::Double),
                ("half", Scaling::Halve),
            ]);
            let scaling = match fixed
                .or_else(|| p.after("at most / no more than / a maximum of", Text::number).map(Scaling::AtMost))
            {
                Some(scaling) => scaling,
                None => {
                    let signed = p.attempt(Text::signed_number).map(|number| Lead::Known(Amount::Fixed(number)));
                    let lead =
                        signed.or_else(|| p.after("an additional|extra", super::amounts::lead)).or_else(|| {
                            let lead = p.attempt(super::amounts::lead).unwrap_or(Lead::Open(1));
                            Some(multiplied(lead, p.one_of(&[("more|extra|additional|bonus", 1), ("less|fewer", -1)])?))
                        })?;
                    scale = Some(lead);
                    Scaling::Prevent
                }
            };
            let manner = p.one_of(&[("attack|combat", Manner::Attack), ("starvation", Manner::Starvation)]);
            p.need("damage")?;
            p.took(",? rounded down");
            Modifier { manner, ..harm(is_dealt, scaling) }
        }
    };
    let scale = scale.map(|lead| lead.refine(p));
    circumstances(p, &mut modifier);
    if let Some(lead) = scale {
        modifier.scaling = Scaling::Add(lead.finish(p)?);
    }
    Some(vec![Grant::Harm(modifier)])
}

fn multiplied(lead: Lead, factor: i16) -> Lead {
    match lead {
        Lead::Known(amount) => Lead::Known(amount.times(factor)),
        Lead::Open(open) => Lead::Open(open * factor),
    }
}

fn needs(p: &mut Text, kind: Kind) -> Option<Vec<Grant>> {
    let cost = cost_of(p, kind);
    let usual = p.one_of(&[
        ("need~|consume~|require~|eat~", Stat::Consumption),
        ("cost~", cost),
        ("provide~|produce~|give~|is_worth|yield~|generate~", Stat::Resources),
    ])?;
    if p.took("no resources|energy / nothing / 0 energy|resources?") {
        return Some(vec![Grant::Set(
            if p.word_at(p.at - 1) == "energy" { Stat::Cost } else { usual },
            Amount::Fixed(0),
        )]);
    }
    let unit = |p: &mut Text| {
        p.one_of(&[
            ("energy", Stat::Cost),
            ("resource~|consumption", if usual == Stat::Resources { usual } else { Stat::Consumption }),
        ])
    };
    let signed = p.attempt(Text::signed_number).map(|number| Lead::Known(Amount::Fixed(number)));
    let is_signed = signed.is_some() || p.took("an additional|extra");
    let lead = signed.or_else(|| p.attempt(super::amounts::lead)).unwrap_or(if is_signed {
        Lead::Known(Amount::ONE)
    } else {
        Lead::Open(1)
    });
    let early = unit(p);
    let sign = p.one_of(&[("less|fewer", -1), ("more|extra|additional", 1)]).or(is_signed.then_some(1))?;
    let stat = early.or_else(|| unit(p)).unwrap_or(usual);
    p.took("to play|fit|be_played");
    let amount = multiplied(lead, sign).finish(p)?;
    p.took(",? to a minimum of 0|zero / ,? minimum|min 0|zero");
    Some(vec![Grant::Bonus(stat, amount)])
}

/// A keyword as it is given: a power, or the abilities that it stands for.
pub(super) fn keyword(p: &mut Text) -> Option<Grant> {
    let (lexicon, start) = (p.memory.lexicon, p.at);
    let own = keyword_at(p.rest(), &lexicon.keywords[..lexicon.own_keywords]);
    if let Some(power) = own.is_none().then(|| p.one_of(&POWER_KEYWORDS)).flatten() {
        return Some(Grant::Power(power));
    }
    let found = own.or_else(|| keyword_at(p.rest(), &lexicon.keywords))?;
    let (meaning, name) = (found.meaning(p.rest()), found.definition.name());
    p.at += found.length;
    match quoted(p, &meaning, Kind::Alien).or_else(|error| quoted(p, &meaning, Kind::Biome).map_err(|_| error)) {
        Ok(abilities) => Some(Grant::Abilities(Some((Name::new(&name), found.number)), abilities)),
        Err(error) => p.object(start, format!("in the keyword `{name}`, {}", error.message)),
    }
}

fn quoted(p: &Text, words: &[Token], kind: Kind) -> Result<Vec<Ability>, TextError> {
    (p.memory.lexicon.wholes.abilities)(&p.memory, words, kind)
}

fn quotation(p: &mut Text, kind: Kind) -> Option<Grant> {
    let start = p.at;
    p.need(":? \"")?;
    let length = p.rest().iter().position(|token| token.word == "\"").filter(|&length| length > 0)?;
    let words = &p.rest()[..length];
    p.at += length + 1;
    match quoted(p, words, kind) {
        Ok(abilities) => Some(Grant::Abilities(None, abilities)),
        Err(error) => p.object(start, format!("in these quotes, {}", error.message)),
    }
}

/// `sign` is what a number without one means, if it means anything.
fn bonus(p: &mut Text, kind: Kind, sign: Option<i16>) -> Option<(Stat, Lead)> {
    let open = p.one_of(&[("+x", Lead::Open(1)), ("-x", Lead::Open(-1))]);
    let signed = open.or_else(|| {
        p.took("an additional|extra / another");
        p.attempt(Text::signed_number).map(|number| Lead::Known(Amount::Fixed(number)))
    });
    let lead = match signed {
        Some(lead) => lead,
        None => {
            let lead = p.attempt(super::amounts::lead).unwrap_or(Lead::Open(1));
            multiplied(
                lead,
                p.one_of(&[("more|extra|additional|bonus", sign.unwrap_or(1)), ("less|fewer", -1)]).or(sign)?,
            )
        }
    };
    p.took("to its|their?");
    let stat = stat(p, kind).or_else(|| p.took("damage").then_some(Stat::Attack))?;
    Some((stat, if matches!(lead, Lead::Open(_)) && !p.sees(",? where") { lead.refine(p) } else { lead }))
}

/// "+1 attack and +2 health for each …", "flying and haste", an ability in quotes.
pub(super) fn gifts(
    p: &mut Text,
    kind: Kind,
    sign: Option<i16>,
    duration: &mut Option<Duration>,
) -> Option<Vec<Grant>> {
    let (mut grants, mut bonuses) = (Vec::new(), Vec::new());
    let mut one = |p: &mut Text| {
        if let Some(found) = p.attempt(|p| bonus(p, kind, sign)) {
            bonuses.push(found);
        } else if sign == Some(-1) {
            let all = p
                .took("all|its|their of? its|their? abilities|text|effects|effect|ability")
                .then_some(Grant::Power(Power::Silenced));
            grants.push(all.or_else(|| keyword_name(p).map(Grant::Lose))?);
        } else {
            p.took("a|an");
            grants.push(p.attempt(keyword).or_else(|| quotation(p, kind))?);
        }
        Some(())
    };
    one(p)?;
    // After "and", a number and a noun may start another clause.
    while p.after(",? and / ,", |p| if p.sees("a|an") && !p.sees("a shield") { None } else { one(p) }).is_some() {}
    *duration = duration.or_else(|| p.attempt(self::duration));
    let start = p.at;
    let mut numbers = Vec::new();
    for (stat, lead) in bonuses {
        p.at = start;
        numbers.push(Grant::Bonus(stat, lead.finish(p)?));
    }
    if let ([Grant::Bonus(Stat::Attack, amount)], true) =
        (&numbers[..], p.sees("against|vs / when|while attacking / when it attacks"))
    {
        let mut modifier = Modifier { manner: Some(Manner::Attack), ..harm(true, Scaling::Add(amount.clone())) };
        circumstances(p, &mut modifier);
        numbers = vec![Grant::Harm(modifier)];
    }
    Some([numbers, grants].concat())
}

pub(super) fn duration(p: &mut Text) -> Option<Duration> {
    let start = p.at;
    let whose = |p: &mut Text| {
        if p.took("its owner|controller 's / its") {
            Some(Who::OwnerOf(Role::Each.of(Kind::Anything)))
        } else {
            p.attempt(possessive).or_else(|| p.took("their").then_some(Who::OwnerOf(Role::Each.of(Kind::Anything))))
        }
    };
    let turn_of = |p: &mut Text| p.before(whose, "next? turn").filter(|&who| who != Who::Both);
    let next_turn_of = |p: &mut Text| turn_of(p).filter(|_| p.has_said(start, "next"));
    p.one_of(&[
        ("this turn only? / until the? end of the|this? turn / until the turn ends / for the rest of the|this turn / for this|the turn", Duration::ThisTurn),
        ("permanently|forever / for the rest of the game / for good", Duration::Always),
        ("on|during? the? next turn / for one|1|a turn", NEXT_TURN),
        ("until next turn", Duration::Until(Who::You)),
    ])
    .or_else(|| p.after("during|on|in", next_turn_of).map(Duration::During))
    .or_else(|| p.after("until|through the? end of", turn_of).map(|who| if who == Who::You && !p.has_said(start, "next") { Duration::ThisTurn } else { Duration::Through(who) }))
    .or_else(|| p.after("until the_start_of|start_of?", turn_of).map(Duration::Until))
    .or_else(|| p.after("for the_next?", |p| p.before(Text::figure, "turns|round~")).and_then(|rounds| u8::try_from(rounds).ok().filter(|&rounds| rounds > 0)).map(Duration::Rounds))
}

/// One thing that is said of a subject of this kind, and how long it lasts, if that is said.
pub(super) fn predicate(p: &mut Text, kind: Kind, duration: &mut Option<Duration>) -> Option<Vec<Grant>> {
    let (start, powers) = (p.at, |powers: &[Power]| powers.iter().copied().map(Grant::Power).collect::<Vec<_>>());
    p.took("also|permanently|now");
    let grants = if let Some(power) = p.one_of(&OTHER_POWER_PHRASES) {
        powers(&[power])
    } else if p.took("can|may attack|act or_migrate? again|an_additional_time|one_more_time|an_extra_time|a_second_time|one_additional_time") {
        *duration = duration.or_else(|| p.attempt(self::duration)).or(Some(Duration::ThisTurn)).filter(|_| !p.took("each|every|per turn"));
        vec![Grant::Extra(1)]
    } else if let Some(more) = p.after("can|may attack", |p| p.before(Text::number, "more|additional|extra times each|every|per turn")) {
        vec![Grant::Extra(more)]
    } else if let Some(Lead::Known(Amount::Fixed(more))) = p.after("draw~", |p| p.before(|p| some(p, "card~").filter(|_| p.has_said(start, "more|extra|additional")), "each|every|per turn")) {
        vec![Grant::Extra(more)]
    } else if p.took("can|may attack") && p.sees("this turn") && !p.sees("this turn even") {
        powers(&[Power::Haste])
    } else if let Some(found) = { p.at = start; p.took("also|permanently|now"); p.one_of(&POWER_PHRASES) } {
        if matches!(found, [Power::ReachBack | Power::ReachEnergy]) {
            p.took(REGARDLESS);
        }
        powers(found)
    } else if let Some(grants) = p.attempt(damage).or_else(|| p.attempt(|p| needs(p, kind))) {
        grants
    } else if let Some(grant) = p.after("has|have base?", |p| Some(Grant::Set(p.before(|p| stat(p, kind), "equal to")?, expression(p)?))) {
        vec![grant]
    } else {
        let sign = p.one_of(&[("has|have", None), ("get~", None), ("gain~", Some(1)), ("lose~", Some(-1))])?;
        gifts(p, kind, sign, duration)?
    };
    let said = p.has_said(start, "permanently").then_some(Duration::Always);
    *duration = duration.or(said).or_else(|| p.attempt(self::duration));
    check(p, start, kind, &grants).map(|()| grants)
}

/// Refuses a grant that could mean nothing to such a thing.
pub(super) fn check(p: &mut Text, start: usize, kind: Kind, grants: &[Grant]) -> Option<()> {
    use Power::*;
    let is_ground = matches!(kind, Kind::Biome | Kind::Stack);
    let fits = |grant: &Grant| match grant {
        Grant::Harm(modifier) => kind != Kind::Event || modifier.is_dealt,
        Grant::Power(CantDraw | CantGainEnergy) => kind == Kind::Player,
        Grant::Power(CantBeAttacked) => kind != Kind::Event,
        Grant::Extra(_) => matches!(kind, Kind::Player | Kind::Alien),
        _ if kind == Kind::Player => false,
        Grant::Bonus(Stat::Cost, _) | Grant::Set(Stat::Cost, _) | Grant::Power(CantBePlayed) => true,
        _ if matches!(kind, Kind::Card | Kind::Anything) => true,
        _ if kind == Kind::Event => false,
        Grant::Bonus(stat, _) | Grant::Set(stat, _) => (*stat == Stat::Resources) == is_ground,
        Grant::Power(CantBeCovered | CantBeSettled) => is_ground,
        Grant::Power(power) | Grant::Lose(Keyword::Power(power)) => {
            !is_ground
                || matches!(
                    power,
                    Guard
                        | Shield
                        | Hexproof
                        | Shroud
                        | Eventproof
                        | EnemyEventproof
                        | Indestructible
                        | Silenced
                        | CantBeHealed
                        | Lifelink
                        | Deathtouch
                )
        }
        Grant::Abilities(..) | Grant::Lose(_) => true,
    };
    if grants.iter().all(fits) {
        Some(())
    } else {
        p.object(start, "a bonus goes to a biome's resources or to an alien's attack or health, and only aliens attack, move and starve")
    }
}
