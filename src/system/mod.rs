//! What parena asks of the operating system: threads, processes and memory. It knows nothing of games.

#[cfg(target_os = "linux")]
mod allocator;
mod arrays;
#[cfg(unix)]
pub mod excerpt;
#[cfg(unix)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub mod exhaustion;
#[cfg(target_os = "linux")]
mod pages;
#[cfg(target_os = "linux")]
mod pool;
#[cfg(unix)]
pub mod process;
mod threads;
mod vectors;

#[cfg(target_os = "linux")]
pub use allocator::HugePages;
pub(crate) use arrays::{advise_huge_pages, collected, zeroed};
pub use threads::Threads;
pub(crate) use vectors::vectorized;
