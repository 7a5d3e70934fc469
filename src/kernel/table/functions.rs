//! The 16 functions of two inputs, for a vector of cells.

use crate::kernel::vector::Vector;

/// Bits 0 to 3 of the index add the terms 1, `u`, `v` and `u & v`, modulo 2.
pub(super) struct Functions<V>(pub [V; 16]);

impl<V: Vector> Functions<V> {
    /// With the two that are constant.
    #[inline(always)]
    pub fn new(token: V::Token) -> Self {
        let mut all = [V::splat(token, 0); 16];
        all[1] = !all[0];
        Self(all)
    }

    #[inline(always)]
    pub fn set(&mut self, u: V, v: V) {
        let (odd, both, only_u, only_v, any) = (u ^ v, u & v, u & !v, v & !u, u | v);
        self.0[2..].copy_from_slice(&[
            u, !u, v, !v, odd, !odd, both, !both, only_u, !only_u, only_v, !only_v, any, !any,
        ]);
    }
}
