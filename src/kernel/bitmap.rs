//! A plain bitmap with room for a soup, laid out so that a [`Patch`] is read with no shuffle.
//!
//! It is cut into *strips* of 24 columns, and those into *groups* of four rows. Six groups of a strip, from any
//! group on, are a *segment*. With four more cells on each side, that is a patch.

use super::{
    patch::{Patch, PatchRows, ones},
    vector::EightLanes,
};
use crate::base::{Area, Position};

const STRIPS: usize = 32;
const GROUPS: usize = u128::BITS as usize;
const STRIP_WIDTH: i64 = 24;

/// The cells on each side of a segment.
pub(super) const RIM: u32 = 4;

/// The bits of a word that hold cells.
const INNER_COLUMNS: u32 = u32::MAX >> RIM & u32::MAX << RIM;

/// On each side, so that any patch that overlaps the bitmap can be read.
const SPARE_STRIPS: usize = 2;
const SPARE_GROUPS: usize = 8;

/// Row `y` is at `[y % 4][y / 4]`.
type StripRows = [[u32; GROUPS + 2 * SPARE_GROUPS]; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Segment {
    pub strip: u8,
    /// Its first.
    pub group: u8,
}

impl Segment {
    /// Those of a patch that are its segment's.
    pub const CELLS: Patch = Patch::inside(RIM as i64);

    /// The top left of its patch.
    #[inline(always)]
    pub fn corner(self) -> Position {
        let inner =
            Position { x: i64::from(self.strip) * STRIP_WIDTH, y: i64::from(self.group) * 4 };
        inner.plus(-i64::from(RIM), -i64::from(RIM))
    }

    /// Whether a segment beside it, or a group of its patch, would lie outside.
    #[inline(always)]
    pub(super) fn is_at_the_edge(self) -> bool {
        !(1..STRIPS as u8 - 1).contains(&self.strip) | !(1..GROUPS as u8 - 6).contains(&self.group)
    }

    #[inline(always)]
    fn place(self) -> StoredPlace {
        let group = usize::from(self.group) % GROUPS + SPARE_GROUPS - 1;
        StoredPlace { strip: usize::from(self.strip) % STRIPS + SPARE_STRIPS, group, row: 0 }
    }
}

/// 32 rows of a strip, counted with the spare ones.
#[derive(Clone, Copy)]
struct StoredPlace {
    strip: usize,
    group: usize,
    /// The first, within that group.
    row: usize,
}

impl StoredPlace {
    /// With the column in that strip. `None` if the patch lies outside the bitmap.
    #[inline(always)]
    fn of(corner: Position) -> Option<(Self, u32)> {
        let x = (corner.x + SPARE_STRIPS as i64 * STRIP_WIDTH) as usize;
        let (top, width) = ((corner.y + SPARE_GROUPS as i64 * 4) as usize, STRIP_WIDTH as usize);
        let is_near = x < (STRIPS + SPARE_STRIPS) * width && top < (GROUPS + SPARE_GROUPS) * 4;
        is_near.then_some((
            Self { strip: x / width, group: top / 4, row: top % 4 },
            (x % width) as u32,
        ))
    }

    #[inline(always)]
    fn right(self, strips: isize) -> Self {
        Self { strip: self.strip.wrapping_add_signed(strips), ..self }
    }
}

/// A set of groups. As an iterator, it gives them up in as few segments as cover them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Segments {
    /// Those that have a group in the set.
    strips: u32,
    groups: [u128; STRIPS],
}

