//! From self-play to a network in use, through the built program.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{Engine, Folder, LIANGYI, field, json, output, run};

fn selfplay(folder: &str, game: &str, more: &[&str]) -> Vec<u8> {
    let arguments = ["selfplay", "--game", game, "--nodes", "30", "--json", "-o", folder];
    fs::read(json(&[&arguments, more].concat())["shard"].as_str().unwrap()).unwrap()
}

#[test]
fn a_shard_depends_on_its_seed_and_not_on_jobs_or_interruptions() {
    let folder = Folder::new();
    let whole = selfplay(&folder.path("a"), "xiangqi", &["--games", "12", "--jobs", "1"]);
    assert_eq!(selfplay(&folder.path("b"), "xiangqi", &["--games", "12", "--jobs", "3"]), whole);
    let other = selfplay(&folder.path("b"), "xiangqi", &["--games", "12", "--seed", "2"]);
    assert_ne!(other[32..], whole[32..]);
    for length in [0, 10, 33, whole.len() / 2, whole.len() - 1] {
        folder.write("a/xiangqi-nodes30-seed1.shard", &whole[..length]);
        assert_eq!(selfplay(&folder.path("a"), "xiangqi", &["--games", "12"]), whole, "{length}");
    }
}

#[test]
fn a_killed_run_keeps_its_games_and_no_second_run_writes_beside_it() {
    let folder = Folder::new();
    let (data, shard) = (folder.path("data"), folder.path("data/chess-nodes30-seed1.shard"));
    let arguments = ["selfplay", "--game", "chess", "--nodes", "30", "--jobs", "1", "-o", &data];
    let mut process = Command::new(LIANGYI).args(arguments).stdout(Stdio::null()).spawn().unwrap();
    while fs::metadata(&shard).map_or(0, |file| file.len()) < 3000 {
        assert!(process.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    let (status, _, errors) = run(&[&arguments[..], &["--games", "1"]].concat());
    process.kill().and_then(|()| process.wait()).unwrap();
    assert!(status == 1 && errors.contains("another process"), "{errors}");
    let before = fs::read(&shard).unwrap();
    assert!(selfplay(&data, "chess", &["--games", "1"]).starts_with(&before[..3000]));
}

#[test]
fn a_tiny_training_learns_and_repeats_exactly() {
    for game in ["xiangqi", "chess"] {
        let folder = Folder::new();
        let data = folder.path("data");
        selfplay(&data, game, &["--games", "200"]);
        selfplay(&data, game, &["--games", "200", "--seed", "2"]);
        let train = |name: &str, shape: &[&str]| {
            let (model, plot) = (folder.path(name), folder.path("loss.svg"));
            let arguments = ["train", &data, "-o", &model, "--epochs", "6", "--plot", &plot];
            let course = json(&[&arguments, shape, &["--json", "--jobs", "2"]].concat());
            assert!(fs::read_to_string(plot).unwrap().contains("held out"));
            (course, fs::read(model).unwrap())
        };
        let (course, network) = train("net.eval", &["--hidden", "32"]);
        let loss = |epoch: usize, of: &str| course["epochs"][epoch][of].as_f64().unwrap();
        assert!(loss(5, "training") < 0.7 * loss(0, "training"), "{course}");
        assert!(loss(5, "held_out") < course["first_loss"].as_f64().unwrap(), "{course}");
        assert_eq!(train("again.eval", &["--hidden", "32"]).1, network);

        let (course, _) = train("linear.eval", &["--linear"]);
        let loss = |epoch: usize| course["epochs"][epoch]["training"].as_f64().unwrap();
        assert!(loss(5) < loss(0), "{course}");
        let file = format!("evalfile={}", folder.path("net.eval"));
        let bench = ["bench", "--game", game, "--depth", "3"];
        assert_ne!(
            output(&[&bench[..], &["--set", &file]].concat()).lines().next(),
            output(&bench).lines().next()
        );
    }
}

#[test]
fn data_that_cannot_be_learned_from_is_named() {
    let folder = Folder::new();
    let data = folder.path("data");
    let mut shard = selfplay(&data, "chess", &["--games", "4"]);
    let refusal = |more: &[&str]| {
        let (status, _, errors) = run(&[&["train", &data, "-o", &folder.path("n")], more].concat());
        assert_eq!(status, 1);
        errors
    };
    assert!(refusal(&["--hidden", "33"]).contains("32"));
    assert!(refusal(&["--game", "xiangqi"]).contains("shard"));
    shard[60] ^= 1;
    folder.write("data/chess-nodes30-seed1.shard", shard);
    assert!(refusal(&[]).contains("seed1.shard: game 1 is damaged"));
}

#[test]
fn a_bad_evalfile_gives_a_message_and_leaves_the_built_in_network() {
    let folder = Folder::new();
    let xiangqi = include_bytes!("../../xiangqi/models/network.eval");
    let mut engine = Engine::speaking("uci");
    engine.send("position startpos moves e2e4 d7d5 e4d5");
    let usual = engine.replies("eval");
    let load = |path: String| format!("setoption name EvalFile value {path}");
    let linear = folder.write("linear", include_bytes!("../../chess/models/linear.eval"));
    assert!(engine.replies(load(linear)).is_empty());
    let by_linear = engine.replies("eval");
    assert_ne!(by_linear, usual);
    for (path, reason) in [
        (folder.write("cut", &xiangqi[..1000]), "damaged"),
        (folder.write("text", "hello"), "not an evaluation file"),
        (folder.path("absent"), "cannot load"),
    ] {
        assert!(engine.replies(load(path))[0].contains(reason));
        assert_eq!(engine.replies("eval"), usual);
    }
    engine.send(load(folder.write("other", xiangqi)));
    assert!(engine.think("go depth 1").0[0].contains("it is for xiangqi, not chess"));
    let evaluated = engine.replies("eval");
    assert!(evaluated[0].contains("using the built-in network") && evaluated[1..] == usual);
    for choice in ["knowledge none", "knowledge large\nsetoption Evaluation linear"] {
        assert_eq!(engine.replies(format!("setoption {choice}\neval")), by_linear);
    }
}

#[test]
fn bench_and_genfens_say_when_they_cannot_use_the_evalfile() {
    let folder = Folder::new();
    let file = folder.write("linear", include_bytes!("../../xiangqi/models/linear.eval"));
    let (warning, setting) = ("not chess; using the built-in network", format!("evalfile={file}"));
    let bench = |game| run(&["bench", game, "--depth", "1", "--set", &setting]).2;
    assert!(bench("chess").contains(warning) && bench("xiangqi").is_empty());
    for command in ["bench chess 1", "genfens 1 seed 1 book None"] {
        let mut engine = Engine::speaking("uci");
        let replies = engine.replies(format!("setoption name EvalFile value {file}\n{command}"));
        assert!(replies[0].contains(warning), "{replies:?}");
    }
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let mut engine = Engine::speaking("uci");
    engine.send("setoption name UCI_ShowWDL value true");
    let mut chances = |fen: &str| -> Vec<u32> {
        let thought = engine.think(&format!("position fen {fen}\ngo depth 4"));
        let words = thought.info().split(' ').skip_while(|word| *word != "wdl");
        words.skip(1).take(3).map(|word| word.parse().unwrap()).collect()
    };
    let board = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    let (ahead, behind) = (chances(&format!("{board} w")), chances(&format!("{board} b")));
    assert!(ahead[0] > 900 && behind[2] > 900 && ahead.iter().sum::<u32>() == 1000, "{ahead:?}");
    assert_eq!(chances("6k1/5ppp/8/8/8/8/8/R3K3 w"), [1000, 0, 0]);
}

#[test]
fn genfens_as_openbench_calls_it() {
    let fens = |seed: u32| output(&[&format!("genfens 3 seed {seed} book None"), "quit"]);
    let lines: Vec<String> = fens(7).lines().map(String::from).collect();
    assert_eq!(lines.len(), 3);
    for line in &lines {
        assert_eq!((line.split(' ').count(), field(line, "genfens").split('/').count()), (9, 8));
    }
    assert!(fens(7) == lines.join("\n") + "\n" && fens(7) != fens(8));
}

#[test]
fn the_perceptron_learns_the_positions_that_it_is_shown() {
    let study = json(&["study", "perceptron", "--game", "chess", "--json"]);
    let solved = |name: &str| {
        let row = study["rows"].as_array().unwrap().iter().find(|row| row["name"] == name);
        row.unwrap()["solved"].as_u64().unwrap()
    };
    assert!(solved("after") > solved("before"), "{study}");
}

#[test]
fn a_shard_has_one_player_and_survives_a_tail_of_zeros() {
    let folder = Folder::new();
    let data = folder.path("data");
    let whole = selfplay(&data, "chess", &["--games", "6"]);
    for zeros in [3, 4096] {
        let kept = &whole[..whole.len() / 2];
        folder.write("data/chess-nodes30-seed1.shard", [kept, &vec![0; zeros]].concat());
        assert_eq!(selfplay(&data, "chess", &["--games", "6"]), whole);
    }
    for other in [["--set", "evaluation=linear"], ["--depth", "1"]] {
        let arguments =
            ["selfplay", "--game", "chess", "--nodes", "30", "--games", "9", "-o", &data];
        assert!(run(&[&arguments[..], &other].concat()).2.contains("--seed"));
    }
}

#[test]
fn the_time_limit_ends_a_game_in_progress() {
    let folder = Folder::new();
    let arguments = ["selfplay", "--nodes", "20000", "--minutes", "0.0001", "--json", "-o"];
    assert_eq!(json(&[&arguments[..], &[&folder.path("data")]].concat())["games"], 0);
}

#[test]
fn a_training_says_what_it_cannot_use_and_holds_out_the_same_games() {
    let folder = Folder::new();
    let shard = folder.write("z.shard", include_bytes!("../fixtures/chess.shard"));
    let network = folder.write("network", include_bytes!("../../chess/models/network.eval"));
    let (data, model) = (folder.path(""), folder.path("model"));
    assert!(run(&["train", &shard, "--base", &network, "-o", &model]).2.contains("no linear"));

    let train = ["train", &data, "--linear", "--epochs", "1", "-o", &model, "--json"];
    let before = json(&train);
    selfplay(&data, "chess", &["--games", "1"]);
    let after = json(&train);
    let grown = |key: &str| after[key].as_u64().unwrap() - before[key].as_u64().unwrap();
    assert_eq!(grown("positions").min(grown("held_out_positions")), 0);

    folder.write("model.checkpoint", include_bytes!("../fixtures/linear.checkpoint"));
    assert!(run(&train).2.contains("model.checkpoint is of other data"));
}

#[test]
fn a_network_grows_buckets_and_threats_without_forgetting() {
    let folder = Folder::new();
    let shard = folder.write("z.shard", include_bytes!("../fixtures/chess.shard"));
    let start = folder.write("start", include_bytes!("../fixtures/chess.eval"));
    let train = |from: &str, to: &str, more: &[&str]| {
        let arguments = ["train", &shard, "--start", from, "-o", to, "--epochs", "2", "--json"];
        json(&[&arguments, more].concat())
    };
    let [plain, grown, last] = ["plain", "grown", "last"].map(|name| folder.path(name));
    let before = train(&start, &plain, &[]);
    let course = train(&start, &grown, &["--king-buckets", "--threats", "--unrounded"]);
    let is_near = |a: &serde_json::Value, b: &serde_json::Value, part: f64| {
        (a.as_f64().unwrap() / b.as_f64().unwrap() - 1.0).abs() < part
    };
    assert!(is_near(&course["first_loss"], &before["first_loss"], 1e-4), "{course} {before}");
    assert!(is_near(&course["rounded_loss"], &course["epochs"][1]["held_out"], 0.1), "{course}");
    let next = train(&grown, &last, &[]);
    assert!(is_near(&next["first_loss"], &course["epochs"][1]["held_out"], 1e-3), "{next}");
    let size = |path: &str| fs::metadata(path).unwrap().len();
    assert!(size(&grown) > size(&last) && size(&last) > 4 * size(&plain));
}

#[test]
fn any_few_games_are_enough_to_hold_one_out() {
    for seed in ["1", "2", "3"] {
        let folder = Folder::new();
        let (data, model) = (folder.path("data"), folder.path("model"));
        selfplay(&data, "chess", &["--games", "3", "--seed", seed]);
        let course = json(&["train", &data, "--linear", "--epochs", "1", "-o", &model, "--json"]);
        assert!(course["held_out_positions"].as_u64() > Some(0));
    }
}
