//! A game's tables together: finding a position's, and making one more from those that are there.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::cache::Cache;
use super::file::{self, BLOCK};
use super::generator::Solution;
use super::indexing::Indexing;
use super::{Header, Material, Precision, Retrograde, Source, TableFault, Value, Work};
use crate::{Endgames, Move, Side, game};

/// Tables of our own, behind a type that does not compile them again.
pub trait Tablebase<G>: Endgames<G> {
    /// The position's value with no move limit, and how exact its distance is. A draw is one that
    /// neither side can mate from: see [`Retrograde::draws_are_proved`].
    fn value(&self, position: &G) -> Option<(Value, Precision)>;

    /// Lets the unpacked blocks take this much memory, if that is more than they may already.
    fn grow_cache(&self, megabytes: usize);

    /// Solves a material whose successors are all here. Gives its exact file and, if `small` asks for
    /// it, one of that precision which keeps only one side to move.
    fn generate(
        &self,
        material: Material,
        small: Option<Precision>,
        work: Work<'_>,
    ) -> Result<(Vec<u8>, Option<Vec<u8>>), TableFault>;
}

struct Table {
    material: Material,
    source: Source,
    /// Read at the first probe.
    opened: OnceLock<Option<(Header, Indexing)>>,
    is_damaged: AtomicBool,
}

/// The one [`Tablebase`].
pub struct Collection<G> {
    tables: Vec<Table>,
    /// Each table's material with either side first, sorted, and the table's place.
    by_material: Vec<(Material, usize)>,
    pub(super) most_pieces: usize,
    cache: Cache,
    pub(super) warnings: Mutex<Vec<String>>,
    game: PhantomData<G>,
}

impl<G: Retrograde> Collection<G> {
    /// The materials have the stronger side first. Nothing is read yet.
    pub fn new(sources: Vec<(Material, Source)>, cache_megabytes: usize) -> Self {
        let both_ways = |(place, (material, _)): (usize, &(Material, Source))| {
            [(*material, place), (material.flipped(), place)]
        };
        let mut by_material: Vec<(Material, usize)> =
            sources.iter().enumerate().flat_map(both_ways).collect();
        by_material.sort_unstable();
        by_material.dedup_by_key(|entry| entry.0);
        let table = |(material, source)| Table {
            material,
            source,
            opened: OnceLock::new(),
            is_damaged: AtomicBool::new(false),
        };
        Self {
            most_pieces: by_material.iter().map(|entry| entry.0.piece_count()).max().unwrap_or(0),
            tables: sources.into_iter().map(table).collect(),
            by_material,
            cache: Cache::new(cache_megabytes),
            warnings: Mutex::default(),
            game: PhantomData,
        }
    }

    pub(super) fn warn(&self, warning: String) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// A table that fails is told of once, and not tried again.
    fn unless_damaged<T>(
        &self,
        table: &Table,
        read: impl FnOnce() -> Result<T, TableFault>,
    ) -> Option<T> {
        let give_up = |fault: TableFault| {
            table.is_damaged.store(true, Ordering::Relaxed);
            self.warn(format!("cannot use {}: {fault}", table.source.name()));
        };
        (!table.is_damaged.load(Ordering::Relaxed)).then(read)?.map_err(give_up).ok()
    }

    fn open(&self, table: &Table) -> Option<(Header, Indexing)> {
        let header = self
            .unless_damaged(table, || Header::read(&*table.source, &table.material.title::<G>()))?;
        Some((header, Indexing::new::<G>(table.material)))
    }

    #[inline]
    pub(super) fn place_of(&self, material: Material) -> Option<usize> {
        Some(
            self.by_material
                [self.by_material.binary_search_by_key(&material, |entry| entry.0).ok()?]
            .1,
        )
    }

    /// [`Tablebase::value`]. The position is left as it was.
    pub(super) fn look_up(&self, position: &mut G) -> Option<(Value, Precision)> {
        match self.stored(position)? {
            (Some(value), precision) => Some((value, precision)),
            (None, precision) => Some((self.best_move(position, precision)?.1, precision)),
        }
    }

    /// What the position's table says. It has no value if it keeps only the other side to move.
    fn stored(&self, position: &G) -> Option<(Option<Value>, Precision)> {
        let material = position.board().material();
        let Some(place) = self.place_of(material) else {
            return G::needs_no_table(material).then_some((Some(Value::Draw), Precision::EXACT));
        };
        let (table, has_right) = (&self.tables[place], position.right()?);
        let (header, indexing) = table.opened.get_or_init(|| self.open(table)).as_ref()?;
        let mover = position.side_to_move();
        let is_flipped = material != table.material
            || (!header.has_side(mover) && material == material.flipped());
        let side = if is_flipped { !mover } else { mover };
        if !header.has_side(side) {
            return Some((None, header.precision));
        }
        let index = indexing.index_of(position, is_flipped, has_right);
        let key = ((2 * place + side.index()) as u64) << 40 | (index / BLOCK) as u64;
        let unpack = || {
            self.unless_damaged(table, || {
                header.unpack::<G>(&*table.source, indexing, side, index / BLOCK)
            })
        };
        let symbol = self.cache.symbol(key, index % BLOCK, unpack)?;
        Some((Some(header.precision.value(symbol)), header.precision))
    }

    /// The best move, if there is any, and its value. Only as much is sought as `precision` keeps.
    pub(super) fn best_move(
        &self,
        position: &mut G,
        precision: Precision,
    ) -> Option<(Option<Move>, Value)> {
        let mut best = None::<(Option<Move>, Value)>;
        for mv in position.legal_moves() {
            position.make(mv);
            let value = self.look_up(position);
            position.unmake();
            let value = value?.0.before_move();
            best = Some(
                best.filter(|best| best.1.merit() >= value.merit()).unwrap_or((Some(mv), value)),
            );
            if precision == Precision::RESULT && matches!(value, Value::Win(_)) {
                break;
            }
        }
        best.or_else(|| {
            Some((
                None,
                game::without_moves(position).winner.map_or(Value::Draw, |_| Value::Loss(0)),
            ))
        })
    }
}

impl<G: Retrograde> Tablebase<G> for Collection<G> {
    fn value(&self, position: &G) -> Option<(Value, Precision)> {
        match self.stored(position)? {
            (Some(value), precision) => Some((value, precision)),
            (None, _) => self.look_up(&mut position.without_history()),
        }
    }

    fn grow_cache(&self, megabytes: usize) {
        self.cache.grow_to(megabytes);
    }

    fn generate(
        &self,
        material: Material,
        small: Option<Precision>,
        work: Work<'_>,
    ) -> Result<(Vec<u8>, Option<Vec<u8>>), TableFault> {
        let exact = |position: &mut G| {
            self.look_up(position).filter(|known| known.1 == Precision::EXACT).map(|known| known.0)
        };
        let solution = Solution::new(material, &exact, work)?;
        let write = |precision: Precision, sides: &[Side]| {
            file::write::<G>(material, &solution, precision, sides, work).ok_or(TableFault::Stopped)
        };
        let smaller = |precision: Precision| -> Result<Vec<u8>, TableFault> {
            let [first, second] = Side::BOTH.map(|side| write(precision, &[side]));
            Ok(std::cmp::min_by_key(first?.concat(), second?.concat(), Vec::len))
        };
        let (exact, small) =
            (write(Precision::EXACT, &Side::BOTH)?, small.map(smaller).transpose()?);
        // Its memory is free before the pieces are copied.
        drop(solution);
        Ok((exact.concat(), small))
    }
}
