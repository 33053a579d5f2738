"""Kills the VM in the middle of its writes, and checks what is left."""

import argparse
import random
import sys

from cut_boot import BootCuts
from cut_history import HistoryCuts
from cut_records import RecordCuts
from machine import Machine, output

KINDS = {"records": RecordCuts, "history": HistoryCuts, "boot": BootCuts}


def main():
    parser = argparse.ArgumentParser(prog="./dev power-cut", description=__doc__)
    parser.add_argument("cuts", nargs="?", type=int, default=200)
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    passed = failed = 0
    with Machine("trixie") as machine:
        machine.load("")
        output("dpkg-deb", "-x", *machine.share.glob("*.deb"), machine.share)
        for name in [arguments.only] if arguments.only else KINDS:
            cuts, mid_writes = KINDS[name](machine, random.Random(arguments.seed)), 0
            for number in range(1, arguments.cuts + 1):
                wrong, mid_write = cuts.cut()
                passed, failed = passed + (not wrong), failed + bool(wrong)
                mid_writes += mid_write
                print("FAIL" if wrong else "ok  ", name, "cut", number, *wrong, flush=True)
            print(f"{name}: {mid_writes} cuts left an unfinished write on the disk")
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
