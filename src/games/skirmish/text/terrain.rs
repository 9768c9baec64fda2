//! The `terrain` cell of a base.

use crate::games::skirmish::cards::{MAX_TERRAIN_OF_A_BASE, Pieces, Terrain};
use crate::input::names::{counted, spelt_number, suggestion};

/// A number in digits or words.
fn number(word: &str) -> Option<u64> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits { Some(word.parse().unwrap_or(u64::MAX)) } else { spelt_number(word).map(|number| number as u64) }
}

/// Reads `2 walls, 1 cover`.
pub(super) fn parse_terrain(text: &str) -> Result<Pieces, (String, Option<String>)> {
    let mut counts = [0_u64; 4];
    let lower = text.to_lowercase().replace(" and ", ",");
    for item in
        lower.split([',', ';', '+', '&', '.']).map(str::trim).filter(|item| !matches!(*item, "" | "none" | "-" | "0"))
    {
        let counted_item =
            item.split_once(' ').and_then(|(count, name)| Some((number(count.trim_end_matches('x'))?, name)));
        let (count, name) = counted_item.unwrap_or((1, item));
        let Some(kind) = Terrain::ALL.into_iter().find(|kind| kind.name() == name.strip_suffix('s').unwrap_or(name))
        else {
            return Err((format!("`{name}` is no kind of terrain"), suggestion(name, Terrain::ALL.map(Terrain::name))));
        };
        counts[kind as usize] += count.min(1_000);
    }
    if counts.iter().sum::<u64>() > MAX_TERRAIN_OF_A_BASE {
        return Err((format!("a base has at most {MAX_TERRAIN_OF_A_BASE} pieces of terrain"), None));
    }
    Ok(counts.map(|count| count as u8))
}

pub(crate) fn describe_terrain(pieces: Pieces) -> String {
    let kinds = Terrain::ALL.into_iter().zip(pieces).filter(|(_, count)| *count > 0);
    let parts: Vec<String> = kinds
        .map(
            |(kind, count)| if kind == Terrain::Cover { format!("{count} cover") } else { counted(count, kind.name()) },
        )
        .collect();
    if parts.is_empty() { "no terrain".into() } else { parts.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terrain_is_a_list_of_counts() {
        assert_eq!(parse_terrain("2 Walls, 1 cover and a hazard; two flags"), Ok([2, 1, 1, 2]));
        assert_eq!(parse_terrain("wall, 2x wall"), Ok([3, 0, 0, 0]));
        assert_eq!(parse_terrain("None"), Ok([0; 4]));
        assert!(parse_terrain("2 wals").unwrap_err().1.unwrap().contains("wall"));
        assert!(parse_terrain("13 walls").is_err());
        assert!(parse_terrain("1.5 walls").is_err());
    }
}
