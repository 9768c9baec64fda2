//! The commands that a report suggests.

use crate::lab::{GameId, Version};
use crate::platform::Shell;

/// How a suggested command names the program and the report.
#[derive(Clone, Copy)]
pub(crate) struct CommandNames<'a> {
    pub program: &'a str,
    pub folder: &'a str,
    pub shell: Shell,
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

pub(crate) fn replay_command(names: CommandNames, game: &GameId, version: Option<&Version>) -> String {
    let start = [names.program, "replay", names.folder, "--game", &game.to_string()].map(String::from);
    names.shell.line(start.into_iter().chain(version.into_iter().flat_map(replay_flags)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_names_its_program_and_quotes_only_what_a_shell_would_act_on() {
        let changes = Version::Changed(["lanes=1,2", "War Boar.power=9", "a={b,c}"].map(String::from).into());
        let names = CommandNames { program: "lanes", folder: "$out", shell: Shell::Posix };
        assert_eq!(
            replay_command(names, &GameId::new("a:b", 7), Some(&changes)),
            "lanes replay '$out' --game a:b:7 --with lanes=1,2 --with 'War Boar.power=9' --with 'a={b,c}'"
        );
    }
}
