//! Remembers recent states, each a cell and a set of letters, by hash. A state met again has the same future,
//! so it is not searched twice.

/// A table of `1 << BITS` states.
#[derive(Default)]
pub(super) struct Seen<const BITS: u32> {
    keys: Vec<u64>,
    /// It is the top 16 bits of each key, so that the table need not be cleared between searches.
    search: u16,
}

/// A state as a table holds it, and where.
#[derive(Clone, Copy)]
pub(super) struct Key {
    pub(super) bits: u64,
    pub(super) slot: usize,
}

impl<const BITS: u32> Seen<BITS> {
    pub(super) const SLOTS: usize = 1 << BITS;

    /// Forgets every state. Returns true if keys made before may now be made again.
    pub(super) fn forget(&mut self) -> bool {
        let starts_over = self.search == 0 || self.search == u16::MAX;
        if starts_over {
            *self = Self { keys: vec![0; Self::SLOTS], search: 0 };
        }
        self.search += 1;
        starts_over
    }

    #[inline(always)]
    pub(super) fn key(&self, cell: usize, letters: u32) -> Key {
        let bits = (u64::from(self.search) << 48) | ((cell as u64) << 32) | u64::from(letters);
        Key { bits, slot: (bits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - BITS)) as usize }
    }

    #[inline(always)]
    pub(super) fn holds(&self, key: Key) -> bool {
        self.keys[key.slot] == key.bits
    }

    /// Returns whether the state is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: Key) -> bool {
        std::mem::replace(&mut self.keys[key.slot], key.bits) != key.bits
    }
}
