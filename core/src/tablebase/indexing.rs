//! Numbering the placements of a material.
//!
//! Each group of pieces lists its placements, and an index has a digit for each group. Of the
//! placements of the first group that are reflections of each other, only one is listed.

use std::ops::{Deref, Range};

use smallvec::SmallVec;

use super::{Material, Retrograde};
use crate::bitboard::Bitboard;
use crate::{Game, Kind, Piece, Side, Square};

/// A reflection of the board.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry {
    files: bool,
    ranks: bool,
    diagonal: bool,
}

impl Symmetry {
    /// The eight of a square board.
    pub const SQUARE: [Self; 8] = {
        let (mut all, mut index) = ([Self { files: false, ranks: false, diagonal: false }; 8], 0);
        while index < 8 {
            all[index] =
                Self { files: index & 1 != 0, ranks: index & 2 != 0, diagonal: index & 4 != 0 };
            index += 1;
        }
        all
    };
    /// The identity, and the mirror from left to right.
    pub const MIRROR: [Self; 2] = [Self::SQUARE[0], Self::SQUARE[1]];

    #[inline(always)]
    fn apply<G: Game>(self, square: Square) -> Square {
        let file = if self.files { G::FILES - 1 - square.file() } else { square.file() };
        let rank = if self.ranks { G::RANKS - 1 - square.rank() } else { square.rank() };
        if self.diagonal { Square::new(rank, file) } else { Square::new(file, rank) }
    }
}

/// No table has more pieces.
pub(super) const MOST_PIECES: usize = 16;

/// Each piece with its square, group by group. A piece's place in the list is its slot.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pieces: [(Piece, Square); MOST_PIECES],
    len: usize,
}

impl Placement {
    const EMPTY: Self =
        Self { pieces: [(Piece::new(Side::First, Kind::new(0)), Square::new(0, 0)); _], len: 0 };

    #[inline(always)]
    fn push(&mut self, piece: Piece, square: Square) {
        self.pieces[self.len] = (piece, square);
        self.len += 1;
    }
}

impl Deref for Placement {
    type Target = [(Piece, Square)];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.pieces[..self.len]
    }
}

/// An index taken apart. Moving it within a row is far cheaper than taking another apart.
pub(super) struct Cursor {
    row_start: usize,
    index: usize,
    placement: Placement,
    /// By group.
    keys: [usize; MOST_PIECES],
}

const NONE: u32 = u32::MAX;

struct Group {
    slots: Range<usize>,
    /// The squares of each listed placement, end to end.
    placements: Vec<Square>,
    /// The digit of each key, which is the sum of the [`Slot::keys`] of the group's pieces.
    digits: Vec<u32>,
    /// How many placements are listed.
    len: usize,
    stride: usize,
}

struct Slot {
    piece: Piece,
    group: usize,
    /// By square; [`NONE`] where the piece cannot stand.
    keys: [u32; 256],
}

pub(super) struct Indexing {
    slots: Vec<Slot>,
    groups: Vec<Group>,
    symmetries: &'static [Symmetry],
    /// For each key of the first group, a bit for each symmetry that gives its listed placement.
    foldings: Vec<u8>,
    /// The indices without the right. Those with it follow, if there are any.
    pub placements: usize,
    pub len: usize,
}

/// The squares where a piece may stand.
pub fn homes<G: Retrograde>(piece: Piece) -> Vec<Square> {
    Square::all::<G>().filter(|&square| G::may_stand(piece, square)).collect()
}

/// The size of the look-up tables of a material's [`Indexing`], before they are made.
pub(super) fn key_count<G: Retrograde>(material: Material) -> f64 {
    let keys = |group: &Vec<Piece>| {
        group.iter().map(|&piece| homes::<G>(piece).len() as f64).product::<f64>()
    };
    G::groups(material).iter().map(keys).sum()
}

/// How many indices a material has. Each stands for two positions, one with each side to move.
pub fn index_count<G: Retrograde>(material: Material) -> f64 {
    /// Beyond this, listing the placements would itself be work, so they are overestimated.
    const MOST_KEYS: f64 = 1e7;
    if key_count::<G>(material) <= MOST_KEYS {
        return Indexing::new::<G>(material).len as f64;
    }
    let pieces = G::groups(material).concat();
    let ways = |like: &[Piece]| {
        let homes = homes::<G>(like[0]).len();
        (0..like.len()).map(|placed| (homes - placed) as f64 / (placed + 1) as f64).product::<f64>()
    };
    pieces.chunk_by(Piece::eq).map(ways).product()
}

