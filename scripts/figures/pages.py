"""Writing figures into the manual's pages."""

import re
import subprocess
from pathlib import Path
from typing import Any, Iterable

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
DOCS = ROOT / "docs"
GAMES = ["xiangqi", "chess"]


def bench_count(engine: str) -> str:
    return subprocess.check_output([engine, "bench"], text=True).splitlines()[-1].split()[0]


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines)


def interval(figures: Json, key: str, form: str) -> str:
    value, low, high = (format(figures[key + end], form) for end in ["", "_low", "_high"])
    return f"{value} [{low}, {high}]"


def write_atomically(path: Path, text: str) -> None:
    partial = path.with_suffix(".partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def fill(page: Path, figures: object) -> None:
    """Fills each marked block of a page from the method of `figures` that has its name."""
    for name in re.findall(r"<!-- (\w+) -->\n.*?<!-- end -->", page.read_text(encoding="utf-8"), re.DOTALL):
        text = getattr(figures, name)()
        # Measuring takes hours, so the page is read again afterwards, lest an edit be lost.
        before, start, rest = page.read_text(encoding="utf-8").partition(f"<!-- {name} -->\n")
        write_atomically(page, f"{before}{start}\n{text}\n\n{rest[rest.index('<!-- end -->'):]}")
