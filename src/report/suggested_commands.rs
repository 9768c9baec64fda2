//! The commands that a report suggests.

use crate::lab::{GameId, Version};

/// The text as one argument of a POSIX shell.
pub(crate) fn shell_word(text: &str) -> String {
    let quote = |text| shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default();
    // These two mean nothing to a shell in an argument, and `--with key=1` reads better bare.
    let is_plain = text.split(['=', ',']).all(|part| quote(part) == part);
    if is_plain { text.into() } else { quote(text).into_owned() }
}

/// How a suggested command names the program and the report.
#[derive(Clone, Copy)]
pub(crate) struct CommandNames<'a> {
    pub program: &'a str,
    pub folder: &'a str,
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

pub(crate) fn command_line(words: impl Iterator<Item = String>) -> String {
    words.map(|word| shell_word(&word)).collect::<Vec<_>>().join(" ")
}

pub(crate) fn replay_command(names: CommandNames, game: &GameId, version: Option<&Version>) -> String {
    let start = [names.program, "replay", names.folder, "--game", &game.to_string()].map(String::from);
    command_line(start.into_iter().chain(version.into_iter().flat_map(replay_flags)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_names_its_program_and_quotes_only_what_a_shell_would_act_on() {
        let changes = Version::Changed(["lanes=1,2", "War Boar.power=9", "a={b,c}"].map(String::from).into());
        let names = CommandNames { program: "lanes", folder: "$out" };
        assert_eq!(
            replay_command(names, &GameId::new("a:b", 7), Some(&changes)),
            "lanes replay '$out' --game a:b:7 --with lanes=1,2 --with 'War Boar.power=9' --with 'a={b,c}'"
        );
    }
}
