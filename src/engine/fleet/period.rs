//! Finds out that the tiles repeat though some are awake, as they are around a pulsar.

use crate::{base::Point, engine::tiles::Tiles, quadtree::CellSet};

/// The common periods divide it, and so does a pass.
pub(super) const PERIOD: i64 = 120;

/// The tiles stepped between two tries, for each that exists.
const STEPS_PER_TRY: usize = 16;

/// Ash has no more tiles awake than one in so many, and a few besides.
const TILES_PER_AWAKE_TILE: usize = 8;
const FEW_TILES: usize = 32;

/// It guesses by a hash first, which is cheap and mostly differs a period later.
#[derive(Default)]
pub(super) enum PeriodCheck {
    #[default]
    Unknown,
    Waiting {
        steps: usize,
    },
    Guessing {
        since: i64,
        digest: u64,
    },
    Confirming {
        since: i64,
        cells: CellSet,
    },
    Steady,
}

impl PeriodCheck {
    /// Whether it relies on the tiles of a whole period, and not only on those that exist now.
    pub fn spans_a_period(&self) -> bool {
        matches!(self, Self::Confirming { .. } | Self::Steady)
    }

    pub fn is_steady(&self) -> bool {
        matches!(self, Self::Steady)
    }

    /// After each pass. A ship that is lifted or lands must have made it [`PeriodCheck::Unknown`].
    pub fn take(&mut self, tiles: &Tiles, now: i64) {
        let snapshot = || tiles.snapshot(&Point::default(), Vec::new());
        *self = match &*self {
            Self::Steady => return,
            Self::Unknown => Self::Waiting { steps: tiles.awake_count() },
            Self::Waiting { steps } if *steps < STEPS_PER_TRY * tiles.tile_count() + FEW_TILES => {
                Self::Waiting { steps: steps + tiles.awake_count() }
            }
            Self::Waiting { .. }
                if tiles.awake_count() <= tiles.tile_count() / TILES_PER_AWAKE_TILE + FEW_TILES =>
            {
                Self::Guessing { since: now, digest: tiles.digest() }
            }
            Self::Guessing { since, .. } | Self::Confirming { since, .. }
                if now < since + PERIOD =>
            {
                return;
            }
            Self::Guessing { digest, .. } if *digest == tiles.digest() => {
                Self::Confirming { since: now, cells: snapshot() }
            }
            Self::Confirming { since, cells } if now == since + PERIOD && *cells == snapshot() => {
                Self::Steady
            }
            _ => Self::Unknown,
        };
    }
}
