"""The figures and plots of docs/null-move.md: about four hours on two cores."""

import argparse
import json
import shutil
import subprocess
from typing import Callable

from pages import DOCS, GAMES, Json, fill, interval, table

PROFILES = ["classical", "modern"]
CELLS = [(game, profile) for game in GAMES for profile in PROFILES]
CELL_NAMES = [f"{game.capitalize()}, {profile}" for game, profile in CELLS]
PAPER_ROWS = {
    "R = 2": "nullreduction=r2,nullverify=none",
    "R = 3": "nullreduction=r3,nullverify=none",
    "verified": "nullreduction=r3,nullverify=verified",
}
PAPER_CHOICES = {"our choices": "off", "`nullpv` and `nullstore`": "on"}


def row(findings: Json, name: str) -> Json:
    return next(row for row in findings["rows"] if row["name"] == name)


def false_share(sample: Json) -> str:
    return f"{interval(sample, 'share', '.2%')}, {sample['false']} of {sample['audited']:,}"


class Figures:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.depths = dict(zip(PROFILES, options.depths))
        self.null_move = [
            self.study(f"null-move-{game}-{profile}", game, profile, "null-move")
            for game, profile in CELLS
        ]

    def run(self, name: str, *arguments: str) -> Json:
        state = self.options.folder / f"{name}.state"
        command = [self.options.engine, "study", *arguments, "--state", state, "--json"]
        return json.loads(subprocess.check_output([*command, "--plots", self.options.folder / name]))

    def study(self, name: str, game: str, profile: str, *arguments: str) -> Json:
        limits = ["--depth", self.depths[profile], "--max-nodes", "1000000000"]
        return self.run(name, *arguments, "--game", game, "--profile", profile, *limits)

    def method(self) -> str:
        classical, modern = self.options.depths
        return (
            f"The depth is {classical} in the classical profile and {modern} in the modern one. The figures repeat\n"
            f"exactly with the engine whose `liangyi bench` count is {self.options.bench_count}."
        )

    def savings(self) -> str:
        names = [row["name"] for row in self.null_move[0]["rows"][1:]]
        return table(
            ["Row", *CELL_NAMES],
            ([f"`{name}`", *(interval(row(cell, name), "ratio", ".2f") for cell in self.null_move)] for name in names),
        )

    def errors(self) -> str:
        audits = [(name, row(cell, "r3")["audit"]) for name, cell in zip(CELL_NAMES, self.null_move)]
        counts = ["slight", "moderate", "serious", "decisive", "zugzwang"]
        return table(
            ["", "False", *(count.capitalize() for count in counts)],
            ([name, false_share(audit), *(str(audit[count]) for count in counts)] for name, audit in audits),
        )

    def guards(self) -> str:
        groups = [("`r3`, one officer", "r3", "1"), ("`r3`, three or more", "r3", "3")]
        groups += [(f"`{name}`", name, "") for name in ["verified", "dynamic"]]
        classical = self.null_move[:: len(PROFILES)]

        def sample(findings: Json, name: str, officers: str) -> Json:
            audit = row(findings, name)["audit"]
            return audit["by_officers"][officers] if officers else audit

        return table(
            ["Classical profile", "Xiangqi", "Chess"],
            ([title, *(false_share(sample(it, *group)) for it in classical)] for title, *group in groups),
        )

    def worth(self) -> str:
        games = ["--budgets", self.options.budgets, "--games", self.options.games, "--precision", "25"]
        games += ["--win-score", "600", "--draw-score", "10", "--hash", "4"]
        by_budget: dict[int, list[str]] = {}
        lengths: list[int] = []
        for game in GAMES:
            for match in self.run(f"worth-{game}", "worth", "--game", game, *games)["rows"]:
                by_budget.setdefault(match["budget"], []).append(interval(match, "elo", "+.0f"))
                lengths.append(match["wins"] + match["draws"] + match["losses"])
            plot = next((self.options.folder / f"worth-{game}").glob("*.svg"))
            shutil.copy(plot, DOCS / "plots" / f"null-move-{game}-worth.svg")
        rows = ([f"{budget:,}", *cells] for budget, cells in by_budget.items())
        length = f"The matches had from {min(lengths):,} to {max(lengths):,} games."
        return f"{length}\n\n" + table(["Nodes a move", *CELL_NAMES], rows)

    def interaction(self) -> str:
        studies = [self.study(f"interaction-{game}", game, "modern", "interaction") for game in GAMES]
        return table(
            ["Switches", "Xiangqi", "Chess"],
            (
                [" with ".join(f"`{it}`" for it in pair[0]["switches"]), *(interval(it, "ratio", ".2f") for it in pair)]
                for pair in zip(*(study["effects"] for study in studies))
            ),
        )

    def paper(self) -> str:
        rows = [["Theirs, at depth 9", "0.44", "0.75"]]
        for game in GAMES:
            for title, switch in PAPER_CHOICES.items():
                shared = f"nullguard=material,nullpv={switch},nullstore={switch}"
                players = [f"self,{shared},{own}" for own in PAPER_ROWS.values()]
                found = self.study(f"paper-{game}-{switch}", game, "classical", "compare", *players, "--audit", "0")
                rows.append([f"{game.capitalize()}, {title}", *(interval(it, "ratio", ".2f") for it in found["rows"][1:])])
        return table(["Nodes, as a ratio to R = 2", *list(PAPER_ROWS)[1:]], rows)

    def by_game(self, study: str, cell: Callable[[Json], str]) -> str:
        found = [self.run(f"{study}-{game}", study, "--game", game)["rows"] for game in GAMES]
        return table(["Row", "Xiangqi", "Chess"], ([f"`{pair[0]['name']}`", *map(cell, pair)] for pair in zip(*found)))

    def ordering(self) -> str:
        return self.by_game("ordering", lambda row: interval(row, "ratio", ".2f"))

    def quiescence(self) -> str:
        return self.by_game("quiescence", lambda row: interval(row, "swing", ".0f"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--depths", nargs=2, default=["8", "13"], metavar=("CLASSICAL", "MODERN"))
    parser.add_argument("--budgets", default="4000,20000,100000", help="the nodes for a move")
    parser.add_argument("--games", default="2000", help="the most for each budget, game and profile")


def write(options: argparse.Namespace) -> None:
    figures = Figures(options)
    for game in GAMES:
        plot = next((options.folder / f"null-move-{game}-classical").glob("*nodes.svg"))
        shutil.copy(plot, DOCS / "plots" / f"null-move-{game}-nodes.svg")
    fill(DOCS / "null-move.md", figures)
