"""Sounds and backups, uploaded and downloaded from the network."""

import urllib.parse

from harness import stalled
from tools.test_history import SAMPLE
from web import ADMIN, WebCase, wave_file


class Files(WebCase):
    def setUp(self):
        self.console = self.scratch("[cabinet]\ncoins_per_game = 1\n[audio]\ndevice = null\n")
        self.card, self.cabinet = self.console.config.parent, self.console.daemon

    def put(self, name, content):
        return self.console.admin(f"sounds/{urllib.parse.quote(name, '')}", content, "PUT")

    def test_a_sound_is_uploaded_heard_assigned_downloaded_and_deleted(self):
        sound, console = wave_file(20, rate=48000), self.console
        self.assertEqual(self.put("Big win.WAV", sound)[0], 200)
        self.assertEqual(console.form()["sounds"], [{"name": "Big win.WAV", "size": len(sound)}])
        self.assertEqual((self.card / "Big win.WAV").stat().st_mode & 0o777, 0o644)
        with console.open("/api/sounds/Big%20win.WAV", secret=ADMIN) as download:
            self.assertEqual(download.read(), sound)
        self.assertEqual(console.admin("hear/Big%20win.WAV", "")[0], 200)
        self.assertEqual(console.save({"sounds win": "Big win.WAV"})[0], 200)
        self.assertIn("in use", console.admin("sounds/big%20win.wav", None, "DELETE")[1]["message"])
        console.save({"sounds win": ""})
        self.assertEqual(console.admin("sounds/Big%20win.WAV", None, "DELETE")[0], 200)
        self.assertEqual(console.form()["sounds"], [])
        self.assertEqual(self.cabinet.faults(), {})

    def test_names_in_any_script_stay_apart_and_can_be_assigned(self):
        names = ["\u043f\u043e\u0431\u0435\u0434\u0430.wav", "\u52dd\u5229.wav", "Room #1; v2.wav"]
        for name in names:
            self.assertEqual(self.put(name, wave_file())[0], 200)
            self.assertEqual(self.console.save({"sounds win": name})[0], 200)
        self.assertCountEqual([sound["name"] for sound in self.console.form()["sounds"]], names)

    def test_hearing_is_refused_when_nothing_would_be_heard(self):
        self.put("a.wav", wave_file())
        for commands, words in [(["volume 0"], "volume is 0"),
                                (["volume 50", "coin", "start"], "game is being played")]:
            for command in commands:
                self.cabinet.ask(command)
            self.assertIn(words, self.console.admin("hear/a.wav", "")[1]["message"])

    def test_a_wrong_name_or_content_or_size_changes_nothing(self):
        before = set(self.card.iterdir())
        for name in ["cmdline.txt", "a.wav.txt", "../a.wav", ".wav", "a/b.wav", "-a.wav",
                     "a\n.wav", "SIMON~1.wav", "n" * 121 + ".wav", "a:b.wav", "a.wav "]:
            self.assertEqual(self.put(name, wave_file())[0], 400, name)
        for content, words in [(b"", "empty"), (b"ssh-ed25519 AAAA", ""), (wave_file(31), "30 s")]:
            code, reply = self.put("a.wav", content)
            self.assertEqual((code, words in reply["message"]), (400, True), reply)
        with self.console.connect() as client:
            client.sendall(f"PUT /api/sounds/a.wav HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer "
                           f"{ADMIN}\r\nContent-Length: {(20 << 20) + 1}\r\n\r\n".encode())
            self.assertIn(b" 413 ", client.recv(100))
        self.assertEqual(set(self.card.iterdir()), before)
        for name in "simon.ini", "../state/records.json", "..%2Fa.wav":
            self.assertEqual(self.console.admin(f"sounds/{name}")[0], 400)

    def test_an_upload_that_its_client_cuts_frees_its_place_at_once(self):
        for _ in range(2):
            # While the server is stalled, the part of the body and the end of it come together.
            with stalled(self.console.process):
                for _ in range(4):
                    with self.console.connect() as client:
                        client.sendall(f"PUT /api/sounds/a.wav HTTP/1.1\r\nHost: a\r\n"
                                       f"Authorization: Bearer {ADMIN}\r\n"
                                       "Content-Length: 999\r\n\r\nRIFF".encode())
            self.assertEqual([self.console.ask("/api/status")[0] for _ in range(5)], [200] * 5)
            self.assertEqual(self.console.admin("settings/state")[0], 200)

    def test_a_backup_is_seen_first_then_restored_once_and_can_be_downloaded(self):
        backup = SAMPLE.read_bytes()
        _, holds = self.console.admin("backup", backup)
        self.assert_has(holds, credits=3, days=2)
        self.assertEqual(self.cabinet.status()["credits"], 0)
        for credits in 3, 4:
            self.assertEqual(self.console.admin(f"restore/{holds['id']}", backup)[0], 200)
            self.assertEqual(self.cabinet.status()["credits"], credits)
            self.cabinet.ask("coin")
        _, copy = self.console.admin("backup")
        self.assert_has(self.console.admin("backup", copy)[1], credits=5, plays=holds["plays"])
        for path in "backup", "restore/7":
            self.assertEqual(self.console.admin(path, backup[:-40])[0], 400)
        self.assertEqual(self.cabinet.status()["credits"], 5)