impl Indexing {
    pub fn new<G: Retrograde>(material: Material) -> Self {
        let symmetries = G::symmetries(material);
        let mut indexing = Self {
            slots: Vec::new(),
            groups: Vec::new(),
            symmetries,
            foldings: Vec::new(),
            placements: 1,
            len: 0,
        };
        G::groups(material).iter().for_each(|pieces| indexing.add_group::<G>(pieces));
        for group in indexing.groups.iter_mut().rev() {
            group.stride = indexing.placements;
            indexing.placements = indexing.placements.saturating_mul(group.len);
        }
        indexing.len = indexing.placements.saturating_mul(1 + usize::from(G::has_rights(material)));
        indexing
    }

    fn add_group<G: Retrograde>(&mut self, pieces: &[Piece]) {
        let homes: Vec<Vec<Square>> = pieces.iter().map(|&piece| homes::<G>(piece)).collect();
        let key_count: usize = homes.iter().map(Vec::len).product();
        let (first, mut radixes) = (self.slots.len(), vec![key_count]);
        for (&piece, homes) in pieces.iter().zip(&homes) {
            let (radix, mut keys) = (radixes[radixes.len() - 1] / homes.len(), [NONE; 256]);
            homes
                .iter()
                .zip(0..)
                .for_each(|(home, place)| keys[home.index()] = place * radix as u32);
            self.slots.push(Slot { piece, group: self.groups.len(), keys });
            radixes.push(radix);
        }

        let symmetries = &self.symmetries[..if first == 0 { self.symmetries.len() } else { 1 }];
        let mut group = Group {
            slots: first..self.slots.len(),
            placements: Vec::new(),
            digits: vec![NONE; key_count],
            len: 0,
            stride: 0,
        };
        self.foldings.resize(if first == 0 { key_count } else { self.foldings.len() }, 0);
        for key in 0..key_count {
            let home = |(homes, radix): (&Vec<Square>, &usize)| homes[key / radix % homes.len()];
            let squares: SmallVec<[Square; 8]> =
                homes.iter().zip(&radixes[1..]).map(home).collect();
            if (1..squares.len()).any(|slot| squares[..slot].contains(&squares[slot])) {
                continue;
            }
            let image = |&symmetry: &Symmetry| self.sorted_key::<G>(first, &squares, symmetry);
            let images: SmallVec<[usize; 8]> = symmetries.iter().map(image).collect();
            let listed = images.iter().copied().fold(key, usize::min);
            if listed == key {
                group.digits[key] = group.len as u32;
                group.len += 1;
                group.placements.extend(squares);
            }
            group.digits[key] = group.digits[listed];
            if first == 0 {
                self.foldings[key] =
                    (0..images.len()).map(|at| u8::from(images[at] == listed) << at).sum();
            }
        }
        self.groups.push(group);
    }

    /// The least key of a group's reflected squares, in whatever order like pieces take them.
    fn sorted_key<G: Game>(&self, first: usize, squares: &[Square], symmetry: Symmetry) -> usize {
        let mut images: SmallVec<[Square; 8]> =
            squares.iter().map(|&square| symmetry.apply::<G>(square)).collect();
        let (slots, mut start) = (&self.slots[first..], 0);
        for like in slots.chunk_by(|one, next| one.piece == next.piece) {
            images[start..start + like.len()].sort_unstable();
            start += like.len();
        }
        slots.iter().zip(images).map(|(slot, square)| slot.keys[square.index()] as usize).sum()
    }

    /// How many placements the last group has: the length of a row of the table.
    #[inline(always)]
    pub fn row_len(&self) -> usize {
        self.groups[self.groups.len() - 1].len
    }

    /// How many pieces that group has.
    pub fn row_pieces(&self) -> usize {
        self.groups[self.groups.len() - 1].slots.len()
    }

    /// The squares of the last group at a place in a row.
    #[inline(always)]
    pub fn row_squares(&self, place: usize) -> &[Square] {
        let group = &self.groups[self.groups.len() - 1];
        &group.placements[place * group.slots.len()..][..group.slots.len()]
    }

    /// The placement of an index. Pieces of different groups may share a square.
    #[inline(always)]
    pub fn placement(&self, index: usize) -> Placement {
        let (mut placement, mut rest) = (Placement::EMPTY, index % self.placements);
        for group in &self.groups {
            let squares = &group.placements[rest / group.stride * group.slots.len()..];
            for (slot, &square) in self.slots[group.slots.clone()].iter().zip(squares) {
                placement.push(slot.piece, square);
            }
            rest %= group.stride;
        }
        placement
    }

    /// The index of a position of this material or, if `is_flipped`, of that with the sides exchanged.
    #[inline(always)]
    pub fn index_of<G: Retrograde>(
        &self,
        position: &G,
        is_flipped: bool,
        has_right: bool,
    ) -> usize {
        let mut placement = Placement::EMPTY;
        while let Some(&Slot { piece, .. }) = self.slots.get(placement.len()) {
            let (side, viewer) = if is_flipped {
                (!piece.side(), Side::Second)
            } else {
                (piece.side(), Side::First)
            };
            for square in position.board().pieces(side, piece.kind()) {
                placement.push(
                    piece,
                    Square::new(square.file(), viewer.own_rank(square.rank(), G::RANKS)),
                );
            }
        }
        let symmetry = self.symmetries[self.folding::<G>(&placement).trailing_zeros() as usize];
        self.index::<G>(&placement, symmetry) + usize::from(has_right) * self.placements
    }

