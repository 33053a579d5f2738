"""An SD card, as its owner's computer sees it."""

import hashlib
import json
import subprocess

from harness import run


class Card:
    def __init__(self, image, path):
        self.path = path
        subprocess.run(["cp", "--sparse=always", image, path], check=True)
        table = json.loads(run("sfdisk", "--json", path, check=True).stdout)["partitiontable"]
        self.partitions = [(part["start"] * 512, part["size"] * 512)
                           for part in table["partitions"]]
        self.boot = f"{path}@@{self.partitions[0][0]}"
        # QEMU wants a power of two, and a real card is larger than its image too.
        with open(path, "r+b") as file:
            file.truncate(4 << 30)

    def names(self):
        listing = run("mdir", "-b", "-i", self.boot, check=True).stdout
        return [line.removeprefix("::/").rstrip("/") for line in listing.splitlines()]

    def folder_clusters(self):
        return run("mshowfat", "-i", self.boot, "::/", check=True).stdout

    def read(self, name):
        return subprocess.run(["mtype", "-i", self.boot, f"::{name}"], check=True,
                              stdout=subprocess.PIPE).stdout

    def text(self, name):
        return self.read(name).decode()

    def write(self, name, text):
        run("mcopy", "-o", "-i", self.boot, "-", f"::{name}", input=text, check=True)

    def digest(self, partition):
        start, size = self.partitions[partition - 1]
        with open(self.path, "rb") as file:
            file.seek(start)
            return hashlib.sha256(file.read(size)).hexdigest()

    def edit_root(self, command):
        run("debugfs", "-wR", command, f"{self.path}?offset={self.partitions[1][0]}", check=True)

    def destroy(self, partition):
        start, size = self.partitions[partition - 1]
        with open(self.path, "r+b") as file:
            file.seek(start)
            file.write(b"\xa5" * size)
