//! What each fuzz target does with its bytes. `docs/architecture.md` says how to run them.

use std::fs;
use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::LazyLock;

use liangyi_core::model::Model;
use liangyi_core::search::{Limits, Memory, Search, Signals};
use liangyi_lab::learning::{Shape, Training};
use liangyi_records::book::{Book, BookFormat, Repertoire};
use liangyi_records::notation::{self, Style};
use liangyi_records::read::{Format, Known, Reader};
use liangyi_records::{
    Encoding, GameKind, GameRecord, Playable, Position, Step, epd, files, with_game,
};
use liangyi_ucci::{Engine, Options};
use tempfile::TempDir;

const GAMES: [GameKind; 2] = [GameKind::Xiangqi, GameKind::Chess];

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("there is room"));

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = FOLDER.path().join(name);
    fs::write(&path, bytes).expect("there is room");
    path
}

/// No fuzzer would find a checksum by itself.
fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

/// Lines of any protocol.
pub fn protocol(bytes: &[u8]) {
    /// Options that touch files, take much memory, or keep `stop` from being heard.
    const SPARED: [&str; 7] = ["file", "path", "hash", "memory", "threads", "cores", "batch"];
    let letters = bytes.iter().filter(|byte| byte.is_ascii_alphabetic());
    let letters: String = letters.map(|&byte| char::from(byte.to_ascii_lowercase())).collect();
    // After a mark of UTF-16, the last lines would be nonsense.
    if SPARED.iter().any(|word| letters.contains(word)) || bytes.first() >= Some(&0xFE) {
        return;
    }
    let mut options = Options::default();
    options.set("Hash", "1").expect("it is an option");
    let input = Cursor::new([bytes, b"\nstop\nquit\n"].concat());
    Engine::new(GAMES[bytes.len() % 2]).options(options).serve(input, io::sink()).expect("a sink");
}

/// FEN and EPD, and then a short search of each position that is accepted.
pub fn position(bytes: &[u8]) {
    let text = files::decode(bytes);
    let fens = GAMES.map(|game| Position::from_fen(&text, game).ok());
    let records = epd::parse(&text).flatten().map(|record| record.position);
    for position in fens.into_iter().flatten().chain(records).take(3) {
        let again = Position::from_fen(&position.fen(), position.game());
        assert_eq!(again.map(|again| again.fen()), Ok(position.fen()));
        with_game!(&position, |game| search(game, None));
    }
}

fn search<G: Playable>(position: &G, model: Option<&Model>) {
    let Ok(evaluator) = model.unwrap_or(G::network()).evaluation::<G>() else { return };
    let report =
        Search::new(position, &evaluator, Limits::nodes(200)).run(&mut Memory::default(), |_| ());
    assert_eq!(report.best_move().is_some(), !position.legal_moves().is_empty());
    let mut position = position.clone();
    for &mv in report.lines.iter().flat_map(|line| &line.moves) {
        assert!(position.legal_moves().contains(&mv));
        position.make(mv);
    }
}

/// A FEN, and then a move on each line. One that is read must read back in every style.
pub fn notation(bytes: &[u8]) {
    fn play<G: Playable>(position: &mut G, game: GameKind, text: &str) {
        let Ok(mv) = notation::parse(position, text) else { return };
        assert!(position.legal_moves().contains(&mv));
        let counts_from_zero =
            |style: &Style| ![Style::CoordinatesFromOne, Style::Pychess].contains(style);
        for style in Style::all(game).filter(counts_from_zero) {
            let written = notation::write(position, mv, style);
            assert_eq!(
                notation::parse(position, &written),
                Ok(mv),
                "{written} in {}",
                position.fen()
            );
        }
        position.make(mv);
    }
    let text = String::from_utf8_lossy(bytes);
    let fen = text.lines().next().unwrap_or_default();
    let usual = GAMES[fen.len() % 2];
    let mut position = Position::from_fen(fen, usual).unwrap_or(Position::start(usual));
    let game = position.game();
    text.lines().for_each(|line| with_game!(&mut position, |position| play(position, game, line)));
}

/// PGN, or whatever the bytes are taken for.
pub fn pgn(bytes: &[u8]) {
    records(bytes, None);
}

/// XQF.
pub fn xqf(bytes: &[u8]) {
    records(bytes, Some(Format::Xqf));
}

/// DhtmlXQ.
pub fn dhtmlxq(bytes: &[u8]) {
    records(bytes, Some(Format::DhtmlXq));
}

