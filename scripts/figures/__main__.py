"""Measures the manual's figures, and writes them into its pages.

The same command goes on after a kill.
"""

import argparse
from pathlib import Path

import null_move
import strength
from pages import bench_count


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 scripts/figures", description=__doc__)
    subjects = parser.add_subparsers(required=True)
    for name, subject in {"null-move": null_move, "strength": strength}.items():
        own = subjects.add_parser(name, help=subject.__doc__, description=subject.__doc__)
        own.add_argument("folder", type=Path, help="where the finished work is kept")
        own.add_argument("--engine", default="target/release/liangyi")
        subject.add_arguments(own)
        own.set_defaults(write=subject.write)
    options = parser.parse_args()

    # The finished work of one engine must never count for another.
    options.bench_count = bench_count(options.engine)
    options.folder /= options.bench_count
    options.folder.mkdir(parents=True, exist_ok=True)
    options.write(options)


main()
