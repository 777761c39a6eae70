//! Compressing a block of a table.
//!
//! Positions that differ by one step of one piece mostly have the same value. So each symbol is
//! coded as whether it equals a neighbour that is already known, with a probability that depends on
//! which other neighbours agree. The probabilities are counted once for a table, and kept in its file.

use super::range_coder::{Decoder, Encoder, Probability};

/// The symbol of an illegal position, which is coded as whatever costs least.
pub(super) const ANY: u16 = u16::MAX;
/// What lies before a block's start.
const OUTSIDE: u16 = u16::MAX - 1;

/// The contexts of the first guess come first, then those of the others, then those of a symbol's bits.
const FIRST_GUESSES: usize = 1 << 11;
const LATER_GUESSES: usize = 1 << 7;
const SYMBOL_BITS: u32 = 9;
pub(super) const CONTEXTS: usize = FIRST_GUESSES + LATER_GUESSES + (3 << SYMBOL_BITS);
pub(super) const EVEN: Probability = 1 << 15;

/// How far apart neighbours are in a table.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The next rank of the last piece.
    pub rank: usize,
    /// The next placement of the pieces before it.
    pub row: usize,
}

impl Shape {
    fn margin(self) -> usize {
        (self.row + 1) * self.rank
    }

    /// Codes a block with `code`, which is given a context and a bit, and gives the bit. One that
    /// decodes ignores the bit that it is given. `symbols` begins with the margin.
    #[inline(always)]
    fn walk(self, symbols: &mut [u16], mut code: impl FnMut(usize, bool) -> bool) {
        let Self { rank, row } = self;
        let distances =
            [row, 1, rank, row + 1, row + rank, row - 1, row - rank, 2 * row, 2, row * rank];
        for at in self.margin()..symbols.len() {
            let (before, wanted) = (&symbols[..at], symbols[at]);
            let mut neighbours = [0; 10];
            for (neighbour, distance) in neighbours.iter_mut().zip(distances) {
                *neighbour = before[at - distance];
            }
            let [above, left, below, above_left, ..] = neighbours;
            let first = if above == above_left { left } else { above };
            let first = if first == OUTSIDE { 0 } else { first };
            let mut context = usize::from(first == 0);
            for neighbour in neighbours {
                context = 2 * context + usize::from(neighbour == first);
            }
            symbols[at] = match code(context, wanted == first || wanted == ANY) {
                true => first,
                false => {
                    code_surprise(wanted, first, [above, left, below, neighbours[5]], &mut code)
                }
            };
        }
    }

    fn padded(self, symbols: impl Iterator<Item = u16>) -> Vec<u16> {
        let mut padded = vec![OUTSIDE; self.margin()];
        padded.extend(symbols);
        padded
    }

    /// Adds a block to the counts of clear and of set bits by context.
    pub fn count(self, symbols: &[u16], counts: &mut [[u32; 2]]) {
        self.walk(&mut self.padded(symbols.iter().copied()), |context, bit| {
            counts[context][usize::from(bit)] += 1;
            bit
        });
    }

    pub fn encode(self, symbols: &[u16], probabilities: &[Probability]) -> Vec<u8> {
        let mut encoder = Encoder::new();
        self.walk(&mut self.padded(symbols.iter().copied()), |context, bit| {
            encoder.encode(probabilities[context], bit);
            bit
        });
        encoder.finish()
    }

    pub fn decode(self, bytes: &[u8], length: usize, probabilities: &[Probability]) -> Vec<u16> {
        let (mut decoder, mut symbols) =
            (Decoder::new(bytes), self.padded(std::iter::repeat_n(0, length)));
        self.walk(&mut symbols, |context, _| decoder.decode(probabilities[context]));
        symbols.split_off(self.margin())
    }
}

/// Codes a symbol that is not the `first` guess: as another neighbour, or else bit by bit.
#[inline(always)]
fn code_surprise(
    wanted: u16,
    first: u16,
    neighbours: [u16; 4],
    code: &mut impl FnMut(usize, bool) -> bool,
) -> u16 {
    for (place, &guess) in neighbours.iter().enumerate() {
        if guess != first && guess != OUTSIDE && !neighbours[..place].contains(&guess) {
            let votes = neighbours.iter().filter(|&&other| other == guess).count() - 1;
            let distance = usize::from(guess.abs_diff(first).min(6) / 2);
            let context =
                ((place * 4 + votes) * 4 + distance) * 2 + usize::from(guess == 0 || first == 0);
            if code(FIRST_GUESSES + context, wanted == guess) {
                return guess;
            }
        }
    }
    // Distances lie near their neighbours', so the difference is coded where there is one.
    let is_difference = first != 0 && !code(FIRST_GUESSES + LATER_GUESSES, wanted == 0);
    if first != 0 && !is_difference {
        return 0;
    }
    let (tree, mask) =
        (usize::from(is_difference) + usize::from(first > 24), (1 << SYMBOL_BITS) - 1);
    let (number, mut node) = (wanted.wrapping_sub(first) & mask, 1);
    for place in (0..SYMBOL_BITS).rev() {
        let context = FIRST_GUESSES + LATER_GUESSES + (tree << SYMBOL_BITS) + node;
        node = 2 * node + usize::from(code(context, number >> place & 1 == 1));
    }
    (node as u16).wrapping_add(first) & mask
}

/// The probability for a context with these counts. It stays even unless keeping it pays for its room.
pub(super) fn probability([clear, set]: [u32; 2]) -> Probability {
    const LEAST_SURPLUS: u32 = 24;
    let share = (u64::from(set) * 2 + 1) * (1 << 16) / (u64::from(clear + set) * 2 + 2);
    if clear.abs_diff(set) < LEAST_SURPLUS {
        EVEN
    } else {
        share.clamp(1, u16::MAX.into()) as Probability
    }
}
