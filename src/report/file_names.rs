//! The names of a report's main files.

pub(crate) const SUMMARY: &str = "summary.json";
pub(crate) const MARKDOWN: &str = "summary.md";
pub(crate) const PAGE: &str = "report.html";
