//! The squares of the 16x16 mailbox.

use std::fmt;

/// A square of the mailbox: the rank in the high four bits, the file in the low four.
///
/// A board fills the corner at file 0, rank 0, on the first player's left. Steps wrap around, so
/// the unused squares are a border on all four sides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from 0 and below 16.
    #[inline(always)]
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank << 4 | file)
    }

    /// The squares of a game's board, rank by rank.
    pub fn all<G: crate::Game>() -> impl Iterator<Item = Self> {
        (0..G::RANKS).flat_map(|rank| (0..G::FILES).map(move |file| Self::new(file, rank)))
    }

    /// The square with this index in the mailbox.
    #[inline(always)]
    pub const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Always below 256, so a table of that length needs no bounds check.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its place in [`all`](Self::all). A table by [`index`](Self::index) would be mostly holes.
    #[inline(always)]
    pub const fn place<G: crate::Game>(self) -> usize {
        self.rank() as usize * G::FILES as usize + self.file() as usize
    }

    /// The square with this [`place`](Self::place).
    #[inline(always)]
    pub const fn from_place<G: crate::Game>(place: u8) -> Self {
        Self::new(place % G::FILES, place / G::FILES)
    }

    /// The file, counted from the first player's left.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self.0 & 15
    }

    /// The rank, counted from the first player's side.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self.0 >> 4
    }

    /// The square so many files and ranks away, which may lie in the border.
    #[inline(always)]
    pub const fn step(self, files: i8, ranks: i8) -> Self {
        Self(self.0.wrapping_add_signed(ranks.wrapping_mul(16).wrapping_add(files)))
    }

    /// The greater of the distances in files and in ranks.
    #[inline(always)]
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    /// The file as a letter from `a`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// The square as text, on a board whose nearest rank is numbered `first_rank`.
    pub fn name(self, first_rank: u8) -> String {
        format!("{}{}", self.file_letter(), self.rank() + first_rank)
    }

    /// Reads a square from the start of lower-case `text`, and returns it with the rest.
    pub fn parse(text: &str, first_rank: u8) -> Option<(Self, &str)> {
        let file = text.bytes().next().filter(|letter| (b'a'..=b'p').contains(letter))? - b'a';
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let number: u8 = text[1..text.len() - rest.len()].parse().ok()?;
        let rank = number.checked_sub(first_rank).filter(|&rank| rank < 16)?;
        Some((Self::new(file, rank), rest))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name(0))
    }
}

/// Builds a table with an entry for each [`Square`] at compile time.
#[macro_export]
macro_rules! square_table {
    (|$square:ident| $entry:expr) => {{
        let $square = $crate::Square::from_index(0);
        let mut table = [$entry; 256];
        let mut index = 1;
        while index < 256 {
            let $square = $crate::Square::from_index(index as u8);
            table[index] = $entry;
            index += 1;
        }
        table
    }};
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_may_cross_the_whole_board() {
        assert_eq!(Square::new(0, 0).step(8, 9), Square::new(8, 9));
        assert_eq!(Square::new(8, 9).step(-8, -9), Square::new(0, 0));
    }
}
