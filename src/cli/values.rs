//! Reads the values of flags.

use strum::VariantArray;

use crate::input::names::{heading_key, suggestion};
use crate::lab::{Gate, MARGINS, MetricKind, percent};
use crate::sim::{MOST_GAMES, Shard};

const MOST_VALUES: usize = 1_000;

/// `500`, `100k`, `2.5m`, `1e6` or `1_000_000`.
pub(super) fn count(text: &str) -> Result<u64, String> {
    let text = text.trim().replace('_', "").to_lowercase();
    let scaled = [("k", "e3"), ("m", "e6")]
        .iter()
        .find_map(|(suffix, power)| Some(format!("{}{power}", text.strip_suffix(suffix)?)));
    match scaled.unwrap_or(text).parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && (1.0..=MOST_GAMES as f64).contains(&number) => Ok(number as u64),
        _ => Err("expected a whole number from 1 to 1e12, such as 500, 100k or 1e6".into()),
    }
}

pub(super) fn seconds(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|seconds| (0.01..=600.0).contains(seconds)).ok_or_else(|| "expected 0.01 to 600".into())
}

/// `45%` or `0.45`.
fn share(text: &str) -> Result<f64, String> {
    let text = text.trim();
    let number =
        text.strip_suffix('%').map_or_else(|| text.parse(), |percent| format!("{}e-2", percent.trim()).parse());
    match number {
        Ok(share) if (0.0..=1.0).contains(&share) => Ok(share),
        Ok(number) if (1.0..=100.0).contains(&number) && !text.ends_with('%') => {
            Err(format!("write {text}% for a percentage"))
        }
        _ => Err(format!("`{text}` is not a share from 0% to 100%")),
    }
}

/// A precision or a tolerance. A bare `0.5` could be half a point or half of everything, so it is refused.
pub(super) fn margin(text: &str) -> Result<f64, String> {
    match share(text)? {
        margin if margin > 0.2 && !text.contains('%') => Err(format!("write {text}% if you mean points")),
        margin if MARGINS.contains(&margin) => Ok(margin),
        _ => Err("expected 0.01% to 50%".into()),
    }
}

/// Either end may be left out.
fn range(low: &str, high: &str, read: fn(&str) -> Result<f64, String>) -> Result<[Option<f64>; 2], String> {
    let end = |text: &str| (!text.trim().is_empty()).then(|| read(text)).transpose();
    match [end(low)?, end(high)?] {
        [None, None] => Err("the range has no ends".into()),
        [Some(low), Some(high)] if low > high => Err("the range runs backwards".into()),
        ends => Ok(ends),
    }
}

fn ends(text: &str) -> Result<(&str, &str), String> {
    let (low, high) = text.split_once("..").ok_or("expected LOW..HIGH, such as 45%..55%")?;
    Ok((low.trim(), high.trim()))
}

/// In `45..55%` the sign counts for both ends. In `0.5..60%` it might or might not, so that is refused.
fn share_range(text: &str) -> Result<[Option<f64>; 2], String> {
    let (low, high) = ends(text)?;
    let as_written = range(low, high, share);
    if !text.contains('%') {
        return as_written;
    }
    let signed = |end: &str| if end.is_empty() || end.ends_with('%') { end.to_owned() } else { format!("{end}%") };
    let (low, high) = (signed(low), signed(high));
    match (as_written, range(&low, &high, share)) {
        (Ok(written @ [Some(from), Some(to)]), Ok(both_signed)) if written != both_signed => {
            Err(format!("this could mean {low}..{high} or {}..{}; write % at both ends", percent(from), percent(to)))
        }
        (as_written, both_signed) => as_written.or(both_signed),
    }
}

pub(super) fn target(text: &str) -> Result<[f64; 2], String> {
    share_range(text).map(|[low, high]| [low.unwrap_or(0.0), high.unwrap_or(1.0)])
}

