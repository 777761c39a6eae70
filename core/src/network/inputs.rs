//! What the network sees, from one side's point of view: the pieces, and what they threaten.

use super::threats::ThreatMap;
use crate::bitboard::{Bitboard, Layout};
use crate::{Board, Game, Kind, Piece, Side, Square};

/// Stands for an empty square where a piece's index is expected. No game has such a piece.
const EMPTY: usize = Piece::COUNT - 1;
/// The ways in which a board can be turned: for either side, mirrored or not.
const ORIENTATIONS: usize = 4;

/// What a game tells the network about itself. It must be symmetric from left to right, or nearly.
///
/// A network is of no use once the meaning of its inputs has changed, so a change to what these
/// methods answer needs a new version of the file format, or a new edition of the threats. Only a
/// further kind of threat needs neither: an older network just lacks the last kinds.
pub trait Inputs: Game {
    /// The layout of its bitboards.
    type Layout: Layout;

    /// How many sets of piece weights a network with king buckets has.
    const KING_BUCKETS: usize;

    /// How many kinds of threat the game tells apart.
    const THREAT_KINDS: usize;

    /// Stands for what those kinds mean. A network with threats of another edition is refused.
    const THREAT_EDITION: u8;

    /// Whether the game has a piece, and it can ever stand on a square.
    /// The others get no weights.
    fn may_stand(piece: Piece, square: Square) -> bool;

    /// The game's [`InputTable`], made once: that takes longer than a short search.
    fn input_table() -> &'static InputTable;

    /// The board.
    fn board(&self) -> &Board<Self::Layout>;

    /// The square of the piece that a side's play turns on.
    fn king_square(&self, side: Side) -> Square;

    /// The set of piece weights that a side sees with. It is the same in a mirror.
    fn king_bucket(&self, side: Side) -> usize;

    /// For each side and each kind of threat, the squares on which the side makes it. Few should
    /// change in a move.
    fn threats(&self) -> [impl AsRef<[Bitboard<Self::Layout>]>; 2];

    /// The squares that hold a piece.
    #[inline(always)]
    fn occupied_squares(&self) -> impl Iterator<Item = Square> {
        self.board().occupied()
    }
}

/// A fact about a square that switches an input on, whoever looks at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Feature {
    /// For a threat: its kind, and in the lowest bit the side that makes it.
    threat: u8,
    occupant: u8,
    square: u8,
}

impl Feature {
    /// A piece on a square.
    #[inline(always)]
    pub fn piece(piece: Piece, square: Square) -> Self {
        Self::threat(0, Some(piece), square)
    }

    #[inline(always)]
    pub(super) fn threat(threat: usize, occupant: Option<Piece>, square: Square) -> Self {
        let occupant = occupant.map_or(EMPTY, Piece::index) as u8;
        Self { threat: threat as u8, occupant, square: square.index() as u8 }
    }

    /// Visits each piece of a position.
    #[inline(always)]
    pub fn for_each_piece<G: Inputs>(position: &G, mut visit: impl FnMut(Self)) {
        for square in position.board().occupied() {
            visit(Self::piece(position.board().occupant(square), square));
        }
    }

    /// Visits each threat of a position.
    #[inline(always)]
    pub fn for_each_threat<G: Inputs>(position: &G, visit: impl FnMut(Self)) {
        let (mut threats, none) = (ThreatMap::default(), ThreatMap::default());
        threats.take(position);
        threats.for_each_beyond::<G>(
            &none,
            G::THREAT_KINDS,
            Bitboard::EMPTY,
            position.mailbox(),
            visit,
        );
    }
}

/// How a side looks at the board: from its own edge, mirrored if that puts its king on the left,
/// and through the weights of a king bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perspective(u8);

impl Perspective {
    /// The perspective of a side, in a network that has king buckets or one that has none.
    #[inline(always)]
    pub fn new<G: Inputs>(position: &G, side: Side, has_buckets: bool) -> Self {
        let is_mirrored = 2 * position.king_square(side).file() >= G::FILES;
        let bucket = if has_buckets { position.king_bucket(side) } else { 0 };
        Self(side as u8 | u8::from(is_mirrored) << 1 | (bucket * ORIENTATIONS) as u8)
    }

