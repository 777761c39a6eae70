//! The mate solver against two plain methods: trying every line, and working backwards from the mates.

use std::collections::HashMap;

use fastrand::Rng;
use liangyi_chess::Chess;
use liangyi_core::model::Trained;
use liangyi_core::search::{Limits, Signals};
use liangyi_core::solver::{Answer, Mate, Scope, Solver};
use liangyi_core::{Coordinates, Game, Move, Notation, Reason};
use liangyi_records::Playable;
use liangyi_xiangqi::Xiangqi;

use crate::support::after;

const CHESS_MEN: &[&str] = &["KkQRp", "KkRRn", "KkQNPr", "KkRBNpp", "KkQQq", "KkRPP"];
const XIANGQI_MEN: &[&str] = &["KkRNa", "KkRCPaa", "KkNCPn", "KkRRar", "KkNPP", "KkRNCac"];

fn scope(checks_only: bool, within: Option<u32>) -> Scope {
    let mut scope = Scope::default();
    (scope.checks_only, scope.within) = (checks_only, within);
    scope
}

fn run<G: Playable>(solver: &mut Solver<G>, nodes: u64) -> Answer {
    G::run_solver(solver, Limits::nodes(nodes), &Signals::default())
}

fn solve<G: Playable>(position: &G, scope: Scope) -> Answer {
    run(&mut Solver::new(position, scope, 4), 5_000_000)
}

fn proved(answer: Answer) -> Mate {
    let Answer::Mate(mate) = answer else { panic!("{answer:?}") };
    mate
}

fn played<G: Game>(position: &G, mv: Move) -> G {
    let mut next = position.clone();
    next.make(mv);
    next
}

fn tries<G: Game>(position: &G, checks_only: bool) -> impl Iterator<Item = G> {
    let all = position.legal_moves().into_iter().map(|mv| played(position, mv));
    all.filter(move |next| !checks_only || next.in_check())
}

fn is_mated(position: &impl Game) -> bool {
    position.verdict().is_some_and(|verdict| {
        verdict.winner.is_some() && matches!(verdict.reason, Reason::Checkmate | Reason::Stalemate)
    })
}

/// Tries every line, with the arbiter ruling on each position.
fn mates_within<G: Game>(position: &G, moves: u32, checks_only: bool) -> bool {
    let is_lost = |next: G| {
        let all_lose = || tries(&next, false).all(|it| mates_within(&it, moves - 1, checks_only));
        is_mated(&next) || (moves > 1 && next.verdict().is_none() && all_lose())
    };
    position.verdict().is_none() && tries(position, checks_only).any(is_lost)
}

/// Checks that the line is legal, that no rule ends it early, and that it ends in mate.
pub fn replay<G: Game>(start: &G, line: &[Move], checks_only: bool) {
    let mut position = start.clone();
    for (ply, &mv) in line.iter().enumerate() {
        assert!(position.verdict().is_none() && position.legal_moves().contains(&mv), "{line:?}");
        position.make(mv);
        assert!(!checks_only || ply % 2 == 1 || position.in_check(), "{line:?}");
    }
    assert!(line.len() % 2 == 1 && is_mated(&position), "{line:?}");
}

/// The men at random, with the attacker's near the defender's side, and the game not over.
fn scatter<G: Notation>(men: &str, idle_plies: u32, random: &mut Rng) -> G {
    let (files, ranks) = (usize::from(G::FILES), usize::from(G::RANKS));
    loop {
        let mut rows = vec![vec!['1'; files]; ranks];
        for man in men.chars() {
            let row = if man == 'K' { random.usize(2..ranks) } else { random.usize(..4) };
            rows[row][random.usize(..files)] = man;
        }
        let rows: Vec<String> = rows.into_iter().map(|row| compress(&row)).collect();
        let fen = format!("{} w - - {idle_plies} 80", rows.join("/"));
        if let Some(position) = G::from_fen(&fen).ok().filter(|it| it.verdict().is_none()) {
            return position;
        }
    }
}

fn compress(row: &[char]) -> String {
    let runs = row.chunk_by(|a, b| (*a, *b) == ('1', '1'));
    runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() }).collect()
}

/// Goes once round a loop that starts with `first`, and then all but round it again.
fn shuffled<G: Game>(start: &G, first: Move) -> Option<G> {
    let back = |mv: Move| Move::new(mv.to(), mv.from());
    let reply = *played(start, first).legal_moves().first()?;
    let mut position = start.clone();
    position.make(first);
    for mv in [reply, back(first), back(reply), first, reply, back(first), back(reply)] {
        position.legal_moves().contains(&mv).then(|| position.make(mv))?;
    }
    Some(position)
}

