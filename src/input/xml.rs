//! The elements of an XML document, one after another.

use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// Names are without their namespace, and match in any case.
pub(super) struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    pub fn is(&self, name: &str) -> bool {
        self.0.local_name().as_ref().eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let found =
            self.0.attributes().flatten().find(|each| each.key.local_name().as_ref().eq_ignore_ascii_case(name))?;
        found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
    }

    pub fn is_true(&self, attribute: &str) -> bool {
        self.attribute(attribute).is_some_and(|value| value == "1" || value.eq_ignore_ascii_case("true"))
    }
}

/// Visits each element as it opens, with the offset of the byte that ends its tag.
pub(super) fn each_element(source: impl BufRead, mut visit: impl FnMut(Element, usize)) -> Result<(), String> {
    let (mut reader, mut buffer, mut depth) = (Reader::from_reader(source), Vec::new(), 0_usize);
    loop {
        let event = reader.read_event_into(&mut buffer).map_err(|error| error.to_string())?;
        if let Event::Start(tag) | Event::Empty(tag) = &event {
            visit(Element(tag), reader.buffer_position() as usize);
        }
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof if depth > 0 => return Err("it is cut short".into()),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}
