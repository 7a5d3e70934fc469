//! The memory of reactions: each *stage* that a signal has had at the start of a pass, and what came of it.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::background::{CHUNK_SIDE, corner_of};
use crate::{
    base::Position,
    engine::{
        blocks::{Clusters, overlap, tidy},
        trace::{LEGS, Trace},
    },
    kernel::prefetch_beyond,
    platform::pages::reserve_on_huge_pages,
    quadtree::Block,
};

pub(super) type StageId = u32;

/// The stage with no cells, which claims nothing and has nothing after it.
pub(super) const GONE: StageId = 0;

/// One hash in so many is in a sample.
const SAMPLING: u64 = 61;

/// What is known of a stage. A signal says by a mask which of these need a closer look.
pub(super) mod flags {
    /// It has not been stepped on the present background, and no other flag holds.
    pub const UNTRACED: u8 = 1;
    /// It is not just a ship in empty space.
    pub const REACTS: u8 = 2;
    /// It is a ship, and the obstacles may not cover it.
    pub const UNCOVERED: u8 = 4;
}

/// A run of entries in one of the lists.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    #[inline(always)]
    fn append<T: Copy>(list: &mut Vec<T>, entries: &[T]) -> Self {
        reserve_on_huge_pages(list, entries.len());
        prefetch_beyond(list);
        entries.iter().for_each(|&entry| list.push(entry));
        Self { start: (list.len() - entries.len()) as u32, len: entries.len() as u32 }
    }

    #[inline]
    fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.start as usize..][..self.len as usize]
    }
}

/// The blocks of a chunk that an envelope has cells in.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
pub(super) struct Claim {
    pub blocks: u64,
    /// Chunks are numbered as they are first claimed.
    pub chunk: u32,
}

/// It fills one line of the cache, with all that a pass usually reads.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Stage {
    /// The second may be of no blocks.
    pub claims: [Claim; 2],
    pub more_claims: Span,
    /// The clusters that it has become after a pass. If there is one, `start` is its id.
    pub next: Span,
    /// No other tracing of any stage has it. It is even.
    serial: u32,
    /// The serials of the last few that it has shared a block with, plus 1 for those that it touches.
    rivals: [u32; 4],
    pub flags: u8,
}

/// The rest of a stage.
#[derive(Clone, Copy, Default)]
struct StageBlocks {
    cells: Span,
    /// They follow each other in the list.
    envelopes: [Span; LEGS],
}

struct Dependant {
    blocks: u64,
    stage: StageId,
}

#[derive(Default)]
pub(super) struct Stages {
    pub all: Vec<Stage>,
    /// By a hash of the cells. Of two with one hash it has the later.
    ids: FxHashMap<u64, StageId>,
    /// Some of those hashes, from before it was last cleared.
    sample: FxHashSet<u64>,
    /// What two have made when they were joined.
    joins: FxHashMap<[StageId; 2], StageId>,
    spans: Vec<StageBlocks>,
    blocks: Vec<Block>,
    claims: Vec<Claim>,
    parts: Vec<StageId>,
    /// By their corners.
    chunks: FxHashMap<Position, u32>,
    /// By chunk: the stages that were traced on its background.
    dependants: Vec<Vec<Dependant>>,
    dependant_count: usize,
    clusters: Clusters,
    joined: Vec<Block>,
}

/// The bit of a block among those of its chunk.
fn bit_of(block: &Block) -> u64 {
    1 << (block.corner.y & 56 | block.corner.x >> 3 & 7)
}

impl Stages {
    pub fn new() -> Self {
        let (all, spans) = (vec![Stage::default()], vec![StageBlocks::default()]);
        Self { all, spans, dependants: vec![Vec::new()], ..Self::default() }
    }

    /// Keeps the memory. Gives the share of the stages that it also had when it was last cleared.
    pub fn clear(&mut self) -> f64 {
        let sample =
            FxHashSet::from_iter(self.ids.keys().copied().filter(|hash| hash % SAMPLING == 0));
        let relearnt =
            sample.intersection(&self.sample).count() as f64 / sample.len().max(1) as f64;
        self.sample = sample;
        self.all.truncate(1);
        self.spans.truncate(1);
        self.ids.clear();
        self.joins.clear();
        self.blocks.clear();
        self.claims.clear();
        self.parts.clear();
        self.chunks.clear();
        self.dependants.truncate(1);
        self.dependant_count = 0;
        relearnt
    }

    pub fn bytes(&self) -> u64 {
        let lists =
            size_of_val(&*self.all) + size_of_val(&*self.blocks) + size_of_val(&*self.claims);
        let tables = (40 + size_of::<StageBlocks>()) * self.all.len()
            + 32 * self.joins.len()
            + 128 * self.chunks.len()
            + 32 * self.dependant_count;
        (lists + size_of_val(&*self.parts) + tables) as u64
    }

    pub fn chunk_count(&self) -> usize {
        self.dependants.len()
    }

    #[inline]
    pub fn get(&self, id: StageId) -> &Stage {
        &self.all[id as usize]
    }

    pub fn cells(&self, id: StageId) -> &[Block] {
        self.spans[id as usize].cells.of(&self.blocks)
    }

    /// The blocks of each leg's in turn.
    pub fn envelope(&self, id: StageId) -> &[Block] {
        let [first, .., last] = self.spans[id as usize].envelopes;
        &self.blocks[first.start as usize..(last.start + last.len) as usize]
    }

