//! A third game, written against this crate alone: Gardner's minichess, on five squares by five.
//!
//! It favours brevity over speed. `cargo run -p liangyi-core --example minichess --features conformance`
//! checks it and has the search play a game.

use liangyi_core::fen::{self, FenError, Setup};
use liangyi_core::search::{Limits, Memory, Search};
use liangyi_core::{
    Board, Change, Coordinates, Evaluator, Game, Kind, Mailbox, Move, MoveClass, Notation, Piece,
    Reason, Score, Side, Square, Verdict, bitboard::Layout, conformance, repetition_span, zobrist,
};

const PAWN: Kind = Kind::new(0);
const KING: Kind = Kind::new(5);
const VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];
const KNIGHT_LEAPS: &[(i8, i8)] =
    &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const DIRECTIONS: &[(i8, i8)] =
    &[(1, 1), (1, -1), (-1, -1), (-1, 1), (0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FiveByFive;

impl Layout for FiveByFive {
    type Word = u32;

    fn bit(square: Square) -> u32 {
        if square.file() < 5 && square.rank() < 5 {
            1 << (5 * square.rank() + square.file())
        } else {
            0
        }
    }

    fn square(index: u32) -> Square {
        Square::new(index as u8 % 5, index as u8 / 5)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct State {
    board: Board<FiveByFive>,
    side: Side,
    idle_plies: u16,
    /// The plies since a capture, a pawn's move or a pass.
    reversible_plies: usize,
}

impl State {
    fn key(&self) -> u64 {
        self.board.key() ^ zobrist::turn(self.side)
    }

    /// The squares that the piece on `from` attacks.
    fn reach(&self, from: Square) -> Vec<Square> {
        let piece = self.board.occupant(from);
        let captures = [(-1, piece.side().forward()), (1, piece.side().forward())];
        let (steps, range) = match piece.kind().index() {
            0 => (&captures[..], 1),
            1 => (KNIGHT_LEAPS, 1),
            2 => (&DIRECTIONS[..4], 4),
            3 => (&DIRECTIONS[4..], 4),
            4 => (DIRECTIONS, 4),
            _ => (DIRECTIONS, 1),
        };
        let ray = |&(files, ranks): &(i8, i8)| {
            let next = move |at: &Square| self.board[*at].is_none().then(|| at.step(files, ranks));
            std::iter::successors(Some(from.step(files, ranks)), next)
                .take(range)
                .take_while(|&at| FiveByFive::bit(at) != 0)
        };
        steps.iter().flat_map(ray).collect()
    }

    fn is_in_check(&self, side: Side) -> bool {
        let king = self.board.pieces(side, KING).first();
        self.board.side(!side).any(|from| self.reach(from).contains(&king))
    }

    /// A move's tag is the index of the kind that it promotes to.
    fn after(&self, mv: Move) -> (Self, Change) {
        let (mover, victim) = (self.board.occupant(mv.from()), self.board[mv.to()]);
        let arrival =
            if mv.tag() == 0 { mover } else { Piece::new(self.side, Kind::new(mv.tag())) };
        let change = Change {
            lifted: [Some((mover, mv.from())), victim.map(|piece| (piece, mv.to()))],
            placed: [Some((arrival, mv.to())), None],
        };
        let mut board = self.board.clone();
        change.lifted.into_iter().flatten().for_each(|(piece, square)| board.remove(piece, square));
        board.put(arrival, mv.to());
        let is_idle = victim.is_none() && mover.kind() != PAWN;
        let (idle_plies, reversible_plies) =
            if is_idle { (self.idle_plies + 1, self.reversible_plies + 1) } else { (0, 0) };
        (Self { board, side: !self.side, idle_plies, reversible_plies }, change)
    }

    fn moves_from(&self, from: Square) -> Vec<Move> {
        let (mut targets, ahead) = (self.reach(from), from.step(0, self.side.forward()));
        let is_pawn = self.board.occupant(from).kind() == PAWN;
        targets.retain(|&to| self.board[to].map_or(!is_pawn, |piece| piece.side() != self.side));
        targets.extend((is_pawn && self.board[ahead].is_none()).then_some(ahead));
        let tags = |to: Square| if is_pawn && to.rank().is_multiple_of(4) { 1..5 } else { 0..1 };
        let moves =
            targets.into_iter().flat_map(|to| tags(to).map(move |tag| Move::tagged(from, to, tag)));
        moves.filter(|&mv| !self.after(mv).0.is_in_check(self.side)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Minichess {
    now: State,
    past: Vec<State>,
    first_ply: u32,
}

impl Game for Minichess {
    const FILES: u8 = 5;
    const RANKS: u8 = 5;
    const STALEMATE_LOSES: bool = false;

    fn mailbox(&self) -> &Mailbox {
        self.now.board.mailbox()
    }

    fn side_to_move(&self) -> Side {
        self.now.side
    }

    fn key(&self) -> u64 {
        self.now.key()
    }

    fn in_check(&self) -> bool {
        self.now.is_in_check(self.now.side)
    }

    fn generate(&self, class: MoveClass, visit: impl FnMut(Move)) {
        let moves = self.now.board.side(self.now.side).flat_map(|from| self.now.moves_from(from));
        moves
            .filter(|&mv| {
                class == MoveClass::All || (self.gain(mv) > 0) == (class == MoveClass::Noisy)
            })
            .for_each(visit);
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.now.board.side(self.now.side).contains(mv.from())
            && self.now.moves_from(mv.from()).contains(&mv)
    }

    fn gives_check(&self, mv: Move) -> bool {
        self.now.after(mv).0.is_in_check(!self.now.side)
    }

    fn gain(&self, mv: Move) -> i32 {
        self.now.board[mv.to()].map_or(0, |victim| VALUES[victim.kind().index()])
            + VALUES[usize::from(mv.tag())]
            - VALUES[0]
    }

    /// Looks no further than one recapture.
    fn exchange_reaches(&self, mv: Move, threshold: i32) -> bool {
        let after = self.now.after(mv).0;
        let is_attacked =
            after.board.side(after.side).any(|from| after.reach(from).contains(&mv.to()));
        self.gain(mv)
            - i32::from(is_attacked) * VALUES[after.board.occupant(mv.to()).kind().index()]
            >= threshold
    }

    fn make(&mut self, mv: Move) -> Change {
        let (after, change) = self.now.after(mv);
        self.past.push(std::mem::replace(&mut self.now, after));
        change
    }

    fn pass(&mut self) {
        self.past.push(self.now.clone());
        (self.now.side, self.now.reversible_plies) = (!self.now.side, 0);
    }

    fn unmake(&mut self) {
        self.now = self.past.pop().expect("there is a move to take back");
    }

    fn officers(&self, side: Side) -> u32 {
        (self.now.board.side(side).len() - self.now.board.count(side, PAWN) - 1) as u32
    }

    fn repetition(&self, searched: usize) -> Option<Verdict> {
        let same_as = |plies: usize| self.past[self.past.len() - plies].key() == self.key();
        repetition_span(self.now.reversible_plies, searched, same_as)
            .map(|_| Verdict::draw(Reason::Repetition))
    }

    fn is_dead(&self) -> bool {
        self.now.board.occupied().len() == 2
    }

    fn idle_plies(&self) -> i32 {
        self.now.idle_plies.into()
    }

    fn move_limit(&self) -> i32 {
        100
    }
}

impl Notation for Minichess {
    const NAME: &'static str = "minichess";
    const SIDE_NAMES: [&'static str; 2] = ["white", "black"];
    const PIECES: &'static [(char, &'static str)] = &[
        ('P', "pawn"),
        ('N', "knight"),
        ('B', "bishop"),
        ('R', "rook"),
        ('Q', "queen"),
        ('K', "king"),
    ];
    const FIRST_RANK: u8 = 1;
    const START_FEN: &'static str = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1";

    fn from_fen(fen: &str) -> Result<Self, FenError> {
        let setup = Setup::parse::<Self>(fen)?;
        let may_stand =
            |piece: Piece, at: Square| piece.kind() != PAWN || !at.rank().is_multiple_of(4);
        setup.check_pieces::<Self>(KING, |kind| if kind == KING { 1 } else { 6 }, may_stand)?;
        let now = State {
            board: Board::new(setup.pieces),
            side: setup.side_to_move,
            idle_plies: setup.idle_plies,
            reversible_plies: 0,
        };
        match now.is_in_check(!now.side) {
            true => Err(FenError::OpponentInCheck { side: Self::SIDE_NAMES[(!now.side).index()] }),
            false => Ok(Self { now, past: Vec::new(), first_ply: setup.game_plies }),
        }
    }

    fn fen(&self) -> String {
        fen::write(self, ["-"; 2], self.now.idle_plies, self.first_ply + self.past.len() as u32)
    }

    fn written_target(&self, mv: Move, _: Coordinates) -> (Square, Option<Kind>) {
        (mv.to(), (mv.tag() > 0).then(|| Kind::new(mv.tag())))
    }
}

/// Counts the material afresh each time, so it has no moves to follow.
#[derive(Clone)]
struct Material;

impl Evaluator<Minichess> for Material {
    fn reset(&mut self, _: &Minichess) {}

    fn push(&mut self, _: &Change) {}

    fn pop(&mut self) {}

    fn evaluate(&mut self, position: &Minichess) -> Score {
        let worth = |piece: Piece| {
            VALUES[piece.kind().index()] * if piece.side() == position.now.side { 1 } else { -1 }
        };
        Score::estimate(position.mailbox().pieces().map(|(piece, _)| worth(piece)).sum())
    }
}

fn best_move(position: &Minichess) -> Option<Move> {
    Search::new(position, &Material, Limits::depth(6))
        .run(&mut Memory::new(1).ok()?, |_| ())
        .best_move()
}

fn main() {
    conformance::check::<Minichess>(&[Minichess::START_FEN], 10);
    let mut position = Minichess::start();
    while let Some(mv) = best_move(&position).filter(|_| position.verdict().is_none()) {
        print!("{} ", position.write_move(mv, Coordinates::default()));
        position.make(mv);
    }
    println!("\n{}", position.diagram(Coordinates::default()).join("\n"));
    position.verdict().iter().for_each(|verdict| println!("{}", verdict.reason));
}

#[test]
fn it_conforms_and_counts_its_moves_as_fairy_stockfish_does() {
    conformance::check::<Minichess>(&[Minichess::START_FEN], 10);
    assert_eq!(
        [1, 2, 3, 4].map(|depth| liangyi_core::perft(&Minichess::start(), depth)),
        [7, 53, 506, 4775]
    );
}

#[test]
fn the_search_mates_in_it() {
    let position = Minichess::from_fen("4k/5/4K/5/R4 w").unwrap();
    assert_eq!(position.write_move(best_move(&position).unwrap(), Coordinates::default()), "a1a5");
}
