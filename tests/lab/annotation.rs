//! The `annotate` command: its marks, and the notes that were already there.

use liangyi_records::GameRecord;

use super::reading::read;
use crate::support::{Folder, output};

#[test]
fn annotation_marks_a_blunder_and_a_missed_mate_and_keeps_what_was_there() {
    let folder = Folder::new();
    let file = folder.write("g.pgn", "[White \"<script>x\"]\n1. e4 e5 2. Qh5 {</span>} Nc6 3. Bc4 Nf6 {hm} 4. Qf3 *\n\n1. 炮二平五 车９进１ 2. 车一进一 车９平２ 3. 车一平二 车２平８ 4. 马八进七 车８平４ 5. 车二平六 车４进７ *");
    let pgn = output(&["annotate", &file, "--depth", "6", "--html", &folder.path("g.html")]);
    let games: Vec<GameRecord> = read(&pgn).into_iter().map(Result::unwrap).collect();
    let [blunder, miss] = [&games[0].moves[5], &games[0].moves[6]];
    assert!(
        blunder.glyphs == [4]
            && blunder.comment.starts_with("hm Blunder")
            && blunder.variations.len() == 1,
        "{pgn}"
    );
    assert!(miss.comment.starts_with("Missed win") && pgn.contains("(4. Qxf7#)"), "{pgn}");
    assert!(
        games[0].moves[0].comment.is_empty()
            && games[1].moves[8].comment.starts_with("Blunder")
            && games[1].moves[8].comment.contains("车二"),
        "{pgn}"
    );
    assert_eq!(output(&["annotate", &folder.write("again.pgn", &pgn), "--depth", "6"]), pgn);
    let page = std::fs::read_to_string(folder.path("g.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;x")
            && page.contains("&lt;/span&gt;")
            && page.matches("<script").count() == 1
    );
}

#[test]
fn a_users_comment_never_stands_in_for_a_mark() {
    let file = Folder::new();
    let game = file.write(
        "g.pgn",
        "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {I thought Black was better.} 4. Qxf7# 1-0",
    );
    assert!(output(&["annotate", &game, "--depth", "4"]).contains("Nf6 $4"));
}
