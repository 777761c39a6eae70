//! Chinese notation: `炮二平五`, `马８进７`, `前炮退二`.

use liangyi_core::Side;

use super::fold_character;
use super::relative::{Description, Direction, Place};

/// Characters that show a record to be in traditional script.
pub(super) const TRADITIONAL_ONLY: [char; 8] = ['車', '馬', '進', '後', '帥', '將', '俥', '傌'];

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

/// Each piece's letter, and its characters for Red and Black: simplified, then traditional.
const PIECES: [(char, [[char; 2]; 2]); 7] = [
    ('K', [['帅', '将'], ['帥', '將']]),
    ('A', [['仕', '士'], ['仕', '士']]),
    ('B', [['相', '象'], ['相', '象']]),
    ('N', [['马', '马'], ['馬', '馬']]),
    ('R', [['车', '车'], ['車', '車']]),
    ('C', [['炮', '炮'], ['炮', '炮']]),
    ('P', [['兵', '卒'], ['兵', '卒']]),
];

/// The character does not prove the colour: files use 士 for Red.
fn piece(c: char) -> Option<char> {
    match c {
        '俥' | '伡' => Some('R'),
        '傌' | '㐷' => Some('N'),
        '砲' | '包' => Some('C'),
        _ => PIECES.iter().find(|entry| entry.1.as_flattened().contains(&c)).map(|entry| entry.0),
    }
}

fn number(c: char) -> Option<u8> {
    let digit = c.to_digit(10).filter(|&digit| digit > 0).map(|digit| digit as u8);
    digit.or_else(|| Some(NUMERALS.iter().position(|&numeral| numeral == c)? as u8 + 1))
}

fn direction(c: char) -> Option<Direction> {
    match c {
        '进' | '進' => Some(Direction::Forward),
        '退' => Some(Direction::Back),
        '平' => Some(Direction::Sideways),
        _ => None,
    }
}

fn place(c: char) -> Option<Place> {
    match c {
        '前' => Some(Place::Front),
        '中' => Some(Place::Middle),
        '后' | '後' => Some(Place::Rear),
        _ => NUMERALS[..5].contains(&c).then(|| number(c).map(Place::Numbered))?,
    }
}

/// Whether it is a move but for one character that is wrong or missing.
pub(super) fn resembles_move(word: &str) -> bool {
    let fields: [fn(char) -> bool; 4] = [
        |c| piece(c).is_some(),
        |c| number(c).is_some(),
        |c| direction(c).is_some(),
        |c| number(c).is_some(),
    ];
    word.chars().count() <= 4 && word.chars().zip(fields).filter(|&(c, fits)| fits(c)).count() >= 3
}

/// The move that `text` begins with, and its length in bytes. Spaces within it do not count.
fn parse_start(text: &str) -> Option<(Description, usize)> {
    let (mut read, mut count) = (['\0'; 5], 0);
    let characters = text.char_indices().filter(|(_, c)| !c.is_whitespace());
    for (at, c) in characters.take(read.len()) {
        (read[count], count) = (fold_character(c), count + 1);
        let [subject @ .., way, last] = &read[..count] else { continue };
        let Some((direction, last)) = direction(*way).zip(number(*last)) else { continue };
        let (piece, place, file) = match *subject {
            [a, b] if piece(a).is_some() && number(b).is_some() => (piece(a), None, number(b)),
            [a, b] if piece(a).is_some() => (piece(a), Some(place(b)?), None),
            [a, b] if piece(b).is_some() => (piece(b), Some(place(a)?), None),
            [a, b] => (None, Some(place(a)?), Some(number(b)?)),
            [a, b, c] => (Some(piece(b)?), Some(place(a)?), Some(number(c)?)),
            _ => return None,
        };
        return Some((
            Description { piece, place, file, direction, number: last },
            at + c.len_utf8(),
        ));
    }
    None
}

/// The length of the move that `text` begins with. Moves may follow each other without a space.
pub(crate) fn length(text: &str) -> Option<usize> {
    parse_start(text).map(|found| found.1)
}

pub(super) fn parse(text: &str) -> Option<Description> {
    parse_start(text).filter(|found| found.1 == text.len()).map(|found| found.0)
}

pub(super) fn write(description: Description, side: Side, is_traditional: bool) -> String {
    let script = usize::from(is_traditional);
    let figure = |number: u8| [NUMERALS, DIGITS][side.index()][usize::from(number) - 1];
    let characters = PIECES.iter().find(|entry| Some(entry.0) == description.piece);
    let place = description.place.map(|place| match place {
        Place::Front => '前',
        Place::Middle => '中',
        Place::Rear => ['后', '後'][script],
        Place::Numbered(number) => NUMERALS[usize::from(number) - 1],
    });
    let direction = match description.direction {
        Direction::Forward => ['进', '進'][script],
        Direction::Back => '退',
        Direction::Sideways => '平',
    };
    let subject = [
        place,
        characters.map(|entry| entry.1[script][side.index()]),
        description.file.map(figure),
    ];
    subject.into_iter().flatten().chain([direction, figure(description.number)]).collect()
}
