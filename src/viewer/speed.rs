//! How fast the viewer plays: the delay halves down to a frame time, and then the stride doubles.

use std::{fmt, time::Duration};

use crate::{UBig, strings::brief};

/// About thirty frames a second.
const FRAME_TIME: Duration = Duration::from_millis(40);

/// More frames would only queue up on the way to the terminal, ahead of the answers to keys.
const SHORTEST_DELAY: Duration = Duration::from_millis(10);
const LONGEST_DELAY: Duration = Duration::from_secs(8);

/// With 64 frames a second, which a screen of 60 holds back.
pub const NOTCH_OF_EVERY_FRAME: u16 = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlaySpeed {
    /// Generations a frame.
    pub stride: UBig,
    pub delay: Duration,
}

impl PlaySpeed {
    pub fn new(stride: UBig, delay: Duration) -> Self {
        Self { stride, delay: delay.max(SHORTEST_DELAY) }
    }

    /// The slowest is 0, a generation a second. Each notch doubles it, first in frames and then in stride.
    pub fn at_notch(notch: u16) -> Self {
        let stride = UBig::ONE << usize::from(notch.saturating_sub(NOTCH_OF_EVERY_FRAME));
        Self::new(stride, Duration::from_secs(1) / (1 << notch.min(NOTCH_OF_EVERY_FRAME)))
    }

    pub fn faster(&mut self) {
        if self.delay > FRAME_TIME {
            self.delay /= 2;
        } else {
            self.stride <<= 1;
        }
    }

    pub fn slower(&mut self) {
        if self.stride > UBig::ONE {
            self.stride >>= 1;
        } else if self.delay < LONGEST_DELAY {
            self.delay *= 2;
        }
    }
}

impl fmt::Display for PlaySpeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stride.trailing_zeros() {
            Some(exponent @ 10..) if self.stride == UBig::ONE << exponent => {
                write!(f, "2^{exponent}")
            }
            _ => f.write_str(&brief(&self.stride)),
        }?;
        match self.delay.as_millis() {
            milliseconds @ ..1000 => write!(f, " gen/{milliseconds} ms"),
            _ => write!(f, " gen/{:.1} s", self.delay.as_secs_f64()),
        }
    }
}
