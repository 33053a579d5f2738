"""Runs the tests in guest/ on each Debian release, side by side."""

import argparse
import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

from machine import RELEASES, Machine


def test(machine, arguments):
    """Returns how many passed and how many failed."""
    with machine:
        share = RELEASES.index(machine.release) if arguments.split else ""
        machine.load(f"SHARE={share} python3 -m runner {shlex.join(arguments.patterns)}")
        machine.run(silence=900, prefix=f"{machine.release:9}")
        result = machine.share / "result.json"
        return json.loads(result.read_text()) if result.exists() else (0, 1)


def main():
    parser = argparse.ArgumentParser(prog="./dev vm", description=__doc__)
    parser.add_argument("--release", choices=RELEASES, help="only this one")
    parser.add_argument("--split", action="store_true",
                        help="save time: run most tests on only one release")
    parser.add_argument("patterns", nargs="*", help="only tests whose names hold one of these")
    arguments = parser.parse_args()
    machines = [Machine(release) for release in RELEASES if arguments.release in (None, release)]
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda machine: test(machine, arguments), machines))
    passed, failed = map(sum, zip(*results))
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
