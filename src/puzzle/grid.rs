use std::convert::Infallible;
use std::sync::Arc;

use super::{Area, Cell, Direction, Pos, Size};

/// About how many cells an edit copies.
const BAND_CELLS: usize = 4096;

/// A rectangle of cells that is cheap to copy.
///
/// Rows are kept in bands that copies share until one of them changes, so the undo history and
/// the worker threads can each hold a whole board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    /// A band holds `1 << band_shift` rows.
    band_shift: u32,
    bands: Vec<Arc<Vec<Cell>>>,
}

impl Grid {
    /// A grid of one value.
    pub fn filled(size: Size, cell: Cell) -> Self {
        Self::from_fn(size, |_| cell)
    }

    /// A grid whose cells come from `cell_at`, called in reading order.
    pub fn from_fn(size: Size, mut cell_at: impl FnMut(Pos) -> Cell) -> Self {
        let mut row = 0;
        let Ok(grid) = Self::try_from_bands(size, |band| {
            for cells in band.chunks_mut(size.cols()) {
                for (col, cell) in cells.iter_mut().enumerate() {
                    *cell = cell_at(Pos::new(row, col));
                }
                row += 1;
            }
            Ok::<(), Infallible>(())
        });
        grid
    }

    /// Builds a grid from the top, a few whole rows for each call of `fill`, so that a reader
    /// that fails early has asked for little memory.
    #[inline]
    pub(crate) fn try_from_bands<E>(size: Size, mut fill: impl FnMut(&mut [Cell]) -> Result<(), E>) -> Result<Self, E> {
        let lengths = Self::band_lengths(size);
        let mut bands = Vec::with_capacity(lengths.len());
        for length in lengths {
            let mut band = vec![Cell::EMPTY; length];
            fill(&mut band)?;
            bands.push(Arc::new(band));
        }
        Ok(Self { size, band_shift: band_shift(size), bands })
    }

    /// How many cells each band of a grid of this size has, from the top.
    #[inline]
    pub(crate) fn band_lengths(size: Size) -> impl ExactSizeIterator<Item = usize> {
        let shift = band_shift(size);
        let bands = ((size.rows() - 1) >> shift) + 1;
        (0..bands).map(move |band| (size.rows() - (band << shift)).min(1 << shift) * size.cols())
    }

    /// A grid from bands that have the lengths of [`Self::band_lengths`].
    pub(crate) fn from_bands(size: Size, bands: Vec<Vec<Cell>>) -> Self {
        debug_assert!(bands.iter().map(Vec::len).eq(Self::band_lengths(size)));
        Self { size, band_shift: band_shift(size), bands: bands.into_iter().map(Arc::new).collect() }
    }

    /// Its rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cell at `pos`; empty off the grid.
    #[inline]
    pub fn get(&self, pos: Pos) -> Cell {
        if !self.size.contains(pos) {
            return Cell::EMPTY;
        }
        let (band, offset) = self.locate(pos.row());
        self.bands[band][offset + pos.col()]
    }

    /// Changes the cell at `pos`, if it is on the grid.
    pub fn set(&mut self, pos: Pos, cell: Cell) {
        if self.size.contains(pos) && self.get(pos) != cell {
            self.row_mut(pos.row())[pos.col()] = cell;
        }
    }

    /// One row. Panics if there is no such row.
    #[inline]
    pub fn row(&self, row: usize) -> &[Cell] {
        let (band, offset) = self.locate(row);
        &self.bands[band][offset..][..self.size.cols()]
    }

    /// Every row, from the top.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.bands().flat_map(|band| band.chunks_exact(self.size.cols()))
    }

    /// Every cell in reading order, in a few long slices.
    #[inline]
    pub(crate) fn bands(&self) -> impl Iterator<Item = &[Cell]> {
        self.bands.iter().map(|band| band.as_slice())
    }

    /// Writes what `convert` makes of each cell to `list`, in reading order and in loops that run as vectors.
    #[inline(always)]
    pub(crate) fn map_into<T>(&self, list: &mut [T], convert: impl Fn(Cell) -> T) {
        let mut listed = 0;
        for band in self.bands() {
            for (item, &cell) in list[listed..].iter_mut().zip(band) {
                *item = convert(cell);
            }
            listed += band.len();
        }
    }

    /// The largest cell; empty only if all are.
    #[inline]
    pub fn largest(&self) -> Cell {
        let in_band = |band: &[Cell]| band.iter().fold(-1, |top, cell| cell.raw().max(top));
        Cell::from_raw(self.bands().map(in_band).fold(-1, i32::max))
    }

    /// The first empty cell in reading order.
    pub fn first_empty(&self) -> Option<Pos> {
        self.bands().flatten().position(|cell| cell.is_empty()).map(|index| self.size.pos(index))
    }

    /// A copy of the cells in `area`.
    pub fn block(&self, area: Area) -> Self {
        let corner = area.first();
        Self::from_fn(area.size(), |pos| self.get(Pos::new(corner.row() + pos.row(), corner.col() + pos.col())))
    }

    /// Replaces each cell of `area`, which must lie on the grid, in reading order.
    pub(super) fn update(&mut self, area: Area, mut change: impl FnMut(Pos, Cell) -> Cell) {
        for row in area.rows() {
            for (col, cell) in area.cols().zip(&mut self.row_mut(row)[area.cols()]) {
                *cell = change(Pos::new(row, col), *cell);
            }
        }
    }

    /// Replaces the cell at `seed` and the equal cells that connect to it.
    pub(super) fn flood(&mut self, seed: Pos, cell: Cell) {
        let old = self.get(seed);
        let size = self.size;
        let mut seeds = Vec::from_iter((old != cell && size.contains(seed)).then_some(seed));
        // Whole runs of a row at a time, with one seed for each run above and below.
        while let Some(seed) = seeds.pop() {
            if self.get(seed) != old {
                continue;
            }
            let row = self.row_mut(seed.row());
            let from = row[..seed.col()].iter().rposition(|&other| other != old).map_or(0, |col| col + 1);
            let length = row[from..].iter().take_while(|&&other| other == old).count();
            row[from..from + length].fill(cell);
            for next in [Direction::Down, Direction::Up].into_iter().filter_map(|way| size.step(seed, way, 1)) {
                let beside = self.row(next.row());
                let begins_run = |&col: &usize| beside[col] == old && (col == from || beside[col - 1] != old);
                seeds.extend((from..from + length).filter(begins_run).map(|col| Pos::new(next.row(), col)));
            }
        }
    }

    /// The bytes that this grid holds beyond those that it shares with `other`.
    pub fn bytes_beyond(&self, other: Option<&Self>) -> usize {
        let shared = |index: usize, band| {
            other.and_then(|other| other.bands.get(index)).is_some_and(|theirs| Arc::ptr_eq(band, theirs))
        };
        let own = self.bands.iter().enumerate().filter(|&(index, band)| !shared(index, band));
        size_of_val(self.bands.as_slice()) + own.map(|(_, band)| size_of_val(band.as_slice())).sum::<usize>()
    }

    fn row_mut(&mut self, row: usize) -> &mut [Cell] {
        let (band, offset) = self.locate(row);
        &mut Arc::make_mut(&mut self.bands[band])[offset..][..self.size.cols()]
    }

    #[inline]
    fn locate(&self, row: usize) -> (usize, usize) {
        (row >> self.band_shift, (row & ((1 << self.band_shift) - 1)) * self.size.cols())
    }
}

#[inline]
fn band_shift(size: Size) -> u32 {
    BAND_CELLS.ilog2() - size.cols().next_power_of_two().ilog2()
}
