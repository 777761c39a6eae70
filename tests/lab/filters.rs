//! Choosing games by player, side, date and position.

use liangyi_records::filter::{Filter, Fit};
use serde_json::Value;

use super::reading::only;
use crate::support::{Folder, json, output, run};

const GAMES: &str = r#"
[Round "1"] [White "Anand, Viswanathan"] [Black "Hübner"] [Date "1998.03.29"] 1. e4 c5 2. Nf3 d6 *
[Round "2"] [White "HÜBNER"] [Black "ANAND"] [Date "1999.??.??"] 1. Nf3 d6 2. e4 c5 *
[Round "3"] [White "Singh Uday"] [Black "Anand"] [Date "2001.12.31"] 1. d4 (1. e4 c5) d5 *
[Round "4"] [Red "上海 胡榮華"] [Black "吕　钦"] [Date "1998年4月1日"] 1. h2e2 h9g7 *
"#;

#[test]
fn convert_takes_the_games_that_pass_every_filter() {
    let folder = Folder::new();
    let games = folder.write("games.pgn", GAMES);
    let sicilian = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq c6 0 2";
    let transposed = "rnbqkbnr/pp2pppp/3p4/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R w";
    let cannon = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b";
    for (flags, rounds) in [
        (&["--player", "aNAn"][..], "123"),
        (&["--player", "hü"], "12"),
        (&["--player", "anand", "--side", "Black"], "23"),
        (&["--player", "anand", "--side", "white"], "1"),
        (&["--player", "胡荣华", "--side", "red"], "4"),
        (&["--player", "呂欽"], "4"),
        (&["--since", "1998-04"], "234"),
        (&["--until", "1998-03-29"], "1"),
        (&["--since", "1999", "--until", "1999"], "2"),
        (&["--player", "anand", "--since", "1999-01-01", "--until", "2001"], "23"),
        (&["--reaching", sicilian], "1"),
        (&["--reaching", transposed], "12"),
        (&["--reaching", cannon], "4"),
    ] {
        let lines = output(&[&["convert", &games, "--to", "jsonl"], flags].concat());
        let round = |line| serde_json::from_str::<Value>(line).unwrap()["tags"]["Round"].take();
        let found: String =
            lines.lines().map(|line| round(line).as_str().unwrap().to_string()).collect();
        assert_eq!(found, rounds, "{flags:?}");
    }
    let (status, out, errors) = run(&["convert", &games, "--since", "1999-06"]);
    assert!(
        status == 0 && out.matches("[Event").count() == 1 && errors.contains("left out 1 game")
    );

    let old = folder.write("old.pgn", "1. e4 *");
    for (flags, status, cause) in [
        (&["--player", "hu"][..], 1, "no game fits the filter, of 4"),
        (&["--reaching", &cannon.replace(" b", " w")], 1, "no game fits"),
        (&["--reaching", "8/8 w"], 1, "bad FEN in --reaching"),
        (&["--player", " "], 1, "no name"),
        (&["--since", "2001", "--until", "2000"], 1, "later than"),
        (&["--side", "red"], 2, "--player"),
        (&["--since", "03/04/1998"], 2, "not a date"),
        (&["--until", "1999-02-29"], 2, "not a date"),
        (&["--until", "1999 May"], 2, "not a date"),
    ] {
        for command in [&["convert"][..], &["book", "build", "--force"]] {
            let (found, _, errors) = run(&[command, &[&games, "-o", &old], flags].concat());
            assert!(found == status && errors.contains(cause), "{flags:?}: {errors}");
        }
    }
    assert_eq!(std::fs::read_to_string(old).unwrap(), "1. e4 *");
}

#[test]
fn a_date_counts_for_as_much_as_is_certain() {
    let mut filter = Filter::default();
    (filter.since, filter.until) = ("1998-03".parse().ok(), "1998-04-30".parse().ok());
    for (dates, fit) in [
        (
            "1998.3.1|1998/04/30|19980315|1998年3月9日8.30|１９９８年４月|1998.04.??|1998-03-02T10:00",
            Fit::Yes,
        ),
        ("1998.02.28|1998-05|1997|12 March 1999|31.03.1997|??.??.1999|1999-00-00", Fit::No),
        (
            "|????.??.??|1998|1998.??.03|1998 May 3|03.04.1998|98-3-9|0000-00-00|199839",
            Fit::Undated,
        ),
    ] {
        for date in dates.split('|') {
            assert_eq!(filter.fit(&only(format!("[Date \"{date}\"] 1. e4 *"))), fit, "{date}");
        }
    }
    assert_eq!(filter.fit(&only("[Date \"?\"] [UTCDate \"1998.03.01\"] 1. e4 *")), Fit::Yes);
}

#[test]
fn a_players_book_never_mixes_in_the_opponents_choices() {
    let folder = Folder::new();
    let (games, book) = (folder.write("games.pgn", GAMES), folder.path("book"));
    let build = |flags: &[&str]| {
        let command = ["book", "build", &games, "-o", &book, "--json", "--player", "anand"];
        json(&[&command, flags].concat())["games"].take()
    };
    let probe = |moves: &[&str]| {
        let found = json(&[&["book", "probe", &book, "--json"], moves].concat());
        let name = |entry: &Value| entry["move"].as_str().unwrap().to_string();
        let mut names: Vec<String> = found.as_array().unwrap().iter().map(name).collect();
        names.sort();
        names.join(" ")
    };
    assert_eq!(build(&[]), 3);
    assert_eq!([&[][..], &["e4"], &["d4"]].map(probe), ["e2e4", "", "d7d5"]);
    assert_eq!(build(&["--side", "black"]), 2);
    assert_eq!([&[][..], &["e4"], &["d4"]].map(probe), ["d2d4 g1f3", "", "d7d5"]);
}