    #[inline]
    pub fn claim(&self, index: u32) -> Claim {
        self.claims[index as usize]
    }

    /// For a stage that does not become just one.
    pub fn parts(&self, stage: &Stage) -> &[StageId] {
        stage.next.of(&self.parts)
    }

    /// The stage with these cells, which are a tidy list.
    pub fn intern(&mut self, cells: &[Block]) -> StageId {
        let id = self.ids.entry(FxBuildHasher.hash_one(cells)).or_insert(GONE);
        if self.spans[*id as usize].cells.of(&self.blocks) != cells {
            *id = self.all.len() as StageId;
            let cells = Span::append(&mut self.blocks, cells);
            Span::append(&mut self.spans, &[StageBlocks { cells, ..StageBlocks::default() }]);
            Span::append(&mut self.all, &[Stage { flags: flags::UNTRACED, ..Stage::default() }]);
        }
        *id
    }

    /// Whether the envelopes of two overlap.
    #[inline]
    pub fn touch(&mut self, id: StageId, rival: StageId) -> bool {
        let (rivals, serial) = (self.get(id).rivals, self.get(rival).serial);
        let is_listed = |entry| rivals.iter().fold(false, |found, &rival| found | (rival == entry));
        if rival == GONE || is_listed(serial) {
            return false;
        }
        is_listed(serial + 1) || {
            let [own, others] = [id, rival].map(|id| &self.spans[id as usize].envelopes);
            let touches = own
                .iter()
                .zip(others)
                .any(|(a, b)| overlap(a.of(&self.blocks), b.of(&self.blocks)));
            self.all[id as usize].rivals =
                [serial + u32::from(touches), rivals[0], rivals[1], rivals[2]];
            touches
        }
    }

    /// The stage with the cells of both.
    pub fn join(&mut self, one: StageId, other: StageId) -> StageId {
        let pair = [one.min(other), one.max(other)];
        if pair[0] == GONE {
            return pair[1];
        } else if let Some(&known) = self.joins.get(&pair) {
            return known;
        }
        let mut cells = std::mem::take(&mut self.joined);
        cells.clear();
        pair.iter().for_each(|&id| cells.extend_from_slice(self.cells(id)));
        tidy(&mut cells);
        let id = self.intern(&cells);
        self.joins.insert(pair, id);
        self.joined = cells;
        id
    }

    /// Takes what a pass has made of a stage.
    pub fn remember(&mut self, id: StageId, trace: &Trace) {
        let (first_part, mut clusters) = (self.parts.len(), std::mem::take(&mut self.clusters));
        clusters.for_each(&trace.cells, |cells| {
            let part = self.intern(cells);
            self.parts.push(part);
        });
        self.clusters = clusters;
        let mut next =
            Span { start: first_part as u32, len: (self.parts.len() - first_part) as u32 };
        if next.len == 1 {
            next.start = self.parts.remove(first_part);
        }

        for (leg, envelope) in trace.envelopes.iter().enumerate() {
            self.spans[id as usize].envelopes[leg] = Span::append(&mut self.blocks, envelope);
        }
        let (first_claim, start) = (self.claims.len(), self.spans[id as usize].envelopes[0].start);
        let chunk_of = |block: &Block| corner_of(block.corner, CHUNK_SIDE);
        for run in self.blocks[start as usize..].chunk_by(|a, b| chunk_of(a) == chunk_of(b)) {
            let chunk = *self.chunks.entry(chunk_of(&run[0])).or_insert_with(|| {
                self.dependants.push(Vec::new());
                self.dependants.len() as u32 - 1
            });
            let blocks = run.iter().fold(0, |blocks, block| blocks | bit_of(block));
            match self.claims[first_claim..].iter_mut().rfind(|claim| claim.chunk == chunk) {
                Some(claim) => claim.blocks |= blocks,
                None => self.claims.push(Claim { blocks, chunk }),
            }
        }
        for &Claim { blocks, chunk } in &self.claims[first_claim..] {
            self.dependants[chunk as usize].push(Dependant { blocks, stage: id });
            self.dependant_count += 1;
        }
        // The first stands in for a missing second, whose chunk is then in the cache.
        let mut claims = [Claim { blocks: 0, ..self.claims[first_claim] }; 2];
        let kept = self.claims.len().saturating_sub(2).max(first_claim);
        claims.iter_mut().zip(self.claims.drain(kept..)).for_each(|(place, claim)| *place = claim);
        let more_claims = Span { start: first_claim as u32, len: (kept - first_claim) as u32 };
        let serial = 2 * start;
        self.all[id as usize] = Stage { claims, more_claims, next, serial, ..Stage::default() };
    }

    /// Forgets what came of the stages that a change of the background may matter to. The `envelope` has
    /// the changed cells and their neighbours.
    pub fn forget_near(&mut self, envelope: &[Block]) {
        let mut changed: FxHashMap<u32, u64> = FxHashMap::default();
        for block in envelope {
            if let Some(&chunk) = self.chunks.get(&corner_of(block.corner, CHUNK_SIDE)) {
                *changed.entry(chunk).or_default() |= bit_of(block);
            }
        }
        for (chunk, blocks) in changed {
            for near in
                self.dependants[chunk as usize].extract_if(.., |stage| stage.blocks & blocks != 0)
            {
                self.all[near.stage as usize].flags = flags::UNTRACED;
                self.dependant_count -= 1;
            }
        }
    }
}