impl Segments {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.strips == 0
    }

    /// Adds groups of a segment's patch, and those above and below them: for the strip to its left, for its own, and
    /// for the one to its right. It is not at the edge.
    #[inline(always)]
    pub(super) fn add_around(&mut self, at: Segment, [left, own, right]: [u8; 3]) {
        let first = (usize::from(at.strip) - 1) % STRIPS;
        let all = u32::from_le_bytes([left, own, right, 0]);
        let (all, unit) = (all | all << 1 | all >> 1, 1u128 << ((at.group - 1) % GROUPS as u8));
        for (stored, groups) in self.groups[first..first + 3].iter_mut().zip(all.to_le_bytes()) {
            *stored |= unit.wrapping_mul(groups.into());
        }
        self.strips |=
            (u32::from(left != 0) | u32::from(own != 0) << 1 | u32::from(right != 0) << 2) << first;
    }

    /// As [`Iterator::next`], and adds its groups to another set.
    #[inline(always)]
    pub(super) fn move_one_to(&mut self, other: &mut Self) -> Option<Segment> {
        let strip = self.strips.trailing_zeros() as usize;
        let groups = *self.groups.get(strip)?;
        other.strips |= self.strips;
        other.groups[strip] |= groups;
        self.next()
    }

    /// The area lies on the bitmap.
    pub fn add_area(&mut self, Area { min, max }: Area) {
        let groups = u128::MAX << (min.y / 4) & u128::MAX >> (GROUPS as i64 - 1 - max.y / 4);
        for strip in (min.x / STRIP_WIDTH) as usize..=(max.x / STRIP_WIDTH) as usize {
            self.groups[strip] |= groups;
            self.strips |= 1 << strip;
        }
    }

    /// Around all of them.
    #[inline(always)]
    pub fn area(&self) -> Option<Area> {
        let groups = ones(self.strips).fold(0, |all, strip| all | self.groups[strip as usize]);
        let at = |strip: u32, group: u32| Position {
            x: i64::from(strip) * STRIP_WIDTH,
            y: i64::from(group) * 4,
        };
        let max =
            at(self.strips.checked_ilog2()?, groups.checked_ilog2()?).plus(STRIP_WIDTH - 1, 3);
        Some(Area { min: at(self.strips.trailing_zeros(), groups.trailing_zeros()), max })
    }

    /// How many they have room for.
    #[inline(always)]
    pub fn cells(&self) -> u64 {
        let groups = ones(self.strips).map(|strip| self.groups[strip as usize].count_ones());
        u64::from(groups.sum::<u32>()) * 4 * STRIP_WIDTH as u64
    }
}

impl Iterator for Segments {
    type Item = Segment;

    #[inline(always)]
    fn next(&mut self) -> Option<Segment> {
        let strip = self.strips.trailing_zeros();
        let groups = self.groups.get_mut(strip as usize)?;
        let group = groups.trailing_zeros() % u128::BITS;
        *groups &= !0b11_1111 << group;
        self.strips ^= u32::from(*groups == 0) << strip;
        Some(Segment { strip: strip as u8, group: group as u8 })
    }
}

pub(crate) struct Bitmap(Box<[StripRows; STRIPS + 2 * SPARE_STRIPS]>);

impl Default for Bitmap {
    fn default() -> Self {
        let strips = vec![[[0; GROUPS + 2 * SPARE_GROUPS]; 4]; STRIPS + 2 * SPARE_STRIPS];
        Self(strips.try_into().expect("the length is that of the array"))
    }
}

impl Bitmap {
    pub const AREA: Area = Area {
        min: Position { x: 0, y: 0 },
        max: Position { x: STRIPS as i64 * STRIP_WIDTH - 1, y: GROUPS as i64 * 4 - 1 },
    };

    /// A rectangle of this size from here is near the middle, and in as few segments as can be.
    pub fn middle_for(width: i64, height: i64) -> Position {
        let Position { x, y } = Self::AREA.max.plus(1 - width, 1 - height).divided(2);
        Position { x: x - x % STRIP_WIDTH + i64::from(RIM), y: y - y % 4 }
    }

    /// Toggles up to 64 cells of a row, all of which are on the bitmap.
    pub fn toggle_word(&mut self, Position { x, y }: Position, bits: u64) {
        let (x, y, width) = (x as usize, y as usize, STRIP_WIDTH as usize);
        let (mut bits, mut strip) = (u128::from(bits) << (x % width), x / width + SPARE_STRIPS);
        while bits != 0 {
            self.0[strip][y % 4][y / 4 + SPARE_GROUPS] ^= (bits as u32) << RIM & INNER_COLUMNS;
            (bits, strip) = (bits >> width, strip + 1);
        }
    }

