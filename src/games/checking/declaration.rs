//! Whether a game's constants agree with each other. A slip in them would otherwise change results in silence.

use std::sync::Arc;

use super::dyn_game::{DynGame, GameFacts};
use crate::games::lab_game::{CardMeasure, MAX_COUNTERS};
use crate::input::{Card, OptionSpec, Problems, Schema, ValueKind};

/// All that is wrong with what a game says of itself.
pub(crate) fn declaration_faults(game: &dyn DynGame) -> Vec<String> {
    faults_of(game.facts(), game)
}

fn faults_of(facts: &GameFacts, game: &dyn DynGame) -> Vec<String> {
    let (schema, mut faults) = (facts.schema, Vec::new());
    let keys = std::iter::once(schema.game).chain(facts.weights.iter().map(|(name, _)| *name));
    faults.extend(keys.filter(|key| !is_bare_key(key)).map(|key| format!("`{key}` is not in lower case and `_`")));
    faults.extend(schema.options.iter().flat_map(misspelt_values));
    faults.extend(kind_faults(schema));
    for name in facts.balance_columns.iter().map(|column| column.column) {
        if !matches!(kind_of_column(schema, name), Some(ValueKind::Number(..) | ValueKind::Limit(..))) {
            faults.push(format!("BALANCE_COLUMNS names `{name}`, which is no column of numbers"));
        }
    }
    if matches!(facts.card_measure, CardMeasure::Counters(counters) if counters.len() > MAX_COUNTERS) {
        faults.push(format!("there are more than {MAX_COUNTERS} counters"));
    }
    if let Some(cells) = facts.blank {
        let (blank, mut problems) = (Arc::new(Card::invent("BLANK", cells)), Problems::default());
        if game.read_card(&blank, &[], &mut problems).is_none() || problems.errors() > 0 {
            faults.push(format!("`read_card` refuses BLANK. {problems}"));
        }
    }
    faults
}

/// Bot files name a game and its weights by such keys.
fn is_bare_key(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

fn kind_of_column(schema: &Schema, name: &str) -> Option<ValueKind> {
    schema.columns.iter().find(|column| column.name == name).map(|column| column.kind)
}

fn misspelt_values(option: &OptionSpec) -> impl Iterator<Item = String> {
    let values = std::iter::once(&option.default).chain(option.readings.iter().skip(1));
    values.filter_map(|&value| match option.kind.canonical(value) {
        Ok(canonical) if canonical == value => None,
        Ok(canonical) => Some(format!("option `{}`: write `{canonical}` for `{value}`", option.name)),
        Err((why, _)) => Some(format!("option `{}`: {why}", option.name)),
    })
}

fn kind_faults(schema: &Schema) -> Vec<String> {
    let mut faults = Vec::new();
    let lists_every_kind = |choices: &[&str]| {
        choices.len() == schema.kinds.len() && schema.kinds.iter().all(|kind| choices.contains(&kind.name))
    };
    if !matches!(kind_of_column(schema, "kind"), Some(ValueKind::Choice(choices)) if lists_every_kind(choices)) {
        faults.push("the column `kind` is not a choice among the kinds of card".into());
    }
    for kind in schema.kinds {
        let unknown = kind.needs.iter().chain(kind.may_have).filter(|name| kind_of_column(schema, name).is_none());
        faults.extend(unknown.map(|name| format!("the kind `{}` has `{name}`, which is no column", kind.name)));
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::biomes::Biomes;
    use crate::games::checking::dyn_game_of;
    use crate::games::lab_game::{BalanceColumn, Counter};
    use crate::input::{CardKind, Column};

    const COLUMNS: &[Column] = &[Column::new("kind", ValueKind::Choice(&["war_machine", "hero"]))];
    const KINDS: &[CardKind] = &[CardKind::new("war_machine", &["cots"], &[])];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::new("fog", ValueKind::Flag, "yes"),
        OptionSpec::ruling("lanes", ValueKind::Number(1, 3), &["3", "4"]),
    ];
    const SCHEMA: &Schema = &Schema::new("my-game", COLUMNS, KINDS, OPTIONS);

    #[test]
    fn each_slip_is_named() {
        let game = dyn_game_of::<Biomes>();
        let facts = GameFacts {
            schema: SCHEMA,
            balance_columns: const { &[BalanceColumn::more_is_stronger("powr")] },
            card_measure: CardMeasure::Counters(const { &[Counter::new("hits", "Hits"); 9] }),
            blank: Some(&[("kind", "alien")]),
            ..*game.facts()
        };
        let faults = faults_of(&facts, game);
        let slips =
            ["`my-game`", "`true` for `yes`", "4 is out of range", "`kind`", "`cots`", "`powr`", "counters", "BLANK"];
        assert_eq!(faults.len(), slips.len(), "{faults:?}");
        for (fault, slip) in faults.iter().zip(slips) {
            assert!(fault.contains(slip), "{fault}");
        }
        assert!(SCHEMA.kind("War Machine").is_some());
    }

    #[test]
    #[should_panic(expected = "no option `lane`")]
    fn a_misspelt_option_is_not_read_as_zero() {
        SCHEMA.defaults().number::<u8>("lane");
    }

    #[test]
    #[should_panic(expected = "which is no u8")]
    fn nor_is_one_that_does_not_fit() {
        SCHEMA.defaults().number::<u8>("fog");
    }
}
