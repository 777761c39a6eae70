//! Compositions that are mated by a long run of checks.

use liangyi_core::{Coordinates, Game, Notation};
use liangyi_xiangqi::Xiangqi;

use super::path;
use crate::library::mates::replay;
use crate::support::json;

#[test]
#[ignore = "needs LIANGYI_CORPUS"]
fn every_long_mate_is_proved() {
    let file = path("suites/xiangqi-long-mates.epd");
    let all = json(&["solve", &file, "--checks", "--nodes", "300000", "--json"]);
    let solutions = all["positions"].as_array().unwrap();
    assert_eq!(solutions.len(), 60);
    for solution in solutions {
        assert_eq!(solution["result"], "mate", "{solution}");
        let start = Xiangqi::from_fen(solution["fen"].as_str().unwrap()).unwrap();
        let (mut position, mut line) = (start.clone(), Vec::new());
        for text in solution["line"].as_array().unwrap() {
            let mv = position.parse_move(text.as_str().unwrap(), Coordinates::default()).unwrap();
            position.make(mv);
            line.push(mv);
        }
        replay(&start, &line, true);
    }
}
