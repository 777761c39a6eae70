//! Text encodings, and telling them apart. Nothing in a game record declares its own.

use std::borrow::Cow;
use std::io;
use std::str::FromStr;

use encoding_rs::{BIG5, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

use crate::ParseError;
use crate::notation::{chinese_length, is_chinese_move_character};

/// How much of a text is weighed.
const SAMPLE_BYTES: usize = 1 << 14;
const GB18030_MARK: &[u8] = b"\x84\x31\x95\x33";

const PACKED: &str = "it is compressed; unpack it first";
const TOO_WIDE: &str = "it is in UTF-32; save it as UTF-8";
/// How the files begin that no encoding makes text of: gzip, zip, Zstandard, bzip2, xz, 7z, RAR.
const NOT_TEXT: [(&[u8], &str); 9] = [
    (b"\x1f\x8b", PACKED),
    (b"PK\x03\x04", PACKED),
    (b"\x28\xb5\x2f\xfd", PACKED),
    (b"BZh9", PACKED),
    (b"\xfd7zXZ", PACKED),
    (b"7z\xbc\xaf", PACKED),
    (b"Rar!\x1a", PACKED),
    (b"\xff\xfe\0\0", TOO_WIDE),
    (b"\0\0\xfe\xff", TOO_WIDE),
];

/// Fails if a file with this `start` has to be changed into text before it can be read.
pub(crate) fn check_readable(start: &[u8]) -> io::Result<()> {
    let found = NOT_TEXT.iter().find(|(signature, _)| start.starts_with(signature));
    found.map_or(Ok(()), |&(_, reason)| Err(io::Error::other(reason)))
}

/// A text encoding. It is parsed from its name: `utf-8`, `utf-16`, `gbk`, `big5`, `latin-1`...
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let spellings = [name.into(), name.replace(['-', '_'], ""), name.replace("16", "-16")];
        let known = spellings.iter().find_map(|label: &String| {
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        });
        known.map(Self).ok_or_else(|| {
            ParseError::unknown(
                name,
                "an encoding",
                "one such as utf-8, utf-16, gbk, big5 or latin-1",
            )
        })
    }
}

impl Encoding {
    /// UTF-8.
    pub const UTF_8: Self = Self(UTF_8);
    /// GBK, which old Xiangqi GUIs read. What it lacks is written as in GB 18030, and so not lost.
    pub const GBK: Self = Self(GBK);

    /// The text as bytes, unless it has a character that the encoding lacks. UTF-16 is not written.
    pub fn encode(self, text: &str) -> Option<Cow<'_, [u8]>> {
        let encoding = if self == Self::GBK { GB18030 } else { self.0 };
        let (bytes, used, has_lost) = encoding.encode(text);
        (used == encoding && !has_lost).then_some(bytes)
    }

    /// Whether text can be written in it.
    pub fn is_writable(self) -> bool {
        self.encode("").is_some()
    }

    pub(crate) fn fits(self, bytes: &[u8]) -> bool {
        self.0.decode_without_bom_handling_and_without_replacement(bytes).is_some()
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.0.decode_without_bom_handling(bytes).0
    }

    pub(crate) fn is_wide(self) -> bool {
        !self.0.is_ascii_compatible()
    }

    /// The encoding that the `start` of a text shows: by its mark, or by the zeros of UTF-16.
    pub(crate) fn declared(start: &[u8]) -> Option<Self> {
        let zeros = |first: usize| {
            start.iter().take(400).skip(first).step_by(2).filter(|&&byte| byte == 0).count()
        };
        let by_zeros = match (zeros(0), zeros(1)) {
            (even, odd) if odd > 2 * even && 20 * odd > start.len().min(400) => Some(UTF_16LE),
            (even, odd) if even > 2 * odd && 20 * even > start.len().min(400) => Some(UTF_16BE),
            _ => None,
        };
        encoding_rs::Encoding::for_bom(start).map(|found| found.0).or(by_zeros).map(Self)
    }

    /// The encoding in which the bytes make most sense. Close calls go to the one `expected`.
    pub(crate) fn guess(bytes: &[u8], expected: Self) -> Self {
        if bytes.is_ascii() || str::from_utf8(bytes).is_ok_and(|text| !mixes_alphabets(text)) {
            return Self::UTF_8;
        } else if bytes.starts_with(GB18030_MARK) {
            return Self::GBK;
        }
        let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(1);
        let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
        let candidates = [
            (Self(BIG5), as_pairs(sample, BIG5)),
            (Self::GBK, as_pairs(sample, GBK)),
            (Self::UTF_8, as_utf8(sample)),
            (Self(WINDOWS_1251), as_cyrillic(sample)),
            (Self(WINDOWS_1252), as_western(sample)),
        ];
        let best = candidates
            .into_iter()
            .filter(|(encoding, _)| !encoding.swallows_brace(bytes))
            .max_by_key(|&(encoding, sense)| 2 * sense + i32::from(encoding == expected));
        best.map_or(expected, |(encoding, _)| encoding)
    }

    /// Whether it would take a comment's brace for half of a character, and moves for the comment.
    fn swallows_brace(self, bytes: &[u8]) -> bool {
        let is_balanced = |text: &[u8]| {
            memchr::memchr_iter(b'{', text).count() == memchr::memchr_iter(b'}', text).count()
        };
        if ![GBK, BIG5].contains(&self.0) || !is_balanced(bytes) {
            return false;
        }
        let text = self.decode(bytes);
        let has_chinese_move = || {
            text.char_indices()
                .any(|(at, c)| !c.is_ascii() && chinese_length(&text[at..]).is_some())
        };
        !is_balanced(text.as_bytes()) && !has_chinese_move()
    }
}

