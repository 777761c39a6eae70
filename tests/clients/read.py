"""python-chess and cchess read our files. Arguments: the program, and a folder of games."""

import collections
import io
import json
import subprocess
import sys
import tempfile

import cchess
import chess.pgn
import chess.polyglot

program, folder = sys.argv[1:]


def run(*arguments):
    return subprocess.run([program, *arguments], check=True, capture_output=True).stdout.decode()


def games(text):
    stream = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(stream), None))


def tree(node):
    return [(child.move, child.nags, " ".join(child.comments).split(), tree(child)) for child in node.variations]


for name, encoding in [("bom", "utf-8-sig"), ("latin1-odds", "latin-1"), ("nested-variations", "utf-8"), ("null-move", "utf-8")]:
    path = f"{folder}/chess-{name}.pgn"
    theirs, ours = games(open(path, encoding=encoding).read()), games(run("convert", path))
    assert theirs and [tree(game) for game in ours] == [tree(game) for game in theirs], name

with tempfile.TemporaryDirectory() as scratch:
    run("book", "build", f"{folder}/chess-bom.pgn", "--output", f"{scratch}/b.bin", "--plies", "24")
    boards, played = {}, collections.defaultdict(set)
    for game in games(open(f"{folder}/chess-bom.pgn", encoding="utf-8-sig").read()):
        board = game.board()
        for move in list(game.mainline_moves())[:24]:
            boards[board.epd()] = board.copy(stack=False)
            played[board.epd()].add(move)
            board.push(move)
    with chess.polyglot.open_reader(f"{scratch}/b.bin") as book:
        for key, board in boards.items():
            assert {entry.move for entry in book.find_all(board)} == played[key], key

    # cchess reads one game to a file, and no comments, and mistakes some pawns that share a file.
    for name in ["gbk-two-columns.pgn", "v10-plain.xqf", "gbk-front-rear.pgn", "big5-black-first.pgn", "wxf-lowercase-black.wxf"]:
        path = f"{folder}/xq-{name}"
        records = run("convert", path, "--notation", "chinese").split("[Game ")[1:]
        for record, line in zip(records, run("convert", path, "--to", "jsonl").splitlines(), strict=True):
            with open(f"{scratch}/x.pgn", "w") as file:
                file.write("[Game " + record)
            assert cchess.Game.read_from(f"{scratch}/x.pgn").dump_iccs_moves()[0] == json.loads(line)["moves"], name
