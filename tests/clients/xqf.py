"""cchess reads our XQF. Arguments: the program, a folder of games, and one of CCBridge's files."""

import json
import pathlib
import subprocess
import sys
import tempfile

import cchess

SIGNS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}

program, games, ccbridge = sys.argv[1:]


def run(*arguments):
    return subprocess.run([program, *arguments], check=True, capture_output=True).stdout.decode()


def our_tree(line, start=0):
    """The moves that can be played at a ply of a line, each with its comment and its own tree."""
    if start == len(line["moves"]):
        return []
    note = next((note for note in line.get("notes", []) if note["ply"] == start + 1), {})
    others = [move for variation in note.get("variations", []) for move in our_tree(variation)]
    signs = [SIGNS[nag] for nag in note.get("nags", [])]
    comment = " ".join([note.get("preface", ""), *signs, note.get("comment", "")])
    return [(line["moves"][start], comment.split(), our_tree(line, start + 1)), *others]


def their_tree(first):
    moves = first.siblings_all_list if first else []
    return [(move.to_iccs(), (move.annote or "").split(), their_tree(move.next_move)) for move in moves]


def compare(theirs, line, name):
    ours = json.loads(line)
    assert their_tree(theirs.first_move) == our_tree(ours), name
    assert theirs.init_board.to_fen().split()[:2] == ours["fen"].split()[:2], name
    assert (theirs.annote or "").split() == ours.get("comment", "").split(), name


def convert(path):
    return run("convert", path, "--to", "jsonl").splitlines()


lesson, library = f"{ccbridge}/lesson.cbr", f"{ccbridge}/library.cbl"
small = [path for path in pathlib.Path(games).glob("xq-*") if path.stat().st_size < 200_000]
assert len(small) > 20
for path in [*small, lesson, library]:
    with tempfile.TemporaryDirectory() as scratch:
        run("convert", path, "--to", "xqf", "--output", scratch)
        for file, line in zip(sorted(pathlib.Path(scratch).iterdir()), convert(path), strict=True):
            compare(cchess.Game.read_from(str(file)), line, path)


def moves_alone(tree):
    return [(move, moves_alone(rest)) for move, _, rest in tree]


# cchess leaves out a CBR's comments.
theirs, ours = cchess.Game.read_from(lesson), json.loads(*convert(lesson))
assert moves_alone(their_tree(theirs.first_move)) == moves_alone(our_tree(ours))
