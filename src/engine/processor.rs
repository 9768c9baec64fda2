//! Uses the newer instructions of the processor that the program finds itself on.

/// Compiles `work` twice, and picks at run time. Only what is inlined into it gains. The results are the same, since
/// Rust never fuses or reorders floating-point operations.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn with_best_instructions<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}
