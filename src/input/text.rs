//! Turns the bytes of a text file into a string.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::problem::{Origin, Problems};

const ADVICE: &str = "save the file as UTF-8, or name its `encoding` in rules.toml, as `encoding = \"windows-1250\"`";

/// The text with `\n` line ends. A byte-order mark outranks the `stated` encoding, and that outranks the detector.
pub(super) fn decode(
    bytes: &[u8],
    stated: Option<&'static Encoding>,
    origin: &Origin,
    problems: &mut Problems,
) -> Option<String> {
    let chosen = stated.unwrap_or_else(|| detected(bytes));
    let (text, used, is_damaged) = chosen.decode(bytes);
    // DOS programs end a file with Ctrl-Z, and some pad it.
    let text = text.trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n");
    if is_damaged || text.contains('\0') {
        let line = text.split('\n').position(|line| line.contains(['\0', '\u{fffd}'])).map_or(0, |index| index + 1);
        problems
            .error(&Origin { line, ..origin.clone() }, format!("this is not text in {}", used.name()))
            .advise(ADVICE);
        return None;
    }
    if stated.is_none() && used == chosen && used != UTF_8 {
        let message = format!("the file is not UTF-8, and was taken to be {}", used.name());
        problems.warn(origin, message).help(format!("if names look wrong, {ADVICE}"));
    }
    if stated.is_some_and(|stated| stated == used && used != UTF_8)
        && !bytes.is_ascii()
        && str::from_utf8(bytes).is_ok()
    {
        let message = format!("this looks like UTF-8, but `encoding` in rules.toml has it read as {}", used.name());
        problems.warn(origin, message).advise("if names look wrong, remove `encoding`");
    }
    Some(text)
}

fn detected(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Card text is English, so a few accents are likeliest to be Western. The detector takes that hint as a domain.
    detector.guess(Some(b"uk"), Utf8Detection::Allow)
}
