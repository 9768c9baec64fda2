//! The commands that a report suggests.

use crate::lab::{GameId, Version};

/// The text as one argument of a POSIX shell.
pub(crate) fn shell_word(text: &str) -> String {
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}

/// What `replay` needs beside a game's id.
pub(super) fn replay_flags(version: &Version) -> Vec<String> {
    let pairs = match version {
        Version::Bot(bot) => vec![("--bot", bot.clone())],
        Version::Bots(bots) => vec![("--bots", bots.join(","))],
        Version::Side(side) => vec![("--side", <&str>::from(*side).into())],
        Version::Changed(changes) => changes.iter().map(|change| ("--with", change.clone())).collect(),
        Version::Swapped(swap) => vec![("--swap", swap.clone())],
    };
    pairs.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect()
}

pub(super) fn replay_command(folder: &str, game: &GameId, version: Option<&Version>) -> String {
    let start = ["tiltlab", "replay", folder, "--game", &game.to_string()].map(String::from);
    let words = start.into_iter().chain(version.into_iter().flat_map(replay_flags));
    words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" ")
}
