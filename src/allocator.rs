//! The binary's allocator, under which the memory that is resident is the memory that is in use.
//!
//! Requests and results are many small blocks, made on one thread and freed on another, which is
//! what mimalloc is quick at. But it grows a block by copying it, so that a search's table would
//! be held twice. Large blocks therefore go to the system's allocator, which maps each one by
//! itself, grows it by remapping its pages, and unmaps it when it is freed.

#![allow(unsafe_code, reason = "an allocator cannot be written or configured without it")]

/// The size from which a block is mapped by itself.
#[cfg(any(feature = "service", all(target_os = "linux", target_env = "gnu")))]
const LARGE: usize = 64 << 10;

/// Has freed memory given back at once. Left alone, both allocators keep it for later.
pub fn configure() {
    #[cfg(feature = "service")]
    by_size::purge_at_once();

    // Setting the threshold also stops glibc from raising it whenever a large block is freed.
    // SAFETY: `mallopt` takes no pointers, and may be called at any time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE as libc::c_int);
    }
}

#[cfg(feature = "service")]
mod by_size {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::ffi::{c_int, c_long};

    use mimalloc::MiMalloc;

    use super::LARGE;

    /// mimalloc waits a second before it purges a free page, and an idle thread never does.
    pub fn purge_at_once() {
        /// `mi_option_purge_delay` in mimalloc.h. The Rust bindings do not name it.
        const PURGE_DELAY: c_int = 15;
        unsafe extern "C" {
            fn mi_option_set(option: c_int, value: c_long);
        }
        // SAFETY: no other thread is running yet.
        unsafe { mi_option_set(PURGE_DELAY, 0) }
    }

    #[global_allocator]
    static ALLOCATOR: BySize = BySize;

    struct BySize;

    // SAFETY: a block's size says which allocator it came from, and only that one is given it.
    unsafe impl GlobalAlloc for BySize {
        #[inline]
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            match layout.size() {
                ..LARGE => unsafe { MiMalloc.alloc(layout) },
                LARGE.. => unsafe { System.alloc(layout) },
            }
        }

        #[inline]
        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            match layout.size() {
                ..LARGE => unsafe { MiMalloc.alloc_zeroed(layout) },
                LARGE.. => unsafe { System.alloc_zeroed(layout) },
            }
        }

        #[inline]
        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            match layout.size() {
                ..LARGE => unsafe { MiMalloc.dealloc(block, layout) },
                LARGE.. => unsafe { System.dealloc(block, layout) },
            }
        }

        #[inline]
        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            match (layout.size(), size) {
                (..LARGE, ..LARGE) => unsafe { MiMalloc.realloc(block, layout, size) },
                (LARGE.., LARGE..) => unsafe { System.realloc(block, layout, size) },
                _ => unsafe { move_across(block, layout, size) },
            }
        }
    }

    /// Resizes a block whose new size belongs to the other allocator.
    ///
    /// # Safety
    ///
    /// As for [`GlobalAlloc::realloc`].
    #[cold]
    unsafe fn move_across(block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            let moved = BySize.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(size));
                BySize.dealloc(block, layout);
            }
            moved
        }
    }
}
