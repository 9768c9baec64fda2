//! Sets whose sheet is a table in memory.

use crate::app::error::Error;
use crate::app::registry::App;
use crate::games::CheckedSet;
use crate::input::{Files, Origin, Problems, can_name_a_deck, decklist_file, designer_files, draft_rules};

const SHEET: &str = "cards.csv";
const RULES: &str = "rules.toml";

/// Where such a set's other files come from.
pub enum SheetBasis<'a> {
    /// The usual rules of this game, with a guess at what each heading means.
    Game(&'a str),
    /// The rules, headings and decks of this set.
    Like(&'a CheckedSet),
}

impl CheckedSet {
    /// Its sheet as CSV, under the designer's own headings.
    #[doc(hidden)]
    pub fn sheet(&self) -> Vec<u8> {
        designer_files(self.original(), self.source()).remove(SHEET).unwrap_or_default()
    }
}

impl App {
    /// The files of a set with this CSV sheet. Any `decks`, each a name and a decklist, replace those of the basis.
    ///
    /// # Errors
    /// If the game is unknown, the sheet has no headings, or a deck's name is not allowed.
    #[doc(hidden)]
    pub fn files_for_sheet(
        &self,
        sheet: Vec<u8>,
        basis: SheetBasis,
        decks: Option<Vec<(String, String)>>,
    ) -> Result<Files, Error> {
        let mut problems = Problems::default();
        let mut files = match basis {
            SheetBasis::Like(set) => designer_files(set.original(), set.source()),
            SheetBasis::Game(game) => {
                let rules = draft_rules(self.known_game(game)?.dyn_game.facts().schema, SHEET, &sheet, &mut problems);
                rules.map(|rules| (RULES.into(), rules.into_bytes())).into_iter().collect()
            }
        };
        files.retain(|name, _| name == RULES || decks.is_none());
        for (name, list) in decks.into_iter().flatten() {
            if !can_name_a_deck(&name) {
                problems.error(&Origin::default(), format!("`{name}` cannot be the name of a deck"));
            }
            files.insert(decklist_file(&name), list.into_bytes());
        }
        files.insert(SHEET.into(), sheet);
        if problems.errors() > 0 { Err(problems.into()) } else { Ok(files) }
    }
}
