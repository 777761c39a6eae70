//! A binary arithmetic coder with fixed probabilities. A bit that is nearly certain takes far less
//! than a bit, which no byte-wise compressor can offer and most of a table consists of.

/// The chance that a bit is set, in 65,536ths.
pub(super) type Probability = u16;

/// The interval that is still open.
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last number that stands for a set bit.
    #[inline(always)]
    fn split(&self, probability: Probability) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(probability)) >> 16) as u32
    }

    /// Narrows it to a bit's part, and gives `settle` each leading byte that can no longer change.
    #[inline(always)]
    fn narrow(&mut self, split: u32, bit: bool, mut settle: impl FnMut(u8)) {
        if bit {
            self.high = split
        } else {
            self.low = split + 1
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settle((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 0xFF);
        }
    }
}

pub(super) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    #[inline(always)]
    pub fn encode(&mut self, probability: Probability, bit: bool) {
        self.interval.narrow(self.interval.split(probability), bit, |byte| self.bytes.push(byte));
    }

    /// The decoder reads zeros past the end, so one more byte is enough to lie within the interval.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.push((self.interval.high >> 24) as u8);
        self.bytes
    }
}

pub(super) struct Decoder<'a> {
    interval: Interval,
    code: u32,
    bytes: &'a [u8],
}

impl<'a> Decoder<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Self {
        let code = (0..4).fold(0, |code, _| code << 8 | next(&mut bytes));
        Self { interval: Interval::WHOLE, code, bytes }
    }

    #[inline(always)]
    pub fn decode(&mut self, probability: Probability) -> bool {
        let split = self.interval.split(probability);
        let bit = self.code <= split;
        self.interval.narrow(split, bit, |_| self.code = self.code << 8 | next(&mut self.bytes));
        bit
    }
}

#[inline(always)]
fn next(bytes: &mut &[u8]) -> u32 {
    bytes.split_off_first().map_or(0, |&byte| byte.into())
}