    /// The perspective in a mirror, which is as good only if the king is on the middle file.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self(self.0 ^ 2)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    fn viewer(self) -> usize {
        self.index() % 2
    }

    /// What a square and its occupant look like: the viewer's pieces are the first player's.
    fn turn<G: Game>(self, (occupant, square): Place) -> Place {
        let viewer = Side::BOTH[self.viewer()];
        let owner = |piece: Piece| if piece.side() == viewer { Side::First } else { Side::Second };
        let file = if self.0 & 2 == 0 { square.file() } else { G::FILES - 1 - square.file() };
        (
            occupant.map(|piece| Piece::new(owner(piece), piece.kind())),
            Square::new(file, viewer.own_rank(square.rank(), G::RANKS)),
        )
    }
}

/// A square, and what is on it.
pub type Place = (Option<Piece>, Square);

/// A rank, and what is on one of its squares. Threats are told apart no further, since a weight for
/// each square learned no more from the same games.
pub type Target = (Option<Piece>, u8);

/// Numbers the inputs. The piece inputs go by king bucket and place, and the threat inputs by kind,
/// side and target.
pub struct InputTable {
    pieces: Vec<Place>,
    targets: Vec<Target>,
    threat_kinds: usize,
    /// By orientation, piece and square.
    piece_numbers: Box<[[[u16; 256]; Piece::COUNT]; ORIENTATIONS]>,
    /// By occupant, rank and viewer: few enough to stay in the processor's cache.
    target_numbers: [[[u8; 2]; 16]; Piece::COUNT],
}

impl InputTable {
    /// The inputs of a game.
    pub fn new<G: Inputs>() -> Self {
        let mut piece_numbers = Box::new([[[0; 256]; Piece::COUNT]; ORIENTATIONS]);
        let mut target_numbers = [[[0; 2]; 16]; Piece::COUNT];
        let mut targets = Vec::<Target>::new();
        for (number, place) in (0..).zip(Self::places_of::<G>()) {
            targets
                .extend(Some((place.0, place.1.rank())).filter(|new| targets.last() != Some(new)));
            for (perspective, numbers) in (0..).map(Perspective).zip(piece_numbers.iter_mut()) {
                // A perspective is its own inverse.
                let (occupant, square) = perspective.turn::<G>(place);
                let occupant = occupant.map_or(EMPTY, Piece::index);
                numbers[occupant][square.index()] = number;
                target_numbers[occupant][usize::from(square.rank())][perspective.viewer()] =
                    (targets.len() - 1) as u8;
            }
        }
        let pieces = Self::places_of::<G>().filter(|place| place.0.is_some()).collect();
        Self { pieces, targets, threat_kinds: G::THREAT_KINDS, piece_numbers, target_numbers }
    }

    /// By side, kind, rank and file, leaving out what cannot occur; and then the empty squares.
    fn places_of<G: Inputs>() -> impl Iterator<Item = Place> {
        let pieces = |side: Side| Kind::all().map(move |kind| Some(Piece::new(side, kind)));
        let places = |occupant: Option<Piece>| Square::all::<G>().map(move |at| (occupant, at));
        let all = Side::BOTH.into_iter().flat_map(pieces).chain([None]).flat_map(places);
        all.filter(|&(occupant, square)| occupant.is_none_or(|piece| G::may_stand(piece, square)))
    }

    /// What each piece input of a bucket stands for, as the first player sees it.
    pub fn pieces(&self) -> &[Place] {
        &self.pieces
    }

    /// What each threat input stands for: the number of its kind and side, and its target.
    pub fn threats(&self) -> impl Iterator<Item = (usize, Target)> {
        (0..2 * self.threat_kinds)
            .flat_map(|threat| self.targets.iter().map(move |&at| (threat, at)))
    }

    /// How many inputs each kind of threat has.
    #[inline(always)]
    pub(super) fn inputs_per_threat_kind(&self) -> usize {
        2 * self.targets.len()
    }

    /// The input that a piece switches on.
    #[inline(always)]
    pub fn piece_input(&self, perspective: Perspective, piece: Feature) -> usize {
        let bucket = perspective.index() / ORIENTATIONS;
        let numbers = &self.piece_numbers[perspective.index() % ORIENTATIONS];
        let number = numbers[usize::from(piece.occupant) % Piece::COUNT][usize::from(piece.square)];
        bucket * self.pieces.len() + usize::from(number)
    }

    /// The input that a threat adds one to.
    #[inline(always)]
    pub fn threat_input(&self, perspective: Perspective, threat: Feature) -> usize {
        let kind_and_side = usize::from(threat.threat) ^ perspective.viewer();
        let ranks = &self.target_numbers[usize::from(threat.occupant) % Piece::COUNT];
        let number = ranks[usize::from(threat.square) / 16][perspective.viewer()];
        kind_and_side * self.targets.len() + usize::from(number)
    }
}
