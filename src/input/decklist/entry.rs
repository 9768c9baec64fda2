//! What a line or an element of a decklist comes to.

use std::sync::Arc;

use crate::input::card::Card;
use crate::input::problem::Origin;

/// What a list says, whatever its form.
pub(super) enum Entry<'a> {
    Cards { copies: usize, card: &'a Arc<Card>, origin: Origin },
    LeftOut { name: String, origin: Origin },
    Total { count: usize, origin: Origin },
    Heading,
    SideboardHeading,
    Comment,
    Gap,
}
