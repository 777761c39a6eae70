//! What Chinese and WXF notation both say of a Xiangqi move: which piece, which way and how far,
//! all as the mover sees it.

use std::cmp::{Ordering, Reverse};

use liangyi_core::{Move, Notation, Side, Square};

use super::{Candidates, mover};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Back,
    Sideways,
}

/// Which of several like pieces on a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Front,
    Middle,
    Rear,
    /// Counted from 1, from the front. Where two files have several pawns, the right-hand one first.
    Numbered(u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Description {
    /// The piece's upper-case letter in FEN. Left out, it is whatever stands several on the file.
    pub piece: Option<char>,
    pub place: Option<Place>,
    /// From 1, at the mover's right.
    pub file: Option<u8>,
    pub direction: Direction,
    /// The file that it goes to, or for a move along a file the distance.
    pub number: u8,
}

fn own_file(side: Side, square: Square) -> u8 {
    if side == Side::First { 9 - square.file() } else { square.file() + 1 }
}

fn heading(side: Side, mv: Move) -> (Direction, u8) {
    let advance = (mv.to().rank() as i8 - mv.from().rank() as i8) * side.forward();
    let direction = match advance.cmp(&0) {
        Ordering::Greater => Direction::Forward,
        Ordering::Less => Direction::Back,
        Ordering::Equal => Direction::Sideways,
    };
    let is_along_file = mv.from().file() == mv.to().file();
    (direction, if is_along_file { advance.unsigned_abs() } else { own_file(side, mv.to()) })
}

/// Where a piece stands among those of its side and kind that share files.
struct Tandem {
    /// Its index on its file from the front, and how many are there.
    on_file: (usize, usize),
    /// The same over all files that have several.
    overall: (usize, usize),
}

impl Tandem {
    fn of<G: Notation>(position: &G, from: Square) -> Option<Self> {
        let (side, mailbox) = (position.side_to_move(), position.mailbox());
        let mut like: Vec<Square> =
            Square::all::<G>().filter(|&square| mailbox[square] == mailbox[from]).collect();
        like.sort_by_key(|&at| (own_file(side, at), Reverse(side.own_rank(at.rank(), G::RANKS))));
        let files = like.chunk_by(|a, b| a.file() == b.file()).filter(|file| file.len() > 1);
        let place = |squares: &[Square]| {
            Some((squares.iter().position(|&square| square == from)?, squares.len()))
        };
        let on_file = files.clone().find_map(place)?;
        Some(Self { on_file, overall: place(&files.collect::<Vec<&[Square]>>().concat())? })
    }

    fn place(&self) -> Place {
        match self.overall {
            (index, 4..) => Place::Numbered(index as u8 + 1),
            (0, _) => Place::Front,
            (1, 3) => Place::Middle,
            _ => Place::Rear,
        }
    }

    fn is(&self, place: Place, has_file: bool) -> bool {
        let (index, count) = self.on_file;
        match place {
            Place::Front => index == 0,
            Place::Middle => 2 * index + 1 == count,
            Place::Rear => index + 1 == count,
            Place::Numbered(number) => {
                usize::from(number) == 1 + if has_file { index } else { self.overall.0 }
            }
        }
    }
}

/// The pieces in `by_file` are named by their file even where two share it.
pub(super) fn describe<G: Notation>(position: &G, mv: Move, by_file: &str) -> Description {
    let (side, piece) = (position.side_to_move(), mover(position, mv));
    let (direction, number) = heading(side, mv);
    let tandem = Tandem::of(position, mv.from()).filter(|_| !by_file.contains(piece));
    let place = tandem.as_ref().map(Tandem::place);
    let file = place.is_none().then(|| own_file(side, mv.from()));
    Description { piece: Some(piece), place, file, direction, number }
}

pub(super) fn matching<G: Notation>(position: &G, description: Description) -> Candidates {
    let Description { piece, place, file, direction, number } = description;
    let side = position.side_to_move();
    let fits = |&mv: &Move| {
        heading(side, mv) == (direction, number)
            && piece.is_none_or(|piece| piece == mover(position, mv))
            && file.is_none_or(|file| file == own_file(side, mv.from()))
            && place.is_none_or(|place| {
                Tandem::of(position, mv.from()).is_some_and(|own| own.is(place, file.is_some()))
            })
    };
    position.legal_moves().into_iter().filter(fits).collect()
}
