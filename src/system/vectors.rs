//! Running a loop with the widest vector instructions that the processor has.

use fearless_simd::{Level, dispatch};

/// Runs `step`, which is compiled once for each instruction set. It must be marked
/// `#[inline(always)]`, or it is compiled for the oldest only.
#[inline(always)]
pub(crate) fn vectorized<T>(step: impl FnOnce() -> T) -> T {
    dispatch!(Level::new(), _ => step())
}