/// A Chinese name can be valid UTF-8 by chance, and then reads as a jumble of Greek, Hebrew and such.
fn mixes_alphabets(text: &str) -> bool {
    let alphabet = |c: char| (c >= 'Ͱ').then_some(u32::from(c) >> 8);
    let mut neighbours = text.chars().map(alphabet).zip(text.chars().skip(1).map(alphabet));
    text.chars().all(|c| c.len_utf8() <= 2)
        && neighbours.any(|(one, next)| one.is_some() && next.is_some() && one != next)
}

/// Big5 text often decodes as GBK without an error, but into rare characters and no moves.
fn as_pairs(mut bytes: &[u8], encoding: &'static encoding_rs::Encoding) -> i32 {
    let text = encoding.decode_without_bom_handling(bytes).0;
    let mut sense = 6 * text.chars().filter(|&c| is_chinese_move_character(c)).count() as i32
        - 4 * text.matches(char::REPLACEMENT_CHARACTER).count() as i32;
    while let [lead, trail, ..] = *bytes {
        sense += match (encoding == GBK, lead, trail) {
            (true, 0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..) | (false, 0xA1..=0xC6, 0x40..) => 2,
            (true, 0xD8..=0xF7, 0xA1..) | (false, 0xC9..=0xF9, 0x40..) => 1,
            _ => 0,
        };
        bytes = &bytes[if lead.is_ascii() { 1 } else { 2 }..];
    }
    sense
}

/// UTF-8 with a few broken characters, as when a name was cut to a length.
fn as_utf8(bytes: &[u8]) -> i32 {
    let sense = |chunk: std::str::Utf8Chunk<'_>| {
        let wide = chunk.valid().chars().filter(|c| !c.is_ascii());
        wide.map(|c| if c.len_utf8() > 2 || c <= 'ž' { 7 } else { 0 }).sum::<i32>()
            - 4 * i32::from(!chunk.invalid().is_empty())
    };
    bytes.utf8_chunks().map(sense).sum()
}

/// Russian words are in small letters but for the first. In Chinese those would be rare characters.
fn as_cyrillic(bytes: &[u8]) -> i32 {
    let is_small = |byte: &u8| matches!(byte, 0xB8 | 0xE0..);
    let sense = |word: &[u8]| match word {
        [] => 0,
        [0xC0..=0xFF, rest @ ..] if rest.len() >= 2 && rest.iter().all(is_small) => {
            3 * word.len() as i32
        }
        _ => -1,
    };
    bytes.split(u8::is_ascii).map(sense).sum()
}

/// Accented letters come one or two at a time, next to plain ones; other signs come alone.
fn as_western(bytes: &[u8]) -> i32 {
    let (mut sense, mut at) = (0, 0);
    for run in bytes.chunk_by(|a, b| a.is_ascii() == b.is_ascii()) {
        let neighbours = [bytes[..at].last(), bytes.get(at + run.len())];
        let is_in_word = neighbours.into_iter().flatten().any(u8::is_ascii_alphabetic);
        sense += match run {
            [0xC0..=0xFF] | [0xC0..=0xFF, 0xC0..=0xFF] if is_in_word => 3 * run.len() as i32,
            [0x80..=0xFF] => 1,
            [0x80..=0xFF, ..] => -1,
            _ => 0,
        };
        at += run.len();
    }
    sense
}
