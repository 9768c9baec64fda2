//! Numbers as findings and tables write them.

use crate::stats::Estimate;

/// With so many decimals, and no minus sign on a figure that rounds to nothing.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    if text.bytes().all(|byte| matches!(byte, b'-' | b'0' | b'.')) { text.replace('-', "") } else { text }
}

pub(crate) fn signed(number: f64, decimals: usize) -> String {
    let text = decimal(number, decimals);
    if text.starts_with('-') || text.parse() == Ok(0.0) { text } else { format!("+{text}") }
}

pub(crate) fn percent(share: f64) -> String {
    format!("{}%", decimal(100.0 * share, 1))
}

/// A difference between shares.
pub(crate) fn points(difference: f64) -> String {
    signed(100.0 * difference, 1)
}

/// "52.1% (51.0% to 53.2%)".
pub(crate) fn percent_range(estimate: Estimate) -> String {
    format!("{} ({} to {})", percent(estimate.value), percent(estimate.low), percent(estimate.high))
}

/// "+2.1 points (+1.0 to +3.2)".
pub(crate) fn points_range(estimate: Estimate) -> String {
    format!("{} points ({} to {})", points(estimate.value), points(estimate.low), points(estimate.high))
}

/// "1,234,567".
pub(crate) fn thousands(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        rest => format!("{},{:03}", thousands(rest), count % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_has_no_sign() {
        assert_eq!([-0.0001, 0.0001, 0.021, -0.021].map(points), ["0.0", "0.0", "+2.1", "-2.1"]);
        assert_eq!([7, 1_002_030].map(thousands), ["7", "1,002,030"]);
    }
}
