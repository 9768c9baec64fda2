//! The XML decks of MTGO and Cockatrice.

use super::entry::Entry;
use super::pool::Pool;
use crate::input::problem::{Origin, Problems};
use crate::input::xml::each_element;

pub(super) fn entries<'a>(text: &str, origin: &Origin, pool: &Pool<'a>, problems: &mut Problems) -> Vec<Entry<'a>> {
    let lines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let (mut entries, mut is_in_main_zone, mut has_cards) = (Vec::new(), true, false);
    // The declaration names the encoding of the file, which the text has left behind.
    let body = text.find("?>").filter(|_| text.trim_start().starts_with("<?xml")).map_or(0, |end| end + 2);
    let read = each_element(&text.as_bytes()[body..], |element, end| {
        if element.is("zone") {
            is_in_main_zone = element.attribute("name").is_none_or(|zone| zone.eq_ignore_ascii_case("main"));
        }
        if !element.is("card") && !element.is("cards") {
            return;
        }
        let Some(name) = element.attribute("name") else { return };
        has_cards = true;
        let origin = Origin::line(&origin.file, 1 + lines.partition_point(|&at| at < body + end), "");
        let stated = element.attribute("quantity").or_else(|| element.attribute("number"));
        let Ok(copies) = stated.as_deref().map_or(Ok(1), |count| count.trim().parse()) else {
            problems.error(&origin, format!("`{}` is not a number of copies", stated.unwrap_or_default()));
            return;
        };
        entries.push(if is_in_main_zone && !element.is_true("sideboard") {
            let Some(card) = pool.find_or_refuse(&name, &origin, problems) else { return };
            Entry::Cards { copies, card, origin }
        } else {
            Entry::LeftOut { name, origin }
        });
    });
    match read {
        Err(why) => problems.error(origin, format!("this is not valid XML: {why}")).help(None),
        Ok(()) if !has_cards => {
            problems.error(origin, "this XML lists no cards").advise("export the deck as plain text")
        }
        Ok(()) => {}
    }
    entries
}
