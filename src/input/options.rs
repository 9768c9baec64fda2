//! The values of the options in `rules.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::problem::{Located, Origin};

/// Every option of a game, each with a canonical value.
///
/// # Panics
/// Each method that reads a value panics if the game's schema has no such option, or the value does not fit the type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options(pub(crate) BTreeMap<String, Located>);

impl Options {
    /// The value, in its one spelling.
    pub fn text(&self, name: &str) -> &str {
        &self.0.get(name).unwrap_or_else(|| panic!("the game's schema has no option `{name}`")).text
    }

    /// `None` for a limit that is not set.
    pub fn limit<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        let text = self.text(name);
        let misfit = |_| panic!("`{name}` is {text}, which is no {}", std::any::type_name::<T>());
        (text != "none").then(|| text.parse().unwrap_or_else(misfit))
    }

    /// The same for an option that only some games have.
    pub(crate) fn limit_if_any<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.0.get(name)?.text.parse().ok()
    }

    /// The value of a number.
    pub fn number<T: std::str::FromStr + Default>(&self, name: &str) -> T {
        self.limit(name).unwrap_or_default()
    }

    /// The value of a flag.
    pub fn flag(&self, name: &str) -> bool {
        self.text(name) == "true"
    }

    /// Whether a file or a flag gave it, so that it is not the default by omission.
    pub(crate) fn is_stated(&self, name: &str) -> bool {
        !self.origin(name).file.is_empty()
    }

    /// Where it was set.
    pub fn origin(&self, name: &str) -> Origin {
        self.0.get(name).map(|value| value.origin.clone()).unwrap_or_default()
    }
}
