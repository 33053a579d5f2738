"""How ./dev installs what it needs, with a real apt that is confined to an empty folder."""

import fcntl
import os
import shutil
import subprocess
import unittest

from harness import SOURCE, Case


@unittest.skipUnless(shutil.which("apt-get"), "this is not Debian")
class Need(Case):
    def test_case_55_it_waits_for_another_apt_and_says_so(self):
        root = self.folder()
        for folder in ["var/lib/apt/lists", "var/lib/dpkg", "var/cache/apt", "etc/apt"]:
            (root / folder).mkdir(parents=True)
        (root / "var/lib/dpkg/status").touch()
        (root / "apt.conf").write_text(
            f'Dir "{root}/"; Dir::State::status "{root}/var/lib/dpkg/status";')
        with open(root / "var/lib/dpkg/lock-frontend", "w") as lock:
            fcntl.lockf(lock, fcntl.LOCK_EX)
            need = self.enterContext(subprocess.Popen(
                ["bash", "-c", '. "$0"; as_root() { "$@"; }; need no-such-package',
                 SOURCE / "scripts/lib.sh"],
                env={**os.environ, "APT_CONFIG": root / "apt.conf"}, stderr=subprocess.PIPE,
                text=True))
            self.assertTrue(any("waiting for another apt" in line for line in need.stderr))
        self.assertIn("Unable to locate package no-such-package", need.stderr.read())