pub(super) fn gate(text: &str) -> Result<Gate, String> {
    let (what, limits) =
        text.rsplit_once('=').ok_or("expected METRIC[:SUBJECT]=LOW..HIGH, such as deck_score=45%..55%")?;
    let (name, subject) =
        what.split_once(':').map_or((what, None), |(name, subject)| (name, Some(subject.trim().into())));
    let metric = MetricKind::VARIANTS
        .iter()
        .copied()
        .find(|metric| heading_key(metric.name()) == heading_key(name))
        .ok_or_else(|| {
            format!(
                "there is no metric `{name}`; {}",
                suggestion(name, MetricKind::VARIANTS.iter().map(|metric| metric.name())).unwrap_or_default()
            )
        })?;
    let turns = |text: &str| {
        text.trim().parse().ok().filter(|turns: &f64| turns.is_finite()).ok_or(format!("`{text}` is not a number"))
    };
    let (low, high) = ends(limits)?;
    let [low, high] = if metric.is_count() { range(low, high, turns) } else { share_range(limits) }?;
    Ok(Gate { metric, subject, low, high })
}

pub(super) fn shard(text: &str) -> Result<Shard, String> {
    let shard = text.split_once('/').and_then(|(index, count)| Shard::new(index.parse().ok()?, count.parse().ok()?));
    shard.ok_or_else(|| "expected I/N with I from 1 to N, such as 1/4".into())
}

/// A key and its values.
pub(super) type Axis = (String, Vec<String>);

pub(super) fn axis(text: &str) -> Result<Axis, String> {
    let (key, values) = text.rsplit_once('=').ok_or("expected KEY=VALUES, such as start_energy=30..70:10")?;
    Ok((key.into(), list(values)?))
}

/// `1,2,3`, `1..5`, `30..70:10`, or a mixture.
fn list(text: &str) -> Result<Vec<String>, String> {
    let mut values = Vec::new();
    for item in text.split(',').map(str::trim) {
        let Some((low, rest)) = item.split_once("..") else {
            values.push(item.into());
            continue;
        };
        let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
        match [low, high, step].map(|number| number.trim().parse::<i64>()) {
            [Ok(low), Ok(high), Ok(step @ 1..)] if low <= high => {
                values.extend((low..=high).step_by(step as usize).take(MOST_VALUES + 1).map(|value| value.to_string()));
            }
            _ => return Err(format!("`{item}` is not a rising range of whole numbers, such as 1..5 or 30..70:10")),
        }
        if values.len() > MOST_VALUES {
            break;
        }
    }
    if values.len() > MOST_VALUES {
        Err(format!("there are more than the limit of {MOST_VALUES} values"))
    } else {
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_as_people_write_them() {
        assert_eq!(["1e6", "1000k", "1_000_000", "1M", "0.001e9"].map(count), [const { Ok(1_000_000) }; 5]);
        assert!(["0", "-1", "1.5", "inf", "nan", "1e13", "1,000", ""].map(count).iter().all(Result::is_err));
    }

    #[test]
    fn a_share_that_could_mean_two_things_is_refused() {
        assert_eq!(["0.5%", "0.005"].map(margin), [Ok(0.005), Ok(0.005)]);
        assert!(["0.5", "2", "0%"].map(margin).iter().all(Result::is_err));
        assert_eq!(["45%..55%", "45..55%", "0.45..0.55"].map(target), [const { Ok([0.45, 0.55]) }; 3]);
        assert!(["45..55", "55%..45%", "..", "0.5..60%", "0.2%..0.5"].map(target).iter().all(Result::is_err));
        assert!(gate("deck_score=0.5..60%").unwrap_err().contains("0.5%..60% or 50.0%..60.0%"));
        assert_eq!(["0..60%", "1..60%", "45%..0.6"].map(target), [Ok([0.0, 0.6]), Ok([0.01, 0.6]), Ok([0.45, 0.6])]);
    }

    #[test]
    fn ranges_include_both_ends() {
        assert_eq!(list("1..3,30..50:10,none").unwrap(), ["1", "2", "3", "30", "40", "50", "none"]);
        assert!(["3..1", "1..2:0", "1..9999999999"].map(list).iter().all(Result::is_err));
    }
}
