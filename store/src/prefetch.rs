//! Asking the processor for memory ahead of its use.

const CACHE_LINE_BYTES: usize = 64;

/// Begins to load `items` into the cache, and changes nothing else.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    let step = (CACHE_LINE_BYTES / size_of::<T>().max(1)).max(1);
    items.iter().step_by(step).for_each(prefetch_line);
}

/// Begins to load the cache line in which `item` starts.
#[doc(hidden)]
#[inline(always)]
pub fn prefetch_line<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(item);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
