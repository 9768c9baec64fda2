//! Quotes the commands that we print, for the shell that they will be pasted into.

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shell {
    Posix,
    /// PowerShell, and `cmd` too wherever one spelling serves both.
    Windows,
}

impl Shell {
    pub const HERE: Self = if cfg!(windows) { Self::Windows } else { Self::Posix };

    /// The text as one argument.
    pub fn word(self, text: &str) -> String {
        if self == Self::Posix { posix_word(text) } else { windows_word(text) }
    }

    pub fn line(self, words: impl Iterator<Item = String>) -> String {
        words.map(|word| self.word(&word)).collect::<Vec<_>>().join(" ")
    }
}

fn posix_word(text: &str) -> String {
    let quote = |text| shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default();
    // These two mean nothing to a shell in an argument, and `--with key=1` reads better bare.
    let is_plain = text.split(['=', ',']).all(|part| quote(part) == part);
    if is_plain { text.into() } else { quote(text).into_owned() }
}

/// By PowerShell's "about_Quoting_Rules": within double quotes `$` and the backtick act, and curly quotes count as quotes.
/// Within single ones nothing acts, and a quote is doubled. `cmd` knows only double quotes, and `%` and `!` act in them.
fn windows_word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-./\\:=".contains(letter);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into()
    } else if text.contains(['$', '`', '"', '“', '”', '„', '%', '!']) || text.ends_with('\\') {
        let doubled = |letter: char| std::iter::repeat_n(letter, 1 + usize::from("'‘’‚‛".contains(letter)));
        format!("'{}'", text.chars().flat_map(doubled).collect::<String>())
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_double_quotes_unless_a_shell_would_act_within_them() {
        let words = [r"reports\0001", "Smugglers' Den.roll=2", "a,b", "@patch.toml", "it's $5", "45%..55%"];
        assert_eq!(
            Shell::Windows.line(words.into_iter().map(String::from)),
            r#"reports\0001 "Smugglers' Den.roll=2" "a,b" "@patch.toml" 'it''s $5' '45%..55%'"#
        );
    }
}
