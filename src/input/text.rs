//! Turns the bytes of a text file into a string, whatever saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Origin, Problems};

/// The text with `\n` line ends and no byte-order mark.
pub(super) fn decode(bytes: &[u8], origin: &Origin, problems: &mut Problems) -> Option<String> {
    let (encoding, body) = match Encoding::for_bom(bytes) {
        Some((encoding, mark)) => (encoding, &bytes[mark..]),
        None => (guess(bytes), bytes),
    };
    let (text, damaged) = encoding.decode_without_bom_handling(body);
    let text = text.trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        problems.error(origin, "this is not a text file").advise("save it as UTF-8 text");
        return None;
    }
    if damaged {
        let line = text.split('\n').position(|line| line.contains('\u{fffd}')).map_or(0, |index| index + 1);
        let message = format!("this line is not {}, as the rest of the file is", encoding.name());
        problems.error(&Origin { line, ..origin.clone() }, message).advise("save the file as UTF-8");
        return None;
    }
    if ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        let message = format!("the file is not UTF-8, so it was read as {}", encoding.name());
        problems.warn(origin, message).advise("if names look wrong, save it as UTF-8");
    }
    Some(text.trim_start_matches('\u{feff}').to_owned())
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(1) * 4 > bytes.len() {
        return UTF_16LE;
    }
    if zeros(0) * 4 > bytes.len() {
        return UTF_16BE;
    }
    let valid: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let invalid = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    if valid >= invalid {
        return UTF_8;
    }
    // A few accents are too little for the detector to go on, and nearly always Western.
    if invalid * 20 < bytes.len() && bytes.windows(3).all(|run| run.iter().any(u8::is_ascii)) {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}
