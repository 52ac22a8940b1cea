//! Zeroed words for the transposition table.

pub(super) use platform::Memory;

/// A memory map costs nothing until it is touched, so a small job does not pay for a large table.
#[cfg(any(unix, windows))]
mod platform {
    use std::sync::atomic::AtomicU64;

    use memmap2::MmapMut;
    use self_cell::{MutBorrow, self_cell};
    use zerocopy::FromBytes;

    type Words<'a> = &'a [AtomicU64];

    self_cell! {
        pub(crate) struct Memory {
            owner: MutBorrow<MmapMut>,
            #[covariant]
            dependent: Words,
        }
    }

    impl Memory {
        /// `None` if the system will not give so much. The bytes from `huge_from` on get huge pages
        /// where there are any: without them, nearly every probe of a large tier would miss the TLB.
        pub(crate) fn zeroed(bytes: usize, huge_from: usize) -> Option<Memory> {
            let map = MmapMut::map_anon(bytes).ok()?;
            #[cfg(target_os = "linux")]
            let _ = map.advise_range(memmap2::Advice::HugePage, huge_from, bytes - huge_from);
            #[cfg(not(target_os = "linux"))]
            let _ = huge_from;
            let memory = Memory::try_new(MutBorrow::new(map), |map| {
                <[AtomicU64]>::mut_from_bytes(map.borrow_mut()).map(|words| &*words).map_err(drop)
            });
            memory.ok()
        }

        pub(crate) fn words(&self) -> &[AtomicU64] {
            self.borrow_dependent()
        }
    }
}

/// With no memory maps, as in WebAssembly, the whole table is allocated and zeroed at once.
#[cfg(not(any(unix, windows)))]
mod platform {
    use std::sync::atomic::AtomicU64;

    pub(crate) struct Memory(Vec<AtomicU64>);

    impl Memory {
        pub(crate) fn zeroed(bytes: usize, _huge_from: usize) -> Option<Memory> {
            let mut words = Vec::new();
            words.try_reserve_exact(bytes / 8).ok()?;
            words.resize_with(bytes / 8, AtomicU64::default);
            Some(Memory(words))
        }

        pub(crate) fn words(&self) -> &[AtomicU64] {
            &self.0
        }
    }
}
