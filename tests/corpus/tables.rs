//! Our endgame tables against other people's.

use liangyi_chess::{Chess, syzygy};
use liangyi_core::tablebase::{Retrograde, Value, homes};
use liangyi_core::{Board, Endgames, Game, Notation, Outlook, Piece, Side};
use liangyi_engine::tablebases::{HasTablebases, TableFiles};
use liangyi_xiangqi::Xiangqi;
use serde_json::json;

use super::{path, rows};
use crate::support::{Folder, json, output};

fn build(folder: &Folder, game: &str, names: &[&str]) -> TableFiles {
    output(&[&["tables", "build", "--game", game, "-o", &folder.path("")], names].concat());
    TableFiles::open(folder.path("").as_ref()).unwrap()
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_published_count_and_distance() {
    // Felicity's tables and a plain solver agree on all but the last two, which are the solver's.
    let counts = [
        ("KP-K", [2_826, 2_394, 19]),
        ("KP-KA", [13_092, 1_104, 13]),
        ("KN-KA", [21_426, 21_366, 37]),
        ("KN-KB", [31_800, 7_668, 31]),
        ("KN-KAA", [39_360, 2_859, 43]),
        ("KCA-KAA", [180_742, 180_630, 47]),
        ("KCA-KAB", [700_328, 100_138, 43]),
        ("KR-KABB", [383_343, 383_343, 35]),
        ("KR-KAABB", [719_532, 590_094, 63]),
        ("KNP-KAB", [7_360_098, 7_326_582, 97]),
        ("KCP-KAB", [7_572_126, 3_873_982, 97]),
    ];
    let folder = Folder::new();
    build(&folder, "xiangqi", &counts.map(|count| count.0));
    for (name, expected) in counts {
        let info = json(&["tables", "info", name, "--tables", &folder.path(""), "--json"]);
        assert_eq!(
            json!([info["legal"], info["wins"], info["longest"]]),
            json!(expected),
            "{name}"
        );
    }
    check_distances(&folder, false);
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn slow_distances_of_the_largest_tables() {
    check_distances(&Folder::new(), true);
}

/// A large table has two attackers against three guards or four.
fn check_distances(folder: &Folder, of_large_tables: bool) {
    let mut rows = rows("endings/xiangqi.tsv");
    rows.retain(|row| {
        let (attack, defence) = row["material"].split_once('v').unwrap();
        let attackers = attack.matches(['R', 'N', 'C', 'P']).count();
        (attackers > 1 && defence.len() > 3) == of_large_tables
    });
    assert!(!rows.is_empty());
    let names: Vec<_> = rows.iter().map(|row| &*row["material"]).collect();
    let files = build(folder, "xiangqi", &names);
    for row in &rows {
        let expected = match &*row["result"] {
            "win" => Value::Win(row["plies"].parse().unwrap()),
            "loss" => Value::Loss(row["plies"].parse().unwrap()),
            _ => Value::Draw,
        };
        let position = Xiangqi::from_fen(&row["fen"]).unwrap();
        assert_eq!(Xiangqi::among(&files).value(&position).unwrap().0, expected, "{row:?}");
    }
}

fn each_placement(position: &mut Chess, pieces: &[Piece], visit: &mut impl FnMut(&Chess)) {
    let Some((&piece, others)) = pieces.split_first() else {
        return Side::BOTH
            .into_iter()
            .for_each(|side| _ = position.begin(side, false).then(|| visit(position)));
    };
    for square in homes::<Chess>(piece) {
        if position.mailbox()[square].is_none() {
            position.board_mut().put(piece, square);
            each_placement(position, others, visit);
            position.board_mut().remove(piece, square);
        }
    }
}

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_position_of_the_syzygy_tables() {
    let folder = Folder::new();
    let files = build(&folder, "chess", &["KPvK", "KQvKR"]);
    let theirs = syzygy::Tables::open(path("syzygy").as_ref()).unwrap();
    let mut positions = 0;
    for letters in ["KkP", "Kkp", "KkN", "KkB", "KkR", "KkQ", "KkQr"] {
        let pieces: Vec<Piece> = letters.chars().filter_map(Chess::piece_from_letter).collect();
        let mut position = Chess::start();
        *position.board_mut() = Board::new([]);
        each_placement(&mut position, &pieces, &mut |position| {
            positions += 1;
            let expected = match position.is_dead() {
                true => Outlook::Draw,
                false => theirs.outlook(position).unwrap(),
            };
            assert_eq!(
                Chess::among(&files).outlook(position),
                Some(expected),
                "{}",
                position.fen()
            );
        });
    }
    assert!(positions > 20_000_000, "{positions}");
}
