/// What one square holds: nothing, a number, or a letter as its place in the alphabet from 0.
///
/// An empty cell sorts below every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(i32);

impl Cell {
    /// A square that no path lands on.
    pub const EMPTY: Self = Self(-1);
    /// The largest number that a cell holds.
    pub const MAX_NUMBER: u32 = i32::MAX as u32;

    /// A cell that holds `value`, or [`Self::MAX_NUMBER`] if that is smaller.
    #[inline]
    pub fn new(value: u32) -> Self {
        Self(value.min(Self::MAX_NUMBER) as i32)
    }

    /// The cell for an ASCII letter of either case.
    #[inline]
    pub fn letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_uppercase() as i32 - 'A' as i32))
    }

    /// The number, or the letter's place in the alphabet; `None` when empty.
    #[inline]
    pub fn value(self) -> Option<u32> {
        u32::try_from(self.0).ok()
    }

    /// Whether the square holds nothing.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 < 0
    }

    /// The value with -1 for empty, for loops that must not branch.
    #[inline]
    pub(crate) fn raw(self) -> i32 {
        self.0
    }

    #[inline]
    pub(crate) fn from_raw(raw: i32) -> Self {
        debug_assert!(raw >= -1);
        Self(raw)
    }
}
