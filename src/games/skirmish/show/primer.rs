//! The rules in brief, under a matchup's options.

use crate::games::skirmish::rules::Skirmish;

const TEAMS: &str = "A team is a base and three figure cards. A card has a combat and a roll, and stands for one figure \
    or a squad. Your hand is always those three cards and an infinity card (∞). Before the first turn each player \
    places their base's terrain, and then sets their figures down at their base.";
const TERRAIN: &str = "Cover gives a figure that touches it +1 combat, and a hazard gives −1. A wall blocks cards and \
    figures. A flag matters only to a base that wins by it. Terrain works alike for all, whoever placed it. \
    A place such as (25, 8) is in millimetres to the right of the centre, and above it.";

impl Skirmish {
    pub(crate) fn primer(&self) -> Vec<(String, String)> {
        let rules = &self.rules;
        let elimination = if rules.elimination_is_final {
            "A player with no figure on the table is out, and the last one in wins."
        } else {
            "You win when no rival has a figure on the table."
        };
        let winning = format!("{elimination} Your base gives you one more way to win. Players who win at once draw.");
        let turn = format!(
            "You play one card, to move or to redeploy{}. To move, lay the card against {} figures, clear of walls and \
             {}. Each figure that it touches may go anywhere else against it. As a distance, one card is 88 mm. To \
             redeploy, bring {} back at your base, unless an enemy touches it.",
            if rules.may_pass { ", or you pass" } else { "" },
            if rules.card_touches_all { "all its" } else { "one or more of its" },
            if rules.friends_block_card { "other figures" } else { "enemies" },
            if rules.redeploys_whole_squad { "the card's knocked-out figures" } else { "one knocked-out figure" },
        );
        let fights = format!(
            "A figure that ends its move touching enemies fights each. Both sides draw {} of their three other cards at \
             random, and add the roll to the fighter's combat. The lower total is knocked out, and a tie knocks out \
             both. Infinity beats every number, and two infinities leave it to the combat.",
            if rules.draws_two { "two" } else { "one" }
        );
        [
            ("Winning", winning),
            ("Teams", TEAMS.into()),
            ("A turn", turn),
            ("Fights", fights),
            ("Terrain", TERRAIN.into()),
        ]
        .map(|(heading, text)| (heading.into(), text))
        .into()
    }
}