/// Returns the length of the mate.
fn compare_with_every_line<G: Playable>(position: &G, checks_only: bool, most: u32) -> Option<u32> {
    let shortest = |position: &G| (1..=most).find(|&n| mates_within(position, n, checks_only));
    let (expected, fen) = (shortest(position), position.fen());
    match solve(position, scope(checks_only, Some(most))) {
        Answer::Mate(mate) => {
            assert_eq!((Some(mate.moves()), mate.is_shortest), (expected, true), "{fen}");
            replay(position, &mate.line, checks_only);
            let mut later = position.clone();
            for (pair, moves_left) in mate.line.chunks_exact(2).zip((1..mate.moves()).rev()) {
                pair.iter().for_each(|&mv| _ = later.make(mv));
                assert_eq!(shortest(&later), Some(moves_left), "the best defence in {fen}");
            }
        }
        answer => assert_eq!((answer, expected), (Answer::NoMate, None), "{fen}"),
    }
    expected
}

fn agrees_with_every_line<G: Playable>(sets: &[&str]) {
    let (mut random, mut lengths, mut spoilt) = (Rng::with_seed(1), Vec::new(), 0);
    for men in sets.iter().cycle().take(120) {
        let (checks_only, seed) = (random.u32(..3) > 0, random.u64(..));
        let most = if checks_only { 4 } else { 2 };
        let at = |idle_plies| scatter::<G>(men, idle_plies, &mut Rng::with_seed(seed));
        let length = compare_with_every_line(&at(0), checks_only, most);
        let late = compare_with_every_line(&at(random.u32(95..100)), checks_only, most);
        spoilt += usize::from(late != length);
        lengths.push(length);
    }
    assert!(lengths.contains(&None) && lengths.iter().max() >= Some(&Some(3)), "{lengths:?}");
    assert!(spoilt > 0, "the move limit never mattered");
}

#[test]
fn chess_mates_are_those_that_trying_every_line_finds() {
    agrees_with_every_line::<Chess>(CHESS_MEN);
}

#[test]
fn xiangqi_mates_are_those_that_trying_every_line_finds() {
    agrees_with_every_line::<Xiangqi>(XIANGQI_MEN);
}

/// The length of the mate by checks, from the graph of all positions, unless that is too large.
fn work_backwards<G: Game>(root: &G) -> Result<Option<u32>, ()> {
    let mut positions = vec![(root.clone(), true)];
    let (mut numbers, mut edges) = (HashMap::from([(root.key(), 0)]), Vec::<Vec<usize>>::new());
    while let Some((position, is_attacker)) = positions.get(edges.len()).cloned() {
        let number = |next: G| {
            *numbers.entry(next.key()).or_insert_with(|| {
                positions.push((next, !is_attacker));
                positions.len() - 1
            })
        };
        edges.push(tries(&position, is_attacker).map(number).collect());
        if positions.len() > 3_000 {
            return Err(());
        }
    }
    let mut is_won = vec![false; positions.len()];
    for plies in 0..100_u32 {
        let step = |(&(_, is_attacker), next): (&(G, bool), &Vec<usize>)| match is_attacker {
            true => next.iter().any(|&next| is_won[next]),
            false => next.iter().all(|&next| is_won[next]),
        };
        let now: Vec<bool> = positions.iter().zip(&edges).map(step).collect();
        if now[0] || now == is_won {
            return Ok(now[0].then_some(plies.div_ceil(2)));
        }
        is_won = now;
    }
    Err(())
}

/// With no bound on the length, these are full of cycles.
#[test]
fn mates_by_checks_of_any_length_are_those_found_by_working_backwards() {
    let (mut random, mut lengths) = (Rng::with_seed(2), Vec::new());
    for men in XIANGQI_MEN.iter().cycle().take(300) {
        let position: Xiangqi = scatter(men, 0, &mut random);
        let Ok(expected) = work_backwards(&position) else { continue };
        let mut solver = Solver::new(&position, scope(true, None), 1);
        match run(&mut solver, 1_000_000) {
            Answer::Mate(mate) => {
                assert_eq!((Some(mate.moves()), mate.is_shortest), (expected, true));
                replay(&position, &mate.line, true);
            }
            answer => assert_eq!((answer, expected), (Answer::NoMate, None), "{}", position.fen()),
        }
        lengths.push(expected);
    }
    assert!(lengths.len() > 100 && lengths.iter().max() >= Some(&Some(5)), "{lengths:?}");
}

