//! What a player may choose, and what happens.

use std::cmp::Ordering;

use crate::games::skirmish::cards::Terrain;

/// One choice, as an intent: the rules turn it into exact positions.
///
/// A `card` is one of the deciding player's three, from 0. A figure's number is 9 × seat + 3 × card + its place in
/// the squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)] // The fields are named above.
pub enum Action {
    /// Puts a piece of terrain on a site.
    Place { terrain: Terrain, site: u8 },
    /// Puts a card's figures at a site of the base, during set-up.
    Deploy { card: u8, site: u8 },
    /// Puts a card's knocked-out figures back at a site of the base.
    Redeploy { card: u8, site: u8 },
    /// Moves one figure.
    Move { figure: u8, aim: Aim },
    /// Moves two or three of a squad together, in line.
    March { card: u8, way: u8 },
    /// Moves two of a squad together to touch one enemy.
    Gang { card: u8, enemy: u8 },
    /// Picks the next of several fights, or attacks from a distance.
    Fight { figure: u8, enemy: u8 },
    /// Does nothing, or declines what text offers.
    Pass,
    /// Uses an ability of one of a card's figures. Card 3 is the base.
    Use { card: u8, member: u8, ability: u8 },
    /// Takes what text offers.
    Accept,
    /// Picks the figure that text asks for.
    Choose { figure: u8 },
    /// Moves a piece of terrain, as text allows, in one of eight directions, clockwise from straight ahead.
    Shift { piece: u8, direction: u8 },
}

/// Where one figure goes. An aim at a place that is out of reach goes as far towards it as the card allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Aim {
    /// In one of the `directions`, clockwise from straight ahead of the player's base.
    Step { direction: u8, half: bool },
    /// To touch an enemy: 0 head on, 1 and 2 at its flanks.
    Engage { enemy: u8, side: u8 },
    /// To touch two enemies at once.
    EngageTwo { enemies: [u8; 2] },
    /// To just outside an enemy's reach.
    Stalk { enemy: u8 },
    /// A full stride that ends just outside an enemy's reach, to the left of that enemy or to the right.
    Skirt { enemy: u8, leftwards: bool },
    /// To touch a seat's base.
    Base { seat: u8 },
    /// To touch one of the four corners of a rival's base, the two at its front first.
    Corner { seat: u8, corner: u8 },
    /// To the centre of the table.
    Centre,
    /// To touch a flag or cover, numbered in the order that terrain was placed.
    Terrain { piece: u8 },
}

/// Something that happened in a game of Skirmish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event(pub(crate) Happening);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    OpeningDraw {
        seat: u8,
        roll: i16,
    },
    First {
        seat: u8,
    },
    Placed {
        seat: u8,
        terrain: Terrain,
    },
    LeftOut {
        seat: u8,
        terrain: Terrain,
    },
    Deployed {
        figure: u8,
        again: bool,
    },
    Turn {
        seat: u8,
        number: u16,
        behind: u8,
    },
    Moved {
        figure: u8,
    },
    Passed {
        seat: u8,
    },
    Fight {
        figures: [u8; 2],
        combat: [i16; 2],
        draws: [i16; 2],
    },
    /// One for each side of a fight.
    Fought {
        figure: u8,
        slot: u8,
        result: Ordering,
    },
    /// Where there is text, a fight's result and its knock-outs are told apart, by these three.
    Joined {
        figure: u8,
        slot: u8,
    },
    Struck {
        seat: u8,
        slot: u8,
    },
    Fell {
        figure: u8,
        slot: u8,
    },
    Survived {
        figure: u8,
    },
    /// A script has begun, or lasting text has counted in a fight.
    Resolved {
        seat: u8,
        card: u8,
        slot: u8,
        ability: u8,
    },
    DrawChanged {
        figure: u8,
        roll: i16,
    },
    Drew {
        figure: u8,
        roll: i16,
    },
    Flipped {
        is_heads: bool,
    },
    Rolled {
        result: u8,
    },
    Counters {
        seat: u8,
        card: u8,
        total: i16,
    },
    Cleared {
        terrain: Terrain,
    },
    Shifted {
        terrain: Terrain,
    },
    GaveUp,
    Eliminated {
        seat: u8,
    },
    WonByBase {
        seat: u8,
        slot: u8,
    },
}
