//! Answers which pieces text means as a mask of spots, where they are all aliens or all top biomes.

use super::select::Scene;
use crate::games::biomes::cards::{Amount, Group, Measure, Piece, Role, Stat, Test, Things};
use crate::games::biomes::state::{Context, Object, Spot};
use crate::games::bits::Bits;

impl Scene<'_> {
    /// `piece` is what [`Things::piece`] says of the things.
    #[inline(always)]
    pub fn spots(&self, things: &Things, piece: Piece, context: &Context) -> u32 {
        let if_there =
            |it: Object| if it.is_card() && self.state.piece(piece, it.spot) == it { it.spot.mask() } else { 0 };
        match things {
            Things::The(one) if let Role::Picked(id) = one.role => {
                self.state.picks.iter().filter(|pick| pick.id == id).fold(0, |all, pick| all | if_there(pick.object))
            }
            Things::The(one) => if_there(context.get(one.role)),
            Things::Beside(_, one) => self.spots_of(*one, context) & self.state.occupied(piece),
            Things::Every(group) => self.spots_in(group, piece, context),
            _ => unreachable!("no other things are pieces of one kind"),
        }
    }

    /// `piece` is what [`Group::piece`] says of the group.
    #[inline(always)]
    pub fn spots_in(&self, group: &Group, piece: Piece, context: &Context) -> u32 {
        let spots = self.region(group, context) & self.state.occupied(piece);
        if spots == 0 || group.tests.is_empty() { spots } else { self.sift(spots, group, piece, context) }
    }

    #[inline(never)]
    fn sift(&self, spots: u32, group: &Group, piece: Piece, context: &Context) -> u32 {
        let at = |spot: Spot| self.state.piece(piece, spot);
        group.tests.iter().fold(spots, |spots, test| match (test, piece) {
            (Test::Type(type_id), _) => kept(spots, |spot| self.has_type(at(spot), *type_id)),
            (Test::Not(test), _)
                if let Test::Is(one) = **test
                    && one.role == Role::This
                    && self.is_of_kind(context.this, one.kind) =>
            {
                kept(spots, |spot| !at(spot).is(context.this))
            }
            (Test::Measure(Measure::Stat(Stat::Resources), relation, Amount::Fixed(limit)), Piece::Biome) => {
                let resources = |spot: Spot| self.state.sides[spot.side()].top_resources(spot.place());
                kept(spots, |spot| relation.holds(resources(spot).into(), (*limit).into()))
            }
            _ => kept(spots, |spot| self.passes(test, group, at(spot), context)),
        })
    }
}

#[inline(always)]
fn kept(spots: u32, passes: impl Fn(Spot) -> bool) -> u32 {
    spots.ones().fold(0, |kept, spot| kept | u32::from(passes(Spot(spot))) << spot)
}
