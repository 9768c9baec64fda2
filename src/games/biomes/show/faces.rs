//! A card's face from what was understood of it, since a token may have no row.

use crate::games::biomes::cards::{Affinity, CardKind, Definition, TypeId};
use crate::games::biomes::rules::Biomes;
use crate::games::lab_game::CardFace;

impl Biomes {
    pub(crate) fn type_name(&self, id: TypeId) -> &str {
        self.types.get(usize::from(id)).map_or("", String::as_str)
    }

    pub(crate) fn face_of(&self, card: &Definition) -> CardFace {
        let (kind, numbers) = match card.kind {
            CardKind::Alien => {
                ("alien", vec![("consumption", card.consumption), ("health", card.health), ("attack", card.attack)])
            }
            CardKind::Biome => ("biome", vec![("resources", card.resources)]),
            CardKind::Event => ("event", Vec::new()),
        };
        let affinity = |Affinity { type_id, amount }| format!("{} {amount}", self.type_name(type_id));
        let words = [
            ("kind", Some(kind.to_owned())),
            ("type", Some(self.type_name(card.type_id).to_owned()).filter(|name| !name.is_empty())),
            ("energy_cost", (card.cost > 0).then(|| card.cost.to_string())),
            ("adaptable", card.is_adaptable.then(|| "yes".into())),
            ("evolves_from", card.evolves_from.clone()),
            ("weakness", (card.weakness != Affinity::NONE).then(|| affinity(card.weakness))),
            ("resistance", (card.resistance != Affinity::NONE).then(|| affinity(card.resistance))),
        ];
        let cells =
            words.into_iter().chain(numbers.into_iter().map(|(column, number)| (column, Some(number.to_string()))));
        let part = |line: &String| line.split_once(": ").map(|(column, text)| (column.to_owned(), text.to_owned()));
        CardFace {
            name: card.name.clone(),
            cells: cells.filter_map(|(column, text)| Some((column.to_owned(), text?))).collect(),
            text: card.texts(&self.types).iter().filter_map(part).collect(),
            ..CardFace::default()
        }
    }
}