    #[inline(always)]
    fn plane(&self, StoredPlace { strip, group, row }: StoredPlace, down: usize) -> &[u32; 8] {
        self.0[strip][(row + down) % 4][group + (row + down) / 4..]
            .first_chunk()
            .expect("there are spare groups")
    }

    #[inline(always)]
    fn load<W: EightLanes>(&self, token: W::Token, at: StoredPlace) -> PatchRows<W> {
        PatchRows {
            even: W::from_words(token, [self.plane(at, 0), self.plane(at, 2)]),
            odd: W::from_words(token, [self.plane(at, 1), self.plane(at, 3)]),
        }
    }

    #[inline(always)]
    fn toggle_rows<W: EightLanes>(&mut self, at: StoredPlace, rows: PatchRows<W>) {
        let PatchRows { even, odd } = rows ^ self.load(rows.even.token(), at);
        let ([a, c], [b, d]) = (even.words(), odd.words());
        let strip = &mut self.0[at.strip];
        for (row, plane) in (at.row..).zip([a, b, c, d]) {
            strip[row % 4][at.group + row / 4..][..8].copy_from_slice(&plane);
        }
    }

    /// From anywhere. There is no cell outside the bitmap.
    #[inline(always)]
    pub fn patch<W: EightLanes>(&self, token: W::Token, corner: Position) -> PatchRows<W> {
        let Some((at, column)) = StoredPlace::of(corner) else {
            return Patch::default().load(token);
        };
        let rest = STRIP_WIDTH as u32 - column;
        let beyond = self.load(token, at.right(1)).left(RIM)
            | self.load(token, at.right(2)).right(STRIP_WIDTH as u32 - RIM);
        self.load(token, at).left(RIM + column) | beyond.right(rest)
    }

    /// All of the patch's cells are on the bitmap.
    #[inline(always)]
    pub fn toggle_patch<W: EightLanes>(&mut self, corner: Position, patch: PatchRows<W>) {
        let Some((at, column)) = StoredPlace::of(corner) else { return };
        let inner = W::from_words(patch.even.token(), [&[INNER_COLUMNS; 8]; 2]);
        let (inner, beyond) =
            (PatchRows { even: inner, odd: inner }, patch.left(STRIP_WIDTH as u32 - column));
        self.toggle_rows(at, patch.right(RIM + column) & inner);
        self.toggle_rows(at.right(1), beyond.right(RIM) & inner);
        self.toggle_rows(at.right(2), beyond.left(STRIP_WIDTH as u32).right(RIM));
    }

    /// The patch of a segment.
    #[inline(always)]
    pub fn patch_of<W: EightLanes>(&self, token: W::Token, segment: Segment) -> PatchRows<W> {
        let (at, width) = (segment.place(), STRIP_WIDTH as u32);
        self.load(token, at)
            | self.load(token, at.right(-1)).left(width)
            | self.load(token, at.right(1)).right(width)
    }

    /// Only the segment's own cells.
    #[inline(always)]
    pub fn segment<W: EightLanes>(&self, token: W::Token, segment: Segment) -> PatchRows<W> {
        self.load(token, segment.place()).within(&Segment::CELLS)
    }

    /// The patch has only cells of the segment.
    #[inline(always)]
    pub fn toggle_segment<W: EightLanes>(&mut self, segment: Segment, patch: PatchRows<W>) {
        self.toggle_rows(segment.place(), patch);
    }

    /// With the rim above it and below it.
    #[inline(always)]
    pub fn clear(&mut self, segment: Segment) {
        let StoredPlace { strip, group, .. } = segment.place();
        self.0[strip].iter_mut().for_each(|plane| plane[group..][..8].fill(0));
    }
}
