//! What the Python binding needs beyond the library's promised interface.

mod environment;
mod sheets;

pub use self::environment::EnvironmentSettings;
pub use self::sheets::SheetBasis;
