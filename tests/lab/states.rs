//! Long jobs that are killed and go on, or are shared out and merged.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, json, run, timeless};

const MATCH: &str = "match self self,lmr=off --nodes 100 --max-plies 40 --games 8";

fn arguments<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    command.split(' ').chain(more.iter().copied()).chain(["--json"]).collect()
}

fn result(command: &str, more: &[&str]) -> Value {
    timeless(json(&arguments(command, more)))
}

#[test]
fn a_run_that_is_cut_off_anywhere_and_resumed_equals_an_unbroken_one() {
    for command in [
        MATCH,
        "tournament self self,nodes=30 self,nullmove=off --nodes 100 --max-plies 40 --games 4",
        "study compare self self,nullmove=off --sample 3 --depth 3 --games 2 --game-nodes 20",
        "study worth --budgets 20,50 --games 2 --max-plies 40",
        "tune futility --nodes 200 --games 12 --batch 2 --rate 0.5 --win-score 100",
    ] {
        let folder = Folder::new();
        let (unbroken, state) = (result(command, &[]), folder.path("state"));
        assert_eq!(result(command, &["--state", &state]), unbroken, "{command}");
        let whole = fs::read_to_string(&state).unwrap();
        for kept in [2, whole.len() * 2 / 3, whole.len()] {
            folder.write("state", &whole[..kept]);
            assert_eq!(result(command, &["--state", &state]), unbroken, "{command}, {kept}");
            let lines = fs::read_to_string(&state).unwrap().lines().count();
            assert_eq!(lines, whole.lines().count(), "nothing is done twice: {command}");
        }
    }
}

#[test]
fn states_of_other_seeds_add_up_whether_named_apart_or_joined() {
    let folder = Folder::new();
    let [first, second] = ["first", "second"].map(|name| folder.path(name));
    let parts = [("1", &first), ("2", &second)]
        .map(|(seed, state)| result(MATCH, &["--seed", seed, "--state", state]));
    let joined = folder.write("joined", [&first, &second].map(|it| fs::read(it).unwrap()).concat());
    let merged = result(MATCH, &["--state", &first, "--state", &second]);
    for key in ["wins", "draws", "losses", "games"] {
        assert_eq!(merged[key], parts.iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>());
    }
    assert_eq!(result(MATCH, &["--state", &joined]), merged);

    let study = "study ordering --depth 1 --sample 3";
    let [first, second] = ["third", "fourth"].map(|name| folder.path(name));
    result(study, &["--seed", "2", "--state", &second]);
    assert_eq!(result(study, &["--state", &first, "--state", &second])["positions"], json!(6));
}

#[test]
fn a_state_of_another_job_or_a_file_of_another_kind_is_named_and_left_alone() {
    let folder = Folder::new();
    let state = folder.path("state");
    result(MATCH, &["--state", &state]);
    let sound = fs::read_to_string(&state).unwrap();
    for (contents, more, cause) in [
        (sound.clone(), &["--game", "chess"][..], "another job"),
        (sound.clone(), &["--set", "evaluation=linear"], "another job"),
        (sound.replace("LYST 1", "LYST 2"), &[], "newer"),
        (sound.replacen("\n[", "\n", 1), &[], "line 2 is damaged"),
        ("1. e4 e5 *".into(), &[], "not a state file"),
    ] {
        folder.write("state", &contents);
        let (status, _, errors) = run(&arguments(MATCH, &[&["--state", &state], more].concat()));
        assert!(status == 1 && errors.contains(cause), "{errors}");
        assert_eq!(fs::read_to_string(&state).unwrap(), contents);
    }
}
