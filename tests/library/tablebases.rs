//! Our own endgame tables, against the rules alone.

use std::sync::Arc;

use fastrand::Rng;
use liangyi_chess::Chess;
use liangyi_core::search::Signals;
use liangyi_core::tablebase::{Material, Precision, Source, Value, Work, homes};
use liangyi_core::{Board, Kind, Notation, Side};
use liangyi_engine::tablebases::{HasTablebases, Shared};
use liangyi_records::Playable;
use liangyi_xiangqi::Xiangqi;

use crate::support::after;

/// The files of a material's table and of those that it leads to.
fn files<G: Playable>(name: &str) -> Vec<(Material, Vec<u8>)> {
    let (signals, mut files) = (Signals::default(), Vec::new());
    for material in Material::closure::<G>(&[Material::parse::<G>(name).unwrap()]) {
        let work = Work { threads: 2, signals: &signals };
        files.push((material, open::<G>(&files).generate(material, None, work).unwrap().0));
    }
    files
}

fn open<G: Playable>(files: &[(Material, Vec<u8>)]) -> Shared<G> {
    let sources =
        files.iter().map(|(material, bytes)| (*material, Arc::new(bytes.clone()) as Source));
    G::tablebase(sources.collect(), 16)
}

/// A legal position of the material, with either side owning either half of it.
fn random_position<G: Playable>(material: Material, random: &mut Rng) -> G {
    let mut scatter = || {
        let material = if random.bool() { material } else { material.flipped() };
        let mut position = G::start();
        *position.board_mut() = Board::new([]);
        for piece in
            Side::BOTH.map(|side| material.pieces(side, &Kind::all().collect::<Vec<_>>())).concat()
        {
            let square =
                random.choice(homes::<G>(piece)).filter(|&to| position.mailbox()[to].is_none())?;
            position.board_mut().put(piece, square);
        }
        position
            .begin(Side::BOTH[random.usize(..2)], false)
            .then(|| G::from_fen(&position.fen()).ok())?
    };
    std::iter::repeat_with(&mut scatter).flatten().next().unwrap()
}

/// Checks that the position's value is that of its best move, and gives it.
fn assert_follows<G: Playable>(tables: &Shared<G>, position: &G) -> Value {
    let (value, mut precision) = tables.value(position).unwrap();
    let values = position.legal_moves().into_iter().map(|mv| {
        let mut next = position.clone();
        next.make(mv);
        let (value, next_precision) = tables.value(&next).unwrap();
        precision.0 = precision.0.max(next_precision.0);
        value.before_move()
    });
    let is_lost = position.in_check() || G::STALEMATE_LOSES;
    let best = values.max_by_key(|value| value.merit());
    let best = best.unwrap_or(if is_lost { Value::Loss(0) } else { Value::Draw });
    assert_eq!(value.outlook(), best.outlook(), "{}", position.fen());
    assert!(precision != Precision::EXACT || value == best, "{}", position.fen());
    value
}

#[test]
fn each_value_follows_from_those_after_its_moves() {
    fn check<G: HasTablebases>(name: &str) {
        let (files, random) = (files::<G>(name), &mut Rng::with_seed(1));
        let (tables, mut decided) = (open::<G>(&files), 0);
        for _ in 0..1500 {
            let position = random_position::<G>(random.choice(&files).unwrap().0, random);
            let value = assert_follows(&tables, &position);
            decided += usize::from(value != Value::Draw);
            let built_in = G::built_in().outlook(&position);
            assert!(
                built_in.is_none_or(|outlook| outlook == value.outlook()),
                "{}",
                position.fen()
            );
        }
        assert!((100..1400).contains(&decided), "{name}: {decided}");
    }
    // A cannon's screens, like pieces, both sides armed, and promotions.
    ["KCAvKA", "KPPvKB", "KNvKP"].into_iter().for_each(check::<Xiangqi>);
    check::<Chess>("KPvK");
}

#[test]
fn each_built_in_result_follows_from_those_after_its_moves() {
    fn check<G: HasTablebases>() {
        let random = &mut Rng::with_seed(2);
        for material in Material::closure::<G>(&G::built_in_materials()) {
            for _ in 0..3 {
                assert_follows(G::built_in(), &random_position::<G>(material, random));
            }
        }
    }
    check::<Xiangqi>();
    check::<Chess>();
}

#[test]
fn en_passant_is_part_of_a_position() {
    let (tables, random) = (Chess::built_in(), &mut Rng::with_seed(3));
    let mut changes = 0;
    for _ in 0..40 {
        let [top, bottom] = ['k', 'K'].map(|king| {
            let file = random.usize(..8);
            format!("{}{king}{}", "1".repeat(file), "1".repeat(7 - file))
        });
        let before = format!("{top}/8/8/8/3p4/8/2P5/{bottom} w");
        assert_follows(tables, &after::<Chess>(&before, ""));
        let with = assert_follows(tables, &after::<Chess>(&before, "c2c4"));
        let without =
            assert_follows(tables, &after(&format!("{top}/8/8/8/2Pp4/8/8/{bottom} b"), ""));
        changes += usize::from(with != without);
    }
    assert!(changes > 0);
}

#[test]
fn no_damage_to_a_file_gives_a_wrong_value() {
    let (material, sound) = files::<Xiangqi>("KNvK").remove(0);
    let position = Xiangqi::from_fen("9/4k4/9/9/9/9/9/9/9/N2K5 w").unwrap();
    let mut refusals = 0;
    for place in (0..sound.len()).step_by(7) {
        let mut flipped = sound.clone();
        flipped[place] ^= 0x41;
        for bytes in [flipped, sound[..place].to_vec()] {
            let tables = open::<Xiangqi>(&[(material, bytes)]);
            match tables.value(&position) {
                Some((value, _)) => assert_eq!(value, Value::Win(13)),
                None => refusals += tables.take_warnings().len(),
            }
        }
    }
    assert!(refusals > sound.len() / 7);
}

#[test]
fn the_built_in_tables_take_4_mib_at_most() {
    fn bytes<G: Playable>() -> usize {
        G::built_in_pack().len()
    }
    assert!(bytes::<Xiangqi>() + bytes::<Chess>() <= 4 << 20);
}
