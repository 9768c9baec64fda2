//! A replay as its page stores it: each state as a difference from the last, which `replay-data.js` undoes.

use serde_json::{Value, json};

use crate::sim::Replay;

/// What turns `old` into `new`, or `None` if they are equal.
///
/// An object has the differences of some keys or indices, `[value]` replaces the whole, and so does a plain value.
/// `[start, count, items]` puts `items` in the place of so many in a list.
fn difference(old: &Value, new: &Value) -> Option<Value> {
    Some(match (old, new) {
        _ if old == new => return None,
        (Value::Object(old), Value::Object(new)) if old.keys().eq(new.keys()) => {
            new.iter().filter_map(|(key, value)| Some((key.clone(), difference(&old[key], value)?))).collect()
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            let pairs = old.iter().zip(new).enumerate();
            pairs.filter_map(|(index, (old, new))| Some((index.to_string(), difference(old, new)?))).collect()
        }
        (Value::Array(old), Value::Array(new)) => {
            let is_same = |(old, new): &(&Value, &Value)| old == new;
            let start = old.iter().zip(new).take_while(is_same).count();
            let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(is_same).count();
            json!([start, old.len() - start - end, new[start..new.len() - end]])
        }
        (_, Value::Array(_) | Value::Object(_)) => json!([new]),
        _ => new.clone(),
    })
}

pub(super) fn page_data(replay: &mut Replay) -> Value {
    // The states are most of a replay, so they are taken out and not copied.
    let states = replay.take_states();
    let (mut data, mut last) = (json!(replay), &Value::Null);
    for (index, (step, state)) in replay.steps.iter().zip(&states).enumerate() {
        let Some(stored) = data["steps"][index].as_object_mut() else { continue };
        // The sentences say what an action with details did.
        let is_told = !step.events.is_empty() && step.action.as_object().is_none_or(|action| action.len() > 1);
        stored.retain(|key, _| key != "state" && !(is_told && key == "action"));
        stored.extend(difference(last, state).map(|difference| ("diff".to_owned(), difference)));
        last = state;
    }
    data
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_holds_only_what_changed() {
        let old = json!({ "turn": 1, "hand": ["a", "b", "b", "c"], "sides": [{ "energy": 5 }, { "energy": 5 }] });
        let new = json!({ "turn": 1, "hand": ["a", "b", "c"], "sides": [{ "energy": 5 }, { "energy": null }] });
        assert_eq!(difference(&old, &new), Some(json!({ "hand": [2, 1, []], "sides": { "1": { "energy": null } } })));
        assert_eq!(difference(&new, &old).unwrap()["hand"], json!([2, 0, ["b"]]));
        assert_eq!(difference(&old, &old), None);
    }

    #[test]
    fn a_value_of_another_shape_is_replaced_whole() {
        assert_eq!(difference(&json!({ "a": 1 }), &json!({ "a": 1, "b": 2 })), Some(json!([{ "a": 1, "b": 2 }])));
        assert_eq!(difference(&Value::Null, &json!([1, 2, 3])), Some(json!([[1, 2, 3]])));
    }
}
