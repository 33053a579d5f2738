"""Runs tests/bench/measure.py in the guest."""

import sys

from machine import Machine

with Machine("trixie") as machine:
    machine.load("python3 /opt/source/tests/bench/measure.py")
    print("==> measuring, for a few minutes", flush=True)
    machine.run(silence=1800)
    sys.exit(not (machine.share / "done").exists())
