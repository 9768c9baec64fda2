//! A position as a network's inputs. Stored weights depend on what each input means, so none may change its meaning.

use arrayvec::ArrayVec;

use super::race::{Race, moves_over};
use super::weights::Weights;
use crate::engine::{Description, Seat, Zone};
use crate::games::bits::{Bits, bit};
use crate::games::skirmish::cards::{Ability, Amount, CARDS, CardText, Condition, Effect, Fighter, Goal, Grant};
use crate::games::skirmish::cards::{Tracker, Trait, ways};
use crate::games::skirmish::geometry::{Disc, Point, TOUCH};
use crate::games::skirmish::rules::Skirmish;
use crate::games::skirmish::state::{Phase, State, TEAM, card_of, leader, squad_of};

const STANDING: usize = 22;
const GOALS: usize = 9;
const FIGHTS: usize = 16;
const TEXT: usize = 8;
const SIDE: usize = STANDING + 2 * GOALS + FIGHTS + TEXT;
const COMMON: usize = 8;
pub(super) const INPUTS: usize = 2 * SIDE + COMMON;

struct Figure {
    number: u8,
    disc: Disc,
    fighter: Fighter,
}

struct Army {
    seat: usize,
    race: Race,
    figures: ArrayVec<Figure, TEAM>,
}

fn count(set: u64) -> f32 {
    set.count_ones() as f32
}

fn goal_number(goal: Goal) -> usize {
    match goal {
        Goal::Nothing | Goal::Text => 0,
        Goal::KnockOut(_) => 1,
        Goal::Reach { cards: 0, .. } => 2,
        Goal::Reach { .. } => 3,
        Goal::Hold { .. } => 4,
        Goal::Flags => 5,
        Goal::WinWithEach => 6,
        Goal::Redeploy(_) => 7,
        Goal::Survive(_) => 8,
    }
}

/// The basic way to win that is most like this one.
fn likest_goal(condition: &Condition, text: &CardText) -> Goal {
    match condition {
        Condition::All(parts) | Condition::Any(parts) => parts
            .iter()
            .find(|part| !matches!(part, Condition::At(_)))
            .map_or(Goal::Text, |part| likest_goal(part, text)),
        Condition::EveryPiece(..) | Condition::EveryVisited(_) | Condition::Compare(Amount::Pieces(..), ..) => {
            Goal::Flags
        }
        Condition::Compare(Amount::Count(group) | Amount::Cards(group), ..) if !group.is_out() => {
            Goal::Reach { figures: 1, cards: 1 }
        }
        Condition::Compare(Amount::Turns, ..) => Goal::Survive(1),
        Condition::Compare(Amount::Tally(index), ..) => match text.trackers[usize::from(*index)] {
            Tracker::Turns { .. } => Goal::Hold { turns: 1, cards: 1 },
            Tracker::Trips(_) | Tracker::Visits(_) => Goal::Flags,
            Tracker::Deeds(..) | Tracker::Counters(_) => Goal::KnockOut(1),
        },
        _ => Goal::KnockOut(1),
    }
}

/// Which of the inputs for text a grant adds to. Combat and rolls show in the odds of the fights too.
fn kind_of_grant(grant: &Grant) -> usize {
    use Trait::*;
    match grant {
        Grant::Combat(_) | Grant::Roll(_) | Grant::Infinity(_) => 0,
        Grant::Trait(WinsTies | SurvivesTies | CantFall | DrawsBest | CantBeAttacked) => 1,
        Grant::Range(_) => 2,
        Grant::Moves { .. } | Grant::RedeploysAt(_) | Grant::Trait(Ignores(_) | IgnoresFigures | IgnoresFriends) => 3,
        Grant::Trait(_) => 4,
    }
}

fn add_text(text: &CardText, copies: f32, inputs: &mut [f32; TEXT]) {
    for ability in &text.abilities {
        match ability {
            Ability::Lasting { grants, .. } => grants.iter().for_each(|grant| inputs[kind_of_grant(grant)] += copies),
            Ability::Script(script) => {
                for effect in script.sentences.iter().flat_map(|sentence| &sentence.effects) {
                    let kind = match effect {
                        Effect::Grant(_, grant, _) => kind_of_grant(grant),
                        Effect::Survive | Effect::Redraw { .. } | Effect::ChangeDraw { .. } | Effect::SwapDraws => 1,
                        Effect::KnockOut(_) | Effect::Attack(..) => 5,
                        Effect::Move(_) | Effect::Redeploy(..) | Effect::ExtraTurn | Effect::SkipTurn(_) => 6,
                        _ => 7,
                    };
                    inputs[kind] += copies;
                }
            }
            _ => {}
        }
    }
}

