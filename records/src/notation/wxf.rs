//! WXF notation, which is Chinese notation in ASCII: `C2.5`, `H8+7`, `C+-2`.

use super::relative::{Description, Direction, Place};

fn piece(letter: u8) -> Option<char> {
    match letter.to_ascii_uppercase() {
        b'E' => Some('B'),
        b'H' => Some('N'),
        letter => b"KABNRCP".contains(&letter).then_some(letter.into()),
    }
}

fn number(digit: u8) -> Option<u8> {
    (b'1'..=b'9').contains(&digit).then(|| digit - b'0')
}

fn place(sign: u8) -> Option<Place> {
    match sign {
        b'+' => Some(Place::Front),
        b'.' | b'=' => Some(Place::Middle),
        b'-' => Some(Place::Rear),
        _ => None,
    }
}

pub(super) fn parse(text: &str) -> Option<Description> {
    let &[a, b, way, last] = text.as_bytes() else { return None };
    let direction = match way {
        b'+' => Direction::Forward,
        b'-' => Direction::Back,
        b'.' | b'=' => Direction::Sideways,
        _ => return None,
    };
    let (piece, place, file) = match (piece(a), b.to_ascii_lowercase()) {
        (Some('P'), letter @ b'a'..=b'e') => {
            (Some('P'), Some(Place::Numbered(letter - b'a' + 1)), None)
        }
        (Some(piece), _) => (Some(piece), place(b), number(b)),
        (None, _) if piece(b).is_some() => (piece(b), Some(place(a)?), None),
        (None, _) => (None, Some(place(a)?), Some(number(b)?)),
    };
    let description = Description { piece, place, file, direction, number: number(last)? };
    (place.is_some() || file.is_some()).then_some(description)
}

pub(super) fn write(description: Description) -> String {
    let piece = match description.piece.unwrap_or('P') {
        'B' => 'E',
        'N' => 'H',
        letter => letter,
    };
    let which = match description.place {
        None => b'0' + description.file.unwrap_or(0),
        Some(Place::Front) => b'+',
        Some(Place::Middle) => b'.',
        Some(Place::Rear) => b'-',
        Some(Place::Numbered(number)) => b'a' + number - 1,
    };
    let direction = match description.direction {
        Direction::Forward => '+',
        Direction::Back => '-',
        Direction::Sideways => '.',
    };
    format!("{piece}{}{direction}{}", char::from(which), description.number)
}
