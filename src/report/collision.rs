//! A collision, with its start as text.

use serde::{Serialize, Serializer};

use super::fate::FateReport;
use crate::{
    analysis::{Angle, Collision},
    format::{self, Format, WriteOptions},
    pattern::Pattern,
};

#[derive(Serialize)]
struct CollisionReport {
    angle: Option<Angle>,
    rle: Option<String>,
    #[serde(flatten)]
    fate: FateReport,
}

/// As a line of `sparselife collide --json`.
impl Serialize for Collision {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { angle, start, fate } = self;
        CollisionReport { angle: *angle, rle: bare_rle(start), fate: fate.report(start) }
            .serialize(serializer)
    }
}

/// The cells on one line, with no header. `None` if RLE cannot hold them.
pub(crate) fn bare_rle(pattern: &Pattern) -> Option<String> {
    let mut file = Vec::new();
    format::write(pattern, &WriteOptions::new(Format::Rle), &mut file).ok()?;
    let is_header = |line: &&str| line.starts_with(['#', 'x']);
    Some(String::from_utf8_lossy(&file).lines().skip_while(is_header).collect())
}
