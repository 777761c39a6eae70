//! CCBridge's records and libraries, built here byte by byte. `corpus` has real ones.

use liangyi_core::Side;
use liangyi_records::Outcome;
use liangyi_records::notation::Style;
use liangyi_records::read::{Known, Reader};

use super::reading::{only, read};
use crate::support::{Folder, output, run};

fn wide(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A node's flags, squares and comment.
type Node<'a> = (u8, u8, u8, &'a str);

/// Black is to make move 7 in `3k4r/9/9/9/9/9/9/9/9/R3K4`. Unused bytes hold rubbish, as real ones do.
fn record(red: &str, nodes: &[Node]) -> Vec<u8> {
    let mut file = vec![b'x'; 2214];
    let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, b"CCBridge Record\0\0\0\0\x02");
    for at in [180, 308, 692, 756, 884, 948, 1140, 1300, 1364, 1652, 1780] {
        put(at, &[0, 0]);
    }
    put(1076, &wide(&format!("{red}\0")));
    put(2076, &[2]);
    put(2112, &[2, 0, 0, 0, 7, 0]);
    put(2120, &[0; 90]);
    for (square, piece) in [(3, 0x25), (8, 0x21), (81, 0x11), (85, 0x15)] {
        put(2120 + square, &[piece]);
    }
    for &(flags, from, to, comment) in nodes {
        file.extend([flags | if comment.is_empty() { 0 } else { 4 }, 0, from, to]);
        if !comment.is_empty() {
            file.extend(
                (wide(comment).len() as u32).to_le_bytes().into_iter().chain(wide(comment)),
            );
        }
    }
    file
}

/// From each record's flags, order and bytes.
fn library(records: &[(u32, u32, Vec<u8>)]) -> Vec<u8> {
    let mut file = b"CCBridgeLibrary\0".to_vec();
    file.resize(66_624 + 276 * 128, 0);
    file[60] = 128;
    for (index, (flags, order, bytes)) in records.iter().enumerate() {
        let (length, blocks) = (bytes.len() as u32, bytes.len().div_ceil(4096));
        let slot = [*flags, *order, blocks as u32, length].map(u32::to_le_bytes);
        file[66_624 + 276 * index..][..16].copy_from_slice(slot.as_flattened());
        let end = file.len() + 4096 * blocks;
        file.extend(bytes);
        file.resize(end, b'x');
    }
    file
}

/// Red's name in each game, or the fault.
fn outline(bytes: &[u8]) -> Vec<String> {
    let name = |game: liangyi_records::GameRecord| game.player(Side::First).unwrap().into();
    read(bytes).into_iter().map(|game| game.map_or_else(|error| error, name)).collect()
}

const TREE: [Node; 6] = [
    (0, 0, 0, "开局\r\n😀"),
    (2, 8, 17, ""),
    (3, 81, 84, "将"),
    (1, 81, 0, ""),
    (2, 3, 12, ""),
    (1, 81, 72, "末"),
];

fn tree() -> Vec<u8> {
    record("甲", &[&TREE[..], &[(1, 8, 26, "")]].concat())
}

#[test]
fn a_record_keeps_its_position_comments_and_variations() {
    let game = only(tree());
    assert_eq!(game.start.fen(), "3k4r/9/9/9/9/9/9/9/9/R3K4 b - - 0 7");
    assert_eq!((game.tag("Red"), game.tag("Black")), (Some("甲"), None));
    assert_eq!((game.outcome, game.comment.as_str()), (Outcome::Win(Side::Second), "开局\n😀"));
    let pgn = game.to_pgn(Style::Iccs).replace('\n', " ");
    let moves = "7... I9-I8 (7... D9-D8 8. A0-A1 {末}) (7... I9-I7) 8. A0-D0 {将} (8. A0-A9) 0-1";
    assert!(pgn.contains(moves), "{pgn}");
}

#[test]
fn an_empty_board_with_no_moves_is_a_page_of_text() {
    let [mut preface, mut game] = [record("", &[(1, 0, 0, "前言")]), tree()];
    [&mut preface, &mut game].into_iter().for_each(|file| file[2120..2210].fill(0));
    assert_eq!(only(preface).comment, "前言");
    assert!(outline(&game)[0].contains("no king"));
}