/// The fights that one army could start against another, now and after one more move.
fn fights(attackers: &Army, defenders: &Army) -> [f32; FIGHTS] {
    let (mut best, mut second, mut likeliest, mut on_runners, mut by_hunters, mut on_intruders) =
        (0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32);
    let (mut targets, mut good_targets, mut fighters, mut soon, mut nearest) = (0_u64, 0_u64, 0_u64, 0.0_f32, 4.0_f32);
    let (mut edge, mut riskiest, mut safest, mut by_others) = (0.0, 0.0_f32, 0.0_f32, 0.0_f32);
    for attacker in &attackers.figures {
        let mut its_best = 0.0_f32;
        for defender in &defenders.figures {
            let [wins, ties, losses] = ways(attacker.fighter, defender.fighter).map(|ways| f32::from(ways) / 9.0);
            let gap = attacker.disc.centre.distance(defender.disc.centre) - attacker.disc.reach(defender.disc) as f32;
            let (moves, gain, fells) = (gap.max(0.0) / attacker.disc.stride() as f32, wins - losses, wins + ties);
            (edge, nearest) = (edge + gain, nearest.min(moves));
            if gap > 0.0 {
                soon = soon.max(gain * f32::from(moves <= 1.0));
                continue;
            }
            let among = |set: u64, figure: &Figure| f32::from(set >> figure.number & 1 == 1);
            (targets, fighters) = (targets | bit::<u64>(defender.number), fighters | bit::<u64>(attacker.number));
            good_targets |= u64::from(gain > 0.0) << defender.number;
            (its_best, likeliest) = (its_best.max(gain), likeliest.max(fells));
            (riskiest, safest) = (riskiest.max(1.0 - wins), safest.max(wins));
            on_runners = on_runners.max(fells * among(defenders.race.runners, defender));
            on_intruders = on_intruders.max(fells * among(attackers.race.intruders, defender));
            by_hunters = by_hunters.max(wins * among(attackers.race.hunters, attacker));
            by_others = by_others.max(fells * (1.0 - among(attackers.race.runners, attacker)));
        }
        (best, second) = (best.max(its_best), second.max(best.min(its_best)));
    }
    let pairs = (attackers.figures.len() * defenders.figures.len()).max(1) as f32;
    let last = likeliest * f32::from(defenders.figures.len() == 1);
    [
        3.0 * best,
        3.0 * second,
        2.0 * likeliest,
        2.0 * on_runners,
        2.0 * by_hunters,
        2.0 * on_intruders,
        2.0 * by_others,
        2.0 * riskiest,
        2.0 * safest,
        2.0 * last,
        0.7 * count(targets),
        count(good_targets),
        0.7 * count(fighters),
        3.0 * soon,
        nearest,
        4.0 * edge / pairs,
    ]
}

impl Skirmish {
    fn army(&self, state: &State, seat: usize, race: Race) -> Army {
        let figure = |number| Figure { number, disc: state.disc(number), fighter: self.fighter(state, number) };
        Army { seat, race, figures: state.own(seat).ones().map(figure).collect() }
    }

    fn standing(&self, state: &State, army: &Army, other: &Army) -> [f32; STANDING] {
        let (seat, turns, figures) = (army.seat, army.race.turns.max(0.0), army.figures.len() as f32);
        let (mut to_theirs, mut to_home, mut spread, mut footing, mut combat) = (5.0_f32, 5.0_f32, 0.0, 0.0, 0.0);
        let (mut strongest, mut centre) = (0.0_f32, 5.0_f32);
        for Figure { number, disc, fighter } in &army.figures {
            let moves_to = |seat: usize| {
                moves_over(self.rules.homes[seat].base.distance(disc.centre) - (disc.radius + TOUCH) as f32, *disc)
            };
            let out = disc.centre.distance(Point::CENTRE) / disc.stride() as f32;
            (to_theirs, to_home) = (to_theirs.min(moves_to(other.seat)), to_home.min(moves_to(seat)));
            (spread, centre) = (spread + out, centre.min(out));
            footing += f32::from(state.footing[usize::from(*number)]);
            (combat, strongest) = (combat + f32::from(fighter.combat), strongest.max(fighter.combat.into()));
        }
        let off = state.off_table(seat);
        let squads = (0..CARDS as u8).map(|card| count(off & squad_of(leader(seat, card))));
        let (most_off, cards_off) = squads.fold((0.0_f32, 0.0), |(most, all), off| (most.max(off), all + off.min(1.0)));
        let is_blockaded = f32::from(self.blockaders(state, seat) != 0);
        [
            6.0 / (turns + 0.7),
            turns.min(2.0),
            0.7 * turns.min(5.0),
            0.3 * turns.min(12.0),
            0.1 * turns.min(40.0),
            0.8 * figures,
            f32::from(figures <= 1.0),
            f32::from(figures <= 2.0),
            0.8 * count(off),
            cards_off,
            most_off,
            is_blockaded,
            is_blockaded * cards_off,
            to_theirs,
            f32::from(to_theirs <= 1.0),
            to_home,
            spread / figures.max(1.0),
            centre,
            footing,
            0.2 * combat,
            0.5 * strongest,
            count(army.race.runners & state.on_table),
        ]
    }

