"""python-chess plays and analyses with the engine. Arguments: the engine, and a folder of tables."""

import sys

import chess
import chess.engine

program, tables = sys.argv[1:]
LICHESS_BOT = {"Move Overhead": 100, "Threads": 2, "Hash": 64, "SyzygyPath": tables, "UCI_ShowWDL": True}
CLOCK = chess.engine.Limit(white_clock=3, black_clock=3, white_inc=0.1, black_inc=0.1, depth=5)

with chess.engine.SimpleEngine.popen_uci(program) as uci, chess.engine.SimpleEngine.popen_xboard(program) as xboard:
    uci.configure(LICHESS_BOT)
    xboard.configure({"memory": 16, "SkillLevel": 8, "egtpath syzygy": tables})
    for players in [(uci, xboard), (xboard, uci)]:
        board = chess.Board()
        while not board.is_game_over(claim_draw=True):
            board.push(players[board.turn].play(board, CLOCK, ponder=True, game=players).move)
        assert board.ply() > 10

    lines = uci.analyse(chess.Board(), chess.engine.Limit(depth=7), multipv=3)
    scores = [line["score"].white() for line in lines]
    assert len({line["pv"][0] for line in lines}) == 3 and scores == sorted(scores, reverse=True)
    assert lines[0]["wdl"].white().total() == 1000

    for engine in (uci, xboard):
        found = engine.analyse(chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), chess.engine.Limit(depth=4))
        assert found["score"].white() == chess.engine.Mate(1) and found["pv"][0].uci() == "a1a8", found