    #[inline(always)]
    fn key<G: Game>(
        &self,
        group: &Group,
        placement: &[(Piece, Square)],
        symmetry: Symmetry,
    ) -> usize {
        let mut key = 0;
        for slot in group.slots.clone() {
            key += self.slots[slot].keys[symmetry.apply::<G>(placement[slot].1).index()] as usize;
        }
        key
    }

    #[inline(always)]
    fn folding<G: Game>(&self, placement: &[(Piece, Square)]) -> u8 {
        self.foldings[self.key::<G>(&self.groups[0], placement, Symmetry::SQUARE[0])]
    }

    #[inline(always)]
    fn index<G: Game>(&self, placement: &[(Piece, Square)], symmetry: Symmetry) -> usize {
        let mut index = 0;
        for group in &self.groups {
            index +=
                group.digits[self.key::<G>(group, placement, symmetry)] as usize * group.stride;
        }
        index
    }

    /// How many placements a listed one stands for, with its reflections.
    pub fn multiplicity<G: Game>(&self, placement: &[(Piece, Square)]) -> u64 {
        self.symmetries.len() as u64 / u64::from(self.folding::<G>(placement).count_ones())
    }

    #[inline(always)]
    pub fn cursor<G: Game>(&self, index: usize) -> Cursor {
        let (index, placement, mut keys) = (index % self.placements, self.placement(index), [0; _]);
        for (key, group) in keys.iter_mut().zip(&self.groups) {
            *key = self.key::<G>(group, &placement, Symmetry::SQUARE[0]);
        }
        Cursor { row_start: index - index % self.row_len(), index, placement, keys }
    }

    /// Moves a cursor to an index without the right.
    #[inline(always)]
    pub fn seek<G: Game>(&self, cursor: &mut Cursor, index: usize) {
        let (last, place) = (self.groups.len() - 1, index.wrapping_sub(cursor.row_start));
        if place >= self.row_len() {
            return *cursor = self.cursor::<G>(index);
        }
        for (slot, &square) in self.groups[last].slots.clone().zip(self.row_squares(place)) {
            cursor.placement.pieces[slot].1 = square;
        }
        cursor.keys[last] =
            self.key::<G>(&self.groups[last], &cursor.placement, Symmetry::SQUARE[0]);
        cursor.index = index;
    }

    /// Gives `visit` the placements that `mover` could have come from to the cursor's: each one's
    /// index, how many halves of a move of it this stands for, and whether the move may give the right.
    ///
    /// Where the first group is its own reflection, both images of a position are listed. A move
    /// into such a pair from a position that is listed once is met from each of them, as a half.
    #[inline(always)]
    pub fn predecessors<G: Retrograde>(
        &self,
        cursor: &Cursor,
        mover: Side,
        mut visit: impl FnMut(usize, u16, bool),
    ) {
        let Cursor { index, placement, keys, .. } = cursor;
        let halves = if self.foldings[keys[0]].is_power_of_two() { 2 } else { 1 };
        let occupied = placement.iter().fold(Bitboard::EMPTY, |all, it| all | Bitboard::of(it.1));
        for (slot, &(piece, square)) in placement.iter().enumerate() {
            if piece.side() != mover {
                continue;
            }
            // The key and the index without this piece's part in them.
            let Slot { group, keys: by_square, .. } = &self.slots[slot];
            let (digits, stride) = (&self.groups[*group].digits[..], self.groups[*group].stride);
            let other_keys = keys[*group] - by_square[square.index()] as usize;
            let other_digits = index - digits[keys[*group]] as usize * stride;
            let is_first_group = *group == 0;
            for origin in G::unmoves(piece, square, occupied) {
                let key = other_keys.saturating_add(by_square[origin.index()] as usize);
                // The key is out of range if the piece cannot stand there.
                let Some(&digit) = digits.get(key) else { continue };
                let unreflected = other_digits + digit as usize * stride;
                let gives_right = G::gives_right(piece, origin, square);
                if !is_first_group {
                    visit(unreflected, 2, gives_right);
                    continue;
                }
                let mut folding = self.foldings[key];
                if folding & 1 == 1 {
                    visit(unreflected, halves, gives_right);
                }
                folding &= !1;
                while folding != 0 {
                    let mut earlier = *placement;
                    earlier.pieces[slot].1 = origin;
                    let symmetry = self.symmetries[folding.trailing_zeros() as usize];
                    visit(self.index::<G>(&earlier, symmetry), halves, gives_right);
                    folding &= folding - 1;
                }
            }
        }
    }
}
