//! The tree of a small search.

use serde_json::Value;

use crate::library::conformance::CHESS;
use crate::support::{Folder, json, output, run};

fn nodes(node: &Value) -> Vec<&Value> {
    let children = node["children"].as_array().into_iter().flatten();
    [node].into_iter().chain(children.flat_map(nodes)).collect()
}

#[test]
fn the_tree_of_minimax_is_that_of_perft_and_its_scores_back_up() {
    let off = ["alphabeta", "quiescence", "hashcutoffs", "nullmove", "pvs"]
        .map(|it| format!("--set={it}=off"));
    let arguments = ["study", "tree", "--depth", "2", "--json", "--fen", CHESS[0]];
    let tree = json(&[&arguments[..], &off.each_ref().map(String::as_str)].concat());
    let all = nodes(&tree["roots"][0]);
    assert_eq!((all.len(), tree["roots"][0]["nodes"].as_u64()), (1 + 20 + 400, Some(421)));
    let score = |node: &Value| node["score"]["cp"].as_i64().unwrap();
    for (node, children) in all.iter().filter_map(|node| Some((node, node["children"].as_array()?)))
    {
        assert_eq!(children.iter().map(|child| -score(child)).max(), Some(score(node)));
    }
}

#[test]
fn a_cut_off_by_null_move_has_its_pass_below_it() {
    for game in ["xiangqi", "chess"] {
        let tree = json(&["study", "tree", "--game", game, "--json"]);
        let all = nodes(tree["roots"].as_array().unwrap().last().unwrap());
        let cut: Vec<_> = all.iter().filter(|node| node["reason"] == "null-move").collect();
        assert!(!cut.is_empty());
        for node in cut {
            let pass = &node["children"][0];
            let board =
                |node: &Value| node["fen"].as_str().unwrap().split(' ').next().map(String::from);
            assert!(pass["move"] == "pass" && board(pass) == board(node), "{node}");
            assert!(-pass["score"]["cp"].as_i64().unwrap() >= node["beta"]["cp"].as_i64().unwrap());
        }
        assert!(output(&["study", "tree", "--game", game]).contains("  * pass  depth"));
    }
}

#[test]
fn a_tree_too_large_is_refused_and_a_page_needs_no_other_file() {
    let (status, _, errors) = run(&["study", "tree", "--depth", "30"]);
    assert!(status == 1 && errors.contains("at most 100000 nodes"), "{errors}");
    let folder = Folder::new();
    assert_eq!(output(&["study", "tree", "--html", &folder.path("tree.html")]), "");
    let page = std::fs::read_to_string(folder.path("tree.html")).unwrap();
    assert!(page.contains("* pass") && !page.contains("src=") && !page.contains("href="));
}
