"""Builds the first release from the history, and upgrades it in the VM while it runs."""

import json
import os
import platform
import subprocess
import sys
import tempfile

from machine import TOP, Machine, output

FIRST_RELEASE = "9fc8b4b"

with Machine(platform.freedesktop_os_release()["VERSION_CODENAME"]) as machine, \
        tempfile.TemporaryDirectory() as source:
    machine.load("python3 -m runner slow_upgrade")
    subprocess.run(["tar", "-xC", source], check=True,
                   input=subprocess.check_output(["git", "-C", TOP, "archive", FIRST_RELEASE]))
    old = machine.share / "old"
    old.mkdir()
    output("cp", output(f"{source}/dev", "deb", env={**os.environ, "DEB_BUILD_OPTIONS": "nocheck"}),
           old)
    output("apt-get", "-qq", "download", "libinih1", cwd=old)
    machine.run(silence=900)
    sys.exit(json.loads((machine.share / "result.json").read_text()) != [1, 0])
