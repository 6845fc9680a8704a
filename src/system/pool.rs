//! One mapping in which middling arrays lie side by side, so that they share huge pages.
//!
//! No address is handed out twice, so a block is always zeroed and needs no bookkeeping. Once the
//! pool is used up it refuses, which leaves repeated allocations to an allocator that reuses them.

use std::alloc::Layout;
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::{exhaustion, pages};

/// Address space only: what is untouched or given back costs no memory.
const ROOM: usize = 96 << 20;
/// While no more than this is used, nothing is given back, since splitting a huge page would take
/// a short run too long. Blocks too small to ever give a page back may only lie here.
const KEPT: usize = 4 << 20;
const CACHE_LINE: usize = 64;

pub struct Pool {
    /// The mapping's address, or zero if there is none.
    start: OnceLock<usize>,
    used: AtomicUsize,
}

impl Pool {
    pub const fn new() -> Self {
        Self { start: OnceLock::new(), used: AtomicUsize::new(0) }
    }

    /// A zeroed block.
    pub fn take(&self, layout: Layout) -> Option<*mut u8> {
        let start = *self.start.get_or_init(|| match exhaustion::limit() {
            // Such a limit counts the whole pool, which would take room that the game needs.
            Some(_) => 0,
            None => pages::map(ROOM).expose_provenance(),
        });
        self.cut(start, layout, ROOM)
    }

    /// A zeroed block, if a larger one has paid for a huge page already.
    pub fn take_small(&self, layout: Layout) -> Option<*mut u8> {
        self.cut(*self.start.get()?, layout, KEPT)
    }

    /// Gives back the memory of a block past its first `kept` bytes, if that pays.
    ///
    /// # Safety
    /// `block` must be from this pool and have this `size`. What it holds past `kept` is lost.
    pub unsafe fn give_back(&self, block: *mut u8, kept: usize, size: usize) {
        if self.used.load(Relaxed) > KEPT {
            unsafe { pages::discard(block, kept, size) };
        }
    }

    fn cut(&self, start: usize, layout: Layout, room: usize) -> Option<*mut u8> {
        let (size, alignment) = (layout.size(), layout.align().max(CACHE_LINE));
        let end =
            |used: usize| Some(used.next_multiple_of(alignment) + size).filter(|&it| it <= room);
        let offset =
            self.used.fetch_update(Relaxed, Relaxed, end).ok()?.next_multiple_of(alignment);
        (start != 0).then(|| std::ptr::with_exposed_provenance_mut(start + offset))
    }

    pub fn holds(&self, block: *mut u8) -> bool {
        let is_within =
            |&start: &usize| start != 0 && (start..start + ROOM).contains(&block.addr());
        self.start.get().is_some_and(is_within)
    }
}
