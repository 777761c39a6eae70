"""The strength and speed in docs/performance.md, and the levels in docs/playing.md: about three hours."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pages import DOCS, GAMES, ROOT, Json, fill, interval, table, write_atomically

SUITES = {
    "wac": "Win At Chess, corrected edition",
    "bratko-kopec": "Bratko-Kopec",
    "chess-zugzwang": "Chess zugzwangs (Allgeuer's collection and five more)",
    "xiangqi-mates": "Xiangqi mates in 1 to 8, from XQMagic",
    "xiangqi-zugzwang": "Xiangqi waiting moves, from annotated records",
}
ENDINGS = {
    "xiangqi": "Xiangqi, random and quiet, with attackers on one side",
    "chess": "Chess, random and quiet, with three or four men",
    "xiangqi-books": "Xiangqi, from textbooks, the tables' longest wins and chessdb.cn",
}
LEVELS = [0, 2, 3, 5, 8, 11, 14, 17, 20]
# The `UCI_Elo` at which Stockfish plays each of these levels.
STOCKFISH_RATINGS = {3: 1350, 8: 1700, 11: 1900, 14: 2200, 17: 2600}


class Match(NamedTuple):
    title: str
    game: str
    ours: str
    theirs: str
    clock: str
    games: int = 200
    jobs: int = 2


class Figures:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options

    def output(self, name: str, *command: str | Path, check: bool = True) -> str:
        """What a command prints. It is run only once."""
        kept = self.options.folder / f"{name}.txt"
        if not kept.exists():
            done = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=check)
            if not done.stdout:
                sys.exit(f"{name} gave no result")
            write_atomically(kept, done.stdout)
        return kept.read_text(encoding="utf-8")

    def ours(self, name: str, *arguments: str | Path) -> Json:
        return json.loads(self.output(name, self.options.engine, *arguments, "--json"))

    def games(self, usual: int) -> str:
        return str(self.options.games or usual)

    def method(self) -> str:
        return f"The matches, speeds, suites and scores are those of the engine whose `liangyi bench` count is {self.options.bench_count}."

    def matches(self) -> str:
        ours = shlex.quote(self.options.engine)
        pikafish, stockfish = (f"uci:{shlex.quote(it)}" for it in [self.options.pikafish, self.options.stockfish])
        matches = [
            Match("Xiangqi, against Pikafish", "xiangqi", f"ucci:{ours}", pikafish, "5+0.05"),
            Match("The same, with more time", "xiangqi", f"ucci:{ours}", pikafish, "20+0.2", games=60),
            Match("The same, with a quarter of our clock for Pikafish", "xiangqi", f"ucci:{ours}", f"{pikafish},odds=4", "8+0.08"),
            Match("Chess, against Stockfish 15.1", "chess", f"uci:{ours}", stockfish, "5+0.05"),
            Match("Xiangqi, two threads against one", "xiangqi", f"ucci:{ours},threads=2", f"ucci:{ours}", "2+0.02", jobs=1),
        ]
        return table(["Match", "Clock", "Won, drawn, lost", "Our forfeits", "Elo"], map(self.refereed, matches))

    def refereed(self, match: Match) -> list[str]:
        name, games = f"{match.game}-{match.clock}", self.games(match.games)
        command = [sys.executable, self.options.shared / "tools/referee.py", match.game, match.ours, match.theirs]
        command += ["--tc", match.clock, "--games", games, "--jobs", str(match.jobs)]
        command += ["--log", self.options.folder / f"{name}.log", "--resume"]
        # Its status is 1 after a forfeit, which is a figure like any other.
        summary = self.output(f"{name}-{games}", *command, check=False)
        result = re.search(r"(\+\d+ =\d+ -\d+) .* Elo (.*\])  forfeits (\d+), opponent's (\d+)", summary)
        score, elo, our_forfeits, their_forfeits = result.groups()
        if int(their_forfeits) > int(games) / 50:
            sys.exit(f"{match.title}: the opponent's {their_forfeits} forfeits spoil the result")
        return [match.title, match.clock, score, our_forfeits, elo]

    def speed(self) -> str:
        peers = [f"xiangqi={self.options.pikafish}", f"chess={self.options.stockfish}"]
        command = ["cargo", "bench", "--manifest-path", ROOT / "Cargo.toml", "--bench", "peers", "--", *peers]
        report = self.output("speed", *command)
        rows = {
            "Nodes a second, as a ratio to the peer's": "search: .* ratio",
            "Perft, as a ratio to the peer's": "perft: .* ratio",
            "Nodes a second on two threads, as a ratio to one": "two threads:",
        }
        return table(
            ["", "Xiangqi, with Pikafish", "Chess, with Stockfish 15.1"],
            ([title, *(re.search(rf"{game} {line} (\S+)", report)[1] for game in GAMES)] for title, line in rows.items()),
        )

    def suites(self) -> str:
        def solved(name: str) -> str:
            return "{solved} of {total}".format(**self.ours(name, "suite", self.options.shared / f"data/suites/{name}.epd"))

        return table(["Suite", "Solved"], ([title, solved(name)] for name, title in SUITES.items()))

    def endings(self) -> str:
        def verdicts(name: str) -> list[str]:
            tool, positions = (self.options.shared / it for it in ["tools/verdicts.py", f"data/endings/{name}.tsv"])
            report = self.output(f"endings-{name}", sys.executable, tool, positions, f"uci:{shlex.quote(self.options.engine)}")
            return [re.search(rf"{kind} (\S+)", report)[1].replace("/", " of ") for kind in ["drawn", "decided"]]

        return table(["Positions", "Drawn", "Decided"], ([title, *verdicts(name)] for name, title in ENDINGS.items()))

    def levels(self) -> str:
        def play(game: str, level: int, name: str, opponent: str, *limit: str) -> Json:
            games = self.games(40)
            conditions = ["--game", game, "--games", games, "--hash", "4", "--win-score", "1000", "--draw-score", "10"]
            name = f"level-{level}-{game}-{name}-{games}"
            return self.ours(name, "match", f"self,skilllevel={level}", opponent, *conditions, *limit)

        def step(game: str, lower: int, level: int) -> str:
            return interval(play(game, level, "self", f"self,skilllevel={lower}", "--nodes", "100000"), "elo", "+.0f")

        def rating(level: int) -> str:
            if not (rated := STOCKFISH_RATINGS.get(level)):
                return ""
            stockfish = f"uci:{shlex.quote(self.options.stockfish)},UCI_LimitStrength=true,UCI_Elo={rated}"
            return f"{round(rated + play('chess', level, 'stockfish', stockfish, '--movetime', '40')['elo'], -1):.0f}"

        return table(
            ["Levels", "Xiangqi", "Chess", "The higher played like"],
            (
                [f"{level} against {lower}", *(step(game, lower, level) for game in GAMES), rating(level)]
                for lower, level in pairwise(LEVELS)
            ),
        )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pikafish", required=True, help="the program, which must find its network")
    parser.add_argument("--stockfish", required=True, help="the program")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the arbiter and the test positions")
    parser.add_argument("--games", type=int, help="for every match, to try the script out")


def write(options: argparse.Namespace) -> None:
    for page in ["performance.md", "playing.md"]:
        fill(DOCS / page, Figures(options))
