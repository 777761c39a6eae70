//! Sets of squares, one bit each, kept beside the mailbox as an index.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use num_traits::{ConstOne, ConstZero, PrimInt, WrappingSub};

use crate::Square;

/// How a game packs its squares into the bits of a word.
pub trait Layout: Copy + Eq + Debug {
    /// An unsigned integer with a bit for each square.
    type Word: PrimInt + ConstZero + ConstOne + WrappingSub + Debug;

    /// The bit of `square`, or zero for a square of the border.
    fn bit(square: Square) -> Self::Word;

    /// The square whose bit has this index.
    fn square(index: u32) -> Square;
}

/// A set of squares. Iterating gives them from the lowest bit up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitboard<L: Layout>(pub L::Word);

impl<L: Layout> Bitboard<L> {
    /// The set of no squares.
    pub const EMPTY: Self = Self(L::Word::ZERO);

    /// The set of one square.
    #[inline(always)]
    pub fn of(square: Square) -> Self {
        Self(L::bit(square))
    }

    /// Whether there is no square in the set.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether the sets share a square.
    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether `square` is in the set.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        self.meets(Self::of(square))
    }

    /// The number of squares, signed because it is mostly multiplied by weights.
    #[inline(always)]
    pub fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    /// The square of the lowest bit. Meaningless for an empty set.
    #[inline(always)]
    pub fn first(self) -> Square {
        L::square(self.0.trailing_zeros())
    }

    /// The set without the square of its lowest bit.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(&L::Word::ONE))
    }
}

impl<L: Layout> Iterator for Bitboard<L> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.is_empty() {
            return None;
        }
        let square = self.first();
        *self = self.rest();
        Some(square)
    }
}

impl<L: Layout> Not for Bitboard<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<L: Layout> $op for Bitboard<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<L: Layout> $assign for Bitboard<L> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign);

/// The cells that a slider on cell `from` reaches along a line of `length` cells, one bit each: in
/// both directions, up to and including the first that is `occupied`. For building tables.
pub const fn slide(from: usize, occupied: usize, length: usize) -> usize {
    let mut reach = 0;
    let mut cell = from + 1;
    while cell < length && reach & occupied == 0 {
        reach |= 1 << cell;
        cell += 1;
    }
    cell = from;
    while cell > 0 && reach & occupied & ((1 << from) - 1) == 0 {
        cell -= 1;
        reach |= 1 << cell;
    }
    reach
}

/// The word of the squares that lie one of `steps` (files, ranks) from a square, given a table of
/// each square's bit. A macro because a constant function cannot be generic over the word.
#[macro_export]
macro_rules! leaps {
    ($bits:expr, $square:expr, $steps:expr) => {{
        let steps: &[(i8, i8)] = &$steps;
        let (mut word, mut index) = (0, 0);
        while index < steps.len() {
            word |= $bits[$square.step(steps[index].0, steps[index].1).index()];
            index += 1;
        }
        word
    }};
}
