//! Questions about a pattern's future.

mod stale;

pub use self::stale::StaleWatch;
