"""Commands of ./dev, in a copy of the tree where the slow or privileged programs are stand-ins."""

import os
import shutil

from harness import SOURCE, Case, run


class Commands(Case):
    def copy(self, script, functions):
        """Returns the copy of the script. `functions` are added to scripts/lib.sh."""
        self.tree = self.folder()
        for name in script, "scripts/lib.sh":
            (self.tree / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(SOURCE / name, self.tree / name)
        with open(self.tree / "scripts/lib.sh", "a") as lib:
            lib.write('need() { :; }; as_root() { "$@"; }\n' + functions)
        return self.tree / script

    def test_case_113_pi_makes_its_cache_folder(self):
        script = self.copy("tests/pi/run", 'mmdebstrap() { mkdir "${@: -1}"; }; exec() { :; }')
        cache = self.tree / "new/cache"
        result = run(script, env={**os.environ, "SIMON_CACHE": cache, "SIMON_IMAGE": script})
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertTrue((cache / "qemu-trixie").is_dir())

    def test_case_113_install_keeps_a_config_under_each_name_that_simond_reads(self):
        for name in "/etc/simon.ini", "/boot/simon.ini.txt", "/boot/firmware/simon.ini.ini":
            # The shell's [ is made to find that file, and no other.
            script = self.copy("scripts/install", f"""
                apt_get() {{ :; }}; simond() {{ exit 1; }}
                [() {{ if test "$1" = -e; then test "$2" = {name}; else builtin [ "$@"; fi; }}""")
            (self.tree / "scripts/deb").symlink_to(shutil.which("true"))
            self.assertIn(f"keeping {name};", run(script, input="").stderr)