/// A CBR, and a CBL. The library's long header is supplied, with as many slots as the first byte says.
pub fn ccbridge(bytes: &[u8]) {
    records(bytes, Some(Format::CcBridge));
    let Some((&slots, rest)) = bytes.split_first() else { return };
    let mut library = b"CCBridgeLibrary\0".to_vec();
    library.resize(66_624, 0);
    library[60] = slots;
    library.extend(rest);
    records(&library, None);
}

/// A game that is read can be written in every way, and gives the same game when it is read again.
fn records(bytes: &[u8], format: Option<Format>) {
    let read = |bytes: &[u8], format: Option<Format>| {
        let mut known = Known::default();
        known.format = format;
        // A file may be refused whole, as a compressed one is.
        Reader::new(bytes, known).map_or(Vec::new(), |games| games.take(8).collect())
    };
    for record in read(bytes, format).into_iter().flatten() {
        let _ = (record.to_json(Some(record.style)), record.to_epd("game", record.style));
        let pgn = record.to_pgn(Style::usual(record.start.game()));
        let outline = |record: &GameRecord| (record.end().fen(), record.outcome);
        let again = read(pgn.as_bytes(), None);
        assert!(
            matches!(&again[..], [Ok(again)] if outline(again) == outline(&record)),
            "{pgn}{again:?}"
        );
        let xqf = record.to_xqf(Encoding::GBK).map(|written| written.contents);
        let dhtmlxq = record.to_dhtmlxq().map(|written| written.contents.into_bytes());
        for file in [xqf, dhtmlxq].into_iter().flatten() {
            let again = read(&file, None);
            assert!(
                matches!(&again[..], [Ok(again)] if tree(&again.moves) == tree(&record.moves)),
                "{pgn}{again:?}"
            );
        }
    }
}

/// The moves and their variations, without what is said of them.
fn tree(steps: &[Step]) -> String {
    let lines = |step: &Step| step.variations.iter().map(|line| tree(line)).collect::<Vec<_>>();
    steps.iter().map(|step| format!("{:?}({})", step.mv, lines(step).join(","))).collect()
}

/// A book of any kind. The records of our own are also tried with their checksums mended.
pub fn book(bytes: &[u8]) {
    const FIRST_RECORD: u64 = 40;
    let record = with_checksum(bytes);
    let numbers = [1, FIRST_RECORD, FIRST_RECORD + record.len() as u64].map(u64::to_le_bytes);
    let name = format!("{:10}", GAMES[bytes.len() % 2].name());
    let mended = [b"LYBK\x01\0", name.as_bytes(), numbers.as_flattened(), &record].concat();
    for bytes in [bytes, &mended] {
        let Ok(book) = Book::open(&saved("book", bytes)) else { continue };
        let _ = book.probe(&Position::start(book.game()));
        let Ok(repertoire) = Repertoire::of(book) else { continue };
        for format in [BookFormat::Liangyi, BookFormat::FullText, BookFormat::Polyglot] {
            let _ = repertoire.to_bytes(format);
        }
    }
}

/// An evaluation file, and then a short search with it.
pub fn network(bytes: &[u8]) {
    let body = &bytes[..bytes.len().saturating_sub(size_of::<u32>())];
    let Ok(model) = Model::from_bytes(&with_checksum(body)) else { return };
    assert_eq!(Model::from_bytes(&model.to_bytes()).as_ref(), Ok(&model));
    let _ = model.odds().chances(liangyi_core::Score::DRAW, 32).permille();
    for game in GAMES {
        with_game!(&Position::start(game), |start| search(start, Some(&model)));
    }
}

/// A shard, with the checksums of its games mended in every other run, and then training on it.
pub fn shard(bytes: &[u8]) {
    const HEADER_BYTES: usize = 32;
    let (mut bytes, mut start) = (bytes.to_vec(), HEADER_BYTES);
    while bytes.len().is_multiple_of(2)
        && let Some(&[_, fen, low, high]) = bytes.get(start..start + 4)
        && let length = 4 + usize::from(fen) + 4 * usize::from(u16::from_le_bytes([low, high]))
        && let Some(game) = bytes.get_mut(start..start + length + 4)
    {
        let mended = with_checksum(&game[..length]);
        game.copy_from_slice(&mended);
        start += mended.len();
    }
    let mut training = Training::new(vec![saved("shard", &bytes)], FOLDER.path().join("network"));
    (training.shape, training.epochs, training.jobs) = (Shape::Network(32), 1, Some(1));
    // Stopped, so that it ends after its first step.
    let signals = Signals::default();
    signals.stop();
    let _ = training.run(&signals, |_| ());
}
