//! Turning bytes into text. Nothing in a game record declares its encoding, so `chardetng` guesses.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{GB18030, GBK, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{ParseError, WriteError};

/// The detector is slow, so it is shown a text only up to this many bytes that are not ASCII.
const SAMPLE_BYTES: usize = 128;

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

/// Fails if a file with this `start` has zero bytes within it that no byte order mark explains.
pub(crate) fn check_text(start: &[u8]) -> io::Result<()> {
    let has_zeros = start.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0);
    match has_zeros && Encoding::of_mark(start).is_none() {
        true => Err(io::Error::other("it is not text, or is UTF-16 with no byte order mark")),
        false => Ok(()),
    }
}

/// A stream without its byte order mark, and in UTF-8 if the mark was UTF-16's.
pub fn without_byte_order_mark<'a>(input: impl Read + 'a) -> Box<dyn Read + 'a> {
    let mut input = BufReader::new(input);
    // The decoder reads ahead, which would hold up a short first line from a person or a GUI.
    if input.fill_buf().is_ok_and(|start| Encoding::of_mark(start).is_some()) {
        Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input))
    } else {
        Box::new(input)
    }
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

    /// The same, but naming the first character that the encoding lacks.
    #[doc(hidden)]
    pub fn encode_all(self, text: &str) -> Result<Cow<'_, [u8]>, WriteError> {
        self.encode(text).ok_or_else(|| {
            let is_lacking = |c: &char| self.encode(&c.to_string()).is_none();
            WriteError::Character(text.chars().find(is_lacking).unwrap_or_default())
        })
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

    /// The encoding that a byte order mark at the `start` of a text names.
    pub(crate) fn of_mark(start: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_bom(start).map(|found| Self(found.0))
    }

    /// The likeliest encoding of a text that has no byte order mark.
    pub(crate) fn guess(bytes: &[u8]) -> Self {
        Self::detect(bytes, None)
    }

    /// The same for a text that most likely comes from China, and may be too short to show it.
    pub(crate) fn guess_chinese(bytes: &[u8]) -> Self {
        Self::detect(bytes, Some(b"cn"))
    }

    fn detect(bytes: &[u8], country: Option<&[u8]>) -> Self {
        let end = (0..bytes.len()).filter(|&at| !bytes[at].is_ascii()).nth(SAMPLE_BYTES);
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&bytes[..end.unwrap_or(bytes.len())], end.is_none());
        Self(detector.guess(country, Utf8Detection::Allow))
    }
}
