//! Names that Windows cannot give a file. They are spelt alike on every system, since reports travel.
//!
//! Microsoft's "Naming Files, Paths, and Namespaces" forbids `< > : " / \ | ? *`, and the names of devices, with any
//! extension.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

const FORBIDDEN: &AsciiSet = &CONTROLS.add(b'<').add(b'>').add(b'"').add(b'|').add(b'?').add(b'*').add(b'%');

fn is_a_device(name: &str) -> bool {
    let first = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = first.strip_prefix("com").or(first.strip_prefix("lpt"));
    ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&first.as_str())
        || port.is_some_and(|digit| digit.chars().count() == 1 && "0123456789¹²³".contains(digit))
}

/// The stem of the file for something of this name: `aux` is `%61ux`, `Why?` is `Why%3F`, and nearly all are as they are.
pub(crate) fn stem_for(name: &str) -> String {
    let escaped = |text: &str| -> String {
        let one = |letter: char| {
            if letter.is_ascii() {
                utf8_percent_encode(&letter.to_string(), FORBIDDEN).to_string()
            } else {
                letter.into()
            }
        };
        text.chars().map(one).collect()
    };
    if is_a_device(name) {
        format!("%{:02X}{}", name.as_bytes()[0], escaped(&name[1..]))
    } else if name.contains(['<', '>', '"', '|', '?', '*']) {
        escaped(name)
    } else {
        name.into()
    }
}

/// Undoes [`stem_for`]. A stem that it would not have written, such as `50%25`, is a name as it stands.
pub(crate) fn name_of_stem(stem: &str) -> String {
    let name = percent_decode_str(stem).decode_utf8_lossy();
    if stem_for(&name) == stem { name.into() } else { stem.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_refuses_is_escaped_and_it_comes_back() {
        let names = ["aux", "Con.v2", "COM1", "Why? 100%", "é*", "auxiliary", "com10", "50%25", "100% élan"];
        let stems =
            ["%61ux", "%43on.v2", "%43OM1", "Why%3F 100%25", "é%2A", "auxiliary", "com10", "50%25", "100% élan"];
        assert_eq!(names.map(stem_for), stems);
        assert_eq!(stems.map(name_of_stem), names);
    }
}
