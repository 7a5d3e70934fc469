//! The blocks that signals have claimed for one pass. Those that share none cannot touch.

use std::hint::select_unpredictable;

use super::stages::Claim;

const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct ChunkClaims {
    blocks: u64,
    /// The rest holds only if this is the present one.
    pass: u32,
    last: u32,
}

#[derive(Clone, Copy)]
struct Claimant {
    blocks: u64,
    signal: u32,
    /// In the same chunk.
    earlier: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Contest {
    blocks: u64,
    earlier: u32,
}

#[derive(Default)]
pub(super) struct Reservations {
    chunks: Vec<ChunkClaims>,
    claimants: Vec<Claimant>,
    pass: u32,
}

impl Reservations {
    pub fn begin_a_pass(&mut self) {
        self.claimants.clear();
        if self.pass == u32::MAX {
            self.chunks.fill(ChunkClaims::default());
            self.pass = 0;
        }
        self.pass += 1;
    }

    pub fn make_room(&mut self, chunks: usize) {
        self.chunks.resize(chunks.max(self.chunks.len()), ChunkClaims::default());
    }

    /// Gives the chunk's earlier claims, if one has any of the same blocks.
    #[inline(always)]
    pub fn claim(&mut self, Claim { blocks, chunk }: Claim, signal: usize) -> Option<Contest> {
        let chunk = &mut self.chunks[chunk as usize];
        let is_present = chunk.pass == self.pass;
        let held = select_unpredictable(is_present, chunk.blocks, 0);
        let earlier = select_unpredictable(is_present, chunk.last, NOBODY);
        *chunk = ChunkClaims {
            blocks: held | blocks,
            pass: self.pass,
            last: self.claimants.len() as u32,
        };
        self.claimants.push(Claimant { blocks, signal: signal as u32, earlier });
        (held & blocks != 0).then_some(Contest { blocks, earlier })
    }

    /// The signals that have claimed one of its blocks before.
    #[inline]
    pub fn rivals(&self, Contest { blocks, earlier }: Contest) -> impl Iterator<Item = usize> {
        let claimant = |index: u32| self.claimants.get(index as usize);
        let all = std::iter::successors(claimant(earlier), move |later| claimant(later.earlier));
        all.filter(move |claimant| claimant.blocks & blocks != 0)
            .map(|claimant| claimant.signal as usize)
    }
}
