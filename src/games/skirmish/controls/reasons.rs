//! Why a free move is not legal, and what a legal one leads to.

use super::free_moves::Party;
use crate::games::bits::Bits;
use crate::games::skirmish::cards::ways;
use crate::games::skirmish::geometry::{CARD_LENGTH, Disc, Point, Span, millimetres};
use crate::games::skirmish::rules::{Destinations, Fault, Skirmish, movers};
use crate::games::skirmish::state::{State, seat_of};

impl Skirmish {
    pub(super) fn fault_text(&self, state: &State, fault: Fault) -> String {
        let name = |figure: u8| self.figure_name(state, figure);
        let solid = |figure: Option<u8>| figure.map_or("a wall".into(), name);
        match fault {
            Fault::NotNow => "That cannot be done now.".into(),
            Fault::OffTheTable => "That is over the edge of the table.".into(),
            Fault::NearTerrain => format!("Terrain must be {} mm from other terrain.", millimetres(CARD_LENGTH)),
            Fault::NearBase(seat) => {
                let (least, base) = (millimetres(self.rules.terrain_clearance), &self.team(state, seat).base_name);
                format!("Terrain must be more than {least} mm from a base, and this is too near {base}.")
            }
            Fault::Misplaced => "The text of your base says where this piece must go.".into(),
            Fault::Blockaded(enemy) => format!("No figure can come back while {} touches your base.", name(enemy)),
            Fault::AwayFromBase(figure) => format!("{} must touch your base.", name(figure)),
            Fault::ArrivesAtEnemy(figure, enemy) => {
                format!("{} may not arrive touching an enemy, and would touch {}.", name(figure), name(enemy))
            }
            Fault::Overlaps(figure, other) => format!("{} would stand on {}.", name(figure), solid(other)),
            Fault::CardUnder(figure) => format!("The card would lie under {}.", name(figure)),
            Fault::CardTouches(other) => format!("The card may not touch {}.", solid(other)),
            Fault::CardMisses(figure) => format!("The card must touch {}.", name(figure)),
            Fault::AwayFromCard(figure) => format!("{} must end against the edge of the card.", name(figure)),
            Fault::NoOneMoves => "Now choose a new place along the edge of the card.".into(),
            Fault::ForbiddenByText(figure) => format!("Card text keeps {} from going there.", name(figure)),
        }
    }

    /// For a move that came with no pose of the card, since none was found.
    pub(super) fn why_no_pose(&self, state: &State, party: &Party) -> String {
        let (figure, disc) = (party.first, state.disc(party.first));
        let (name, words) = (self.figure_name(state, figure), |fault| self.fault_text(state, fault));
        if party.figures.count_ones() > 1 {
            return "These figures stand too far apart for one card to touch them.".into();
        }
        let Some((_, wished)) = movers(party.leader, &party.to).next() else {
            return format!("Choose where {name} goes.");
        };
        let is_meant = |enemy: Disc| enemy.touches(Disc { centre: wished, ..disc });
        let enemy = state.those(state.enemies(seat_of(figure)), is_meant).ones().next().map(|enemy| state.disc(enemy));
        let near_side =
            |enemy: Disc| enemy.centre + (disc.centre - enemy.centre).polar().1 * f64::from(enemy.radius + disc.radius);
        let place: Point = enemy.map_or(wished, near_side);
        let excess = disc.centre.distance(place) as i32 - disc.stride();
        if excess > 0 {
            let (excess, most) = (millimetres(excess).ceil(), millimetres(disc.stride()).floor());
            return format!("That is {excess} mm too far: one card takes {name} {most} mm at most.");
        } else if let Some(fault) = self.fault_of_standing(state, figure, &party.to).filter(|_| enemy.is_none()) {
            return words(fault);
        } else if !self.text_allows(state, figure, place) {
            return words(Fault::ForbiddenByText(figure));
        }
        let fault =
            Span::new(disc, place).find(|_| true).and_then(|pose| self.fault_of_card(state, pose, party.figures));
        format!("No way was found to lay the card from here to there. {}", fault.map(words).unwrap_or_default())
            .trim()
            .into()
    }

    /// The bare odds against each enemy that the figures would touch, for where a choice comes before the draw.
    pub(super) fn fights_after(&self, state: &State, leader: u8, to: &Destinations) -> Vec<String> {
        let mut after = state.clone();
        movers(leader, to).for_each(|(figure, place)| after.put(figure, place));
        let against = |(figure, _): (u8, Point)| {
            let touched = after.those(after.enemies(seat_of(figure)), |enemy| enemy.touches(after.disc(figure)));
            let open = self.scene(&after).map_or(touched, |scene| scene.may_be_attacked(figure, touched));
            open.ones().map(move |enemy| [figure, enemy])
        };
        let odds = |pair: [u8; 2]| {
            let [wins, ties, losses] = ways(self.fighter(&after, pair[0]), self.fighter(&after, pair[1]));
            let [figure, enemy] = pair.map(|figure| self.figure_name(state, figure));
            let caveat = if state.extras.is_some() { ", before text that acts in the fight" } else { "" };
            format!(
                "Of 9 pairs of draws against {enemy}, {figure} wins {wins}, ties {ties} and loses {losses}{caveat}."
            )
        };
        movers(leader, to).flat_map(against).map(odds).collect()
    }
}