/// In each, a position on the way to the mate is first met where it could only repeat an earlier one.
#[test]
fn an_escape_by_repetition_is_not_believed_on_another_path() {
    for (fen, moves) in [
        ("9/3k3N1/6R2/3r5/9/9/9/9/9/5K3 w", 5),
        ("1N3a3/4k4/1R7/9/9/9/9/9/9/5K3 w", 5),
        ("R8/9/5k3/5r3/2N6/9/9/3K5/9/9 w", 6),
        ("9/9/Rr2k4/N8/9/9/9/9/5K3/9 w", 6),
    ] {
        let position: Xiangqi = after(fen, "");
        assert!(mates_within(&position, moves, true) && !mates_within(&position, moves - 1, true));
        assert_eq!(proved(solve(&position, scope(true, None))).moves(), moves, "{fen}");
    }
}

#[test]
fn a_third_occurrence_is_counted_from_the_moves_of_the_game() {
    let (mut random, mut spoilt) = (Rng::with_seed(3), 0);
    for men in CHESS_MEN.iter().cycle().take(200) {
        let position: Chess = scatter(men, 0, &mut random);
        let Answer::Mate(mate) = solve(&position, scope(true, Some(3))) else { continue };
        let Some(shuffled) = shuffled(&position, mate.line[0]) else { continue };
        spoilt += u32::from(compare_with_every_line(&shuffled, true, 3) != Some(mate.moves()));
    }
    assert!(spoilt > 0, "the repetition never mattered");
}

#[test]
fn a_check_that_loses_by_perpetual_check_starts_no_mate() {
    let fresh: Xiangqi = after("1R7/4k4/R8/9/9/9/9/9/9/3K5 w", "");
    let looped: Xiangqi =
        after("9/1R2k4/R8/9/9/9/9/9/9/3K5 b", "e8e9 b8b9 e9e8 b9b8 e8e9 b8b9 e9e8");
    let check = fresh.parse_move("b9b8", Coordinates::default()).unwrap();
    assert_eq!(played(&looped, check).verdict().unwrap().reason, Reason::PerpetualCheck);

    let by_it =
        |position| run(&mut Solver::new(position, scope(true, None), 1).among(&[check]), 9999);
    assert_eq!(proved(by_it(&fresh)).moves(), 2);
    assert_eq!(by_it(&looped), Answer::NoMate);
    replay(&looped, &proved(solve(&looped, scope(true, None))).line, true);
}

#[test]
fn endless_checks_are_no_mate() {
    let position: Xiangqi = after("4k4/9/9/9/4r4/9/9/RN5C1/9/3K5 w", "");
    let mut solver = Solver::new(&position, scope(true, None), 1);
    assert_eq!((run(&mut solver, 100_000), solver.none_within()), (Answer::NoMate, None));
}

#[test]
fn stalemate_wins_in_xiangqi_and_not_in_chess() {
    let xiangqi: Xiangqi = after("3k5/9/4P4/9/9/9/9/9/9/4K4 w", "");
    assert_eq!(proved(solve(&xiangqi, Scope::default())).moves(), 1);
    let chess: Chess = after("k7/P7/2K5/8/8/8/8/8 w", "");
    assert_eq!(solve(&chess, Scope::default()), Answer::NoMate);
}

#[test]
fn work_that_is_broken_off_claims_nothing_and_can_be_taken_up_again() {
    let position: Chess = after("rn3rk1/pbppq1pp/1p2pb2/4N2Q/3PN3/3B4/PPP2PPP/R3K2R w KQ", "");
    let mut solver = Solver::new(&position, scope(true, None), 1);
    assert_eq!((run(&mut solver, 50), solver.nodes()), (Answer::NotProved, 50));
    let stopped = Signals::default();
    stopped.stop();
    assert_eq!(Chess::run_solver(&mut solver, Limits::default(), &stopped), Answer::NotProved);
    let mate = proved(run(&mut solver, 1_000_000));
    assert_eq!((mate.moves(), mate.is_shortest), (7, true));
    replay(&position, &mate.line, true);
}

/// A table of 0 MB has one bucket.
#[test]
fn a_table_that_forgets_nearly_everything_misleads_nobody() {
    let (mut random, mut mates) = (Rng::with_seed(4), 0);
    for men in XIANGQI_MEN.iter().cycle().take(120) {
        let position: Xiangqi = scatter(men, 0, &mut random);
        let truth = solve(&position, scope(true, Some(5)));
        match (run(&mut Solver::new(&position, scope(true, Some(5)), 0), 50_000), truth) {
            (Answer::Mate(mate), Answer::Mate(truth)) => {
                replay(&position, &mate.line, true);
                assert!(!mate.is_shortest || mate.moves() == truth.moves());
                mates += 1;
            }
            (answer, truth) => assert!(answer == truth || answer == Answer::NotProved),
        }
    }
    assert!(mates > 10);
}
