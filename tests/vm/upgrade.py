"""Builds each release from the history, and upgrades it in the VM while it runs."""

import json
import os
import platform
import subprocess
import sys
import tempfile

from machine import TOP, Machine, output

# Each has a test in guest/slow_upgrade.py.
COMMITS = {"1.0.0": "9fc8b4b", "1.1.0": "cfb8682", "1.2.0": "90c6059"}


def build(commit, folder):
    with tempfile.TemporaryDirectory() as source:
        subprocess.run(["tar", "-xC", source], check=True,
                       input=subprocess.check_output(["git", "-C", TOP, "archive", commit]))
        package = output(f"{source}/dev", "deb", env={**os.environ, "DEB_BUILD_OPTIONS": "nocheck"})
        folder.mkdir()
        output("cp", package, folder)


with Machine(platform.freedesktop_os_release()["VERSION_CODENAME"]) as machine:
    machine.load("python3 -m runner slow_upgrade")
    for version, commit in COMMITS.items():
        build(commit, machine.share / version)
    output("apt-get", "-qq", "download", "libinih1", cwd=machine.share / "1.0.0")
    machine.run(silence=900)
    sys.exit(json.loads((machine.share / "result.json").read_text()) != [len(COMMITS), 0])