    fn describe_side(&self, state: &State, army: &Army, other: &Army, zone: Zone, out: &mut Description) {
        let (team, mut text, mut goals) = (self.team(state, army.seat), [0.0; TEXT], [0.0; 2 * GOALS]);
        let first_card = (CARDS + 1) * state.seating.deck(Seat::new(army.seat));
        out.card(first_card + CARDS, zone);
        army.figures.iter().for_each(|figure| out.card(first_card + card_of(figure.number), zone));
        if state.extras.is_some() {
            army.figures.iter().for_each(|figure| add_text(&team.texts[card_of(figure.number)], 0.7, &mut text));
            add_text(&team.texts[CARDS], 0.7, &mut text);
        }
        let base = &team.texts[CARDS];
        let likest = base.wins().next().filter(|_| team.goal == Goal::Text).map(|win| likest_goal(win, base));
        for goal in [team.goal].into_iter().chain(likest).map(goal_number) {
            (goals[goal], goals[GOALS + goal]) = (1.0, 12.0 / (army.race.turns.max(0.0) + 3.0));
        }
        let (standing, fights) = (self.standing(state, army, other), fights(army, other));
        let first = if zone == Zone::Own { 0 } else { SIDE };
        fill(&mut out.inputs()[first..], &[&standing, &goals, &fights, &text]);
    }

    /// Among several rivals, the one nearest to its win stands for all. Terrain is left to the appraisal.
    pub(super) fn describe_for(&self, state: &State, seat: usize, weights: &Weights, out: &mut Description) -> f32 {
        if state.phase == Phase::Terrain || (state.phase == Phase::Deploy && state.on_table == 0) {
            return 0.0;
        }
        let races = self.races(state, weights);
        let rival = state.rivals(seat).min_by(|&a, &b| races[a].turns.total_cmp(&races[b].turns));
        let Some(rival) = rival.filter(|_| state.playing >> seat & 1 == 1) else {
            return self.prospect(state, seat, weights);
        };
        let estimate = match state.phase {
            Phase::Fights | Phase::Choice => self.prospect(state, seat, weights),
            _ => self.outlook_given(state, seat, &races, weights),
        };
        let [own, rival] = [seat, rival].map(|each| self.army(state, each, races[each]));
        self.describe_side(state, &own, &rival, Zone::Own, out);
        self.describe_side(state, &rival, &own, Zone::Rival, out);
        let peace = self.rounds_of_peace(state);
        let common: [f32; COMMON] = [
            1.0,
            f32::from(state.active() == seat),
            f32::from(state.phase == Phase::Deploy),
            count(state.playing.into()) - 2.0,
            0.3 * peace.min(12.0),
            0.5 * (own.race.turns - rival.race.turns).clamp(-4.0, 4.0),
            0.15 * (own.race.turns - rival.race.turns).clamp(-20.0, 20.0),
            estimate.clamp(-3.0, 3.0),
        ];
        fill(&mut out.inputs()[2 * SIDE..], &[&common]);
        estimate - self.unrest(state, seat, estimate)
    }
}

#[inline]
fn fill(mut inputs: &mut [i16], parts: &[&[f32]]) {
    for part in parts {
        let filled;
        (filled, inputs) = inputs.split_at_mut(part.len());
        filled
            .iter_mut()
            .zip(*part)
            .for_each(|(input, number)| *input = (number * f32::from(Description::UNIT)) as i16);
    }
}