#[test]
fn a_record_cut_anywhere_is_never_taken_for_a_shorter_game() {
    let file = tree();
    let after_root = record("", &TREE[..1]).len();
    for length in (17..file.len()).filter(|&length| length != after_root) {
        assert!(outline(&file[..length])[0].contains("cut short"), "{length}");
    }
}

#[test]
fn a_library_gives_its_live_records_in_its_own_order() {
    let (long, named) = ("长".repeat(5000), |name, comment| record(name, &[(1, 0, 0, comment)]));
    let file = library(&[
        (7, 9, named("c", &long)),
        (5, 0, named("deleted", &long)),
        (7, 0, named("a", "")),
        (7, 11, vec![1; 3000]),
        (7, 4, named("b", "")),
        (7, 12, named("d", "")),
    ]);
    let damaged = "game 4: the CCBridge record is damaged or cut short";
    assert_eq!(outline(&file), ["a", "b", "c", damaged, "d"]);
    assert_eq!(read(&file)[2].as_ref().unwrap().comment, long);
    for blocks in 1..4 {
        let cut = outline(&file[..file.len() - 4096 * blocks]);
        assert!(cut[0] == "a" && cut.last().unwrap().contains("library is damaged or cut short"));
    }
    let mut endless = file.clone();
    endless[60..64].fill(255);
    for bytes in [&file[..70_000], &endless] {
        assert!(
            Reader::new(bytes, Known::default()).err().unwrap().to_string().contains("cut short")
        );
    }

    let folder = Folder::new();
    folder.write("one.cbr", tree());
    folder.write("two.CBL", library(&[(7, 0, tree()), (7, 1, tree())]));
    assert_eq!(output(&["convert", &folder.path(""), "--to", "jsonl"]).lines().count(), 3);
}

#[test]
fn joined_files_are_reported_and_padding_is_not() {
    let (one, many) = (tree(), library(&[(7, 0, tree())]));
    for first in [&one, &many] {
        assert_eq!(outline(&[first, &[0x1a; 99][..]].concat()), ["甲"]);
        for second in [&one, &many] {
            assert!(outline(&[&first[..], second].concat()).last().unwrap().contains("joined"));
        }
    }
}

#[test]
fn records_have_the_limits_of_the_other_formats() {
    let shuffle = [(8, 17), (81, 72), (17, 8), (72, 81)].into_iter().cycle();
    let end = |count: usize| shuffle.clone().nth(count).map(|(from, to)| (1, from, to, ""));
    let line = shuffle.clone().take(20_000).map(|(from, to)| (0, from, to, ""));
    let long: Vec<Node> = [(0, 0, 0, "")].into_iter().chain(line).chain(end(20_000)).collect();
    assert!(outline(&record("", &long))[0].contains("at most 20000 plies"));

    // Each move ends its line, and has an alternative that goes on.
    let nest =
        shuffle.clone().take(1002).flat_map(|(from, to)| [(3, from, to, ""), (0, from, to, "")]);
    let deep: Vec<Node> = [(0, 0, 0, "")].into_iter().chain(nest).chain(end(1002)).collect();
    let folder = Folder::new();
    assert!(
        run(&["convert", "--check", &folder.write("deep", record("", &deep))])
            .2
            .contains("1000 deep")
    );

    let large = [tree(), vec![0; 64 << 20]].concat();
    assert!(outline(&large)[0].contains("64 MiB"));
    let games = outline(&library(&[(7, 0, large), (7, 1, tree())]));
    assert!(games[0].contains("64 MiB") && games[1] == "甲", "{games:?}");
}

#[test]
fn the_forms_that_are_not_read_are_named() {
    let folder = Folder::new();
    let mut first_version = tree();
    first_version[19] = 1;
    for (bytes, form) in [
        (&first_version[..], "not of version 2"),
        (b"CCBridge\x15\0\0\0\x01\0\0\0", "library (CBL) in the older"),
        (
            "\u{feff}<?xml version=\"1.0\"?>\r\n<ChineseChessRecord Version=\"1.0\">".as_bytes(),
            "CBF",
        ),
    ] {
        let (status, _, errors) = run(&["convert", &folder.write("file", bytes)]);
        assert!(status == 1 && errors.contains(form), "{errors}");
    }
}
