"""Presets, through each of the programs."""

import json

from broker import BrokerCase
from harness import SHORT_GAME, until
from web import SECRET, WebCase

PRESETS = ("[preset für Kinder]\nclassic.sequence = 2\n\n"
           "[preset happy hour]  ; a comment\ncabinet.coins_per_game = 0\ntickets.least = 1\n")
CABINET = SHORT_GAME + PRESETS


def play(daemon, preset, pad):
    assert daemon.ask(f"preset {preset}")["ok"]
    daemon.ask("start")
    daemon.wait(phase="response")
    result = daemon.ask(f"tap {pad}")["result"]
    daemon.ask("reset")
    return result


class Presets(WebCase, BrokerCase):
    def test_a_cabinet_without_presets_has_none_to_choose(self):
        daemon = self.virtual()
        self.assert_has(daemon.ask("preset normal"), preset="normal", presets=[])
        self.assertIn("there are no presets", daemon.ask("preset kids")["message"])
        self.assertNotIn("preset", daemon.ctl("status").stdout + daemon.ctl("stats").stdout)

    def test_each_route_chooses_and_the_choice_outlasts_a_bad_file(self):
        daemon = self.on_search_path(self.folder())
        daemon.config.write_text(CABINET + "[audio]\ndevice = none\n")
        web = self.web(daemon.start())
        link = f"/link/{SECRET.replace(' ', '%20')}/preset-"
        self.assertIn("preset happy hour", daemon.ctl("preset", "Happy", "Hour").stdout)
        self.assert_has(web.ask("/api/command", "preset normal\r")[1], preset="normal",
                        presets=["normal", "für Kinder", "happy hour"])
        self.assertEqual(web.ask(link + "x", secret=None),
                         (400, "there is no such preset; write one of normal, für Kinder, "
                               "happy hour"))
        self.assertEqual(web.ask(link + "normal%0Asolve", secret=None)[0], 400)
        self.assertEqual(web.ask(link + "f%C3%BCr-kinder", secret=None), (200, "ok"))
        daemon.stop()
        daemon.config.write_text("[classic]\nsteps = none")
        daemon.start().wait(preset="für Kinder", records="ready", won=False)
        self.assert_has(play(daemon, "für Kinder", 2), outcome="won")

    def test_home_assistant_is_offered_the_choice(self):
        self.broker()
        daemon, heard = self.virtual(CABINET), self.listen("homeassistant/device/#")
        self.bridge(daemon, "a", "commands = yes\ndiscovery = yes")
        choice = until(lambda: json.loads(heard()[1])["components"].get("preset"))
        self.assert_has(choice, platform="select", options=["normal", "für Kinder", "happy hour"])
        self.expect("a/availability", "online")
        self.publish(choice["command_topic"],
                     choice["command_template"].replace("{{ value }}", "happy hour"))
        daemon.wait(preset="happy hour")

    def test_scores_and_reports_go_by_preset_also_on_a_new_card(self):
        def check(daemon):
            web = self.web(daemon)

            def plays(query):
                rows = web.ask(f"/api/report?{query}")[1]["rows"]
                return sum(row["games"]["classic"]["plays"] for row in rows if row["games"])
            self.assertEqual([plays(query) for query in ["", "preset=normal", "preset=happy+hour",
                                                         "preset=f%C3%BCr+Kinder"]], [4, 1, 1, 2])
            self.assertEqual(len(web.ask("/api/report")[1]["presets"]), 3)
            self.assertIn("classic,1,2,", web.ask("/api/scores.csv?preset=f%C3%BCr+Kinder")[1])
            self.assertIn(",classic,1,1,1,", web.ask("/api/days.csv?preset=happy+hour")[1])
            stats = daemon.ask("stats")
            self.assert_has(stats["games"]["classic"], plays=4, scores=[0, 2])
            self.assertEqual(stats["presets"],
                             {"für Kinder": {"classic": {"best": 1, "scores": [0, 2]}}})

        old, new = self.virtual(CABINET), self.virtual(CABINET)
        for preset, pad in ("normal", 1), ("happy hour", 1), ("für Kinder", 2), ("für Kinder", 2):
            play(old, preset, pad)
        check(old)
        old.stop()
        old.start().wait(records="ready")
        until(lambda: '"unfiled":[]' in (old.state / "records.json").read_text())
        check(old)
        backup = self.folder() / "backup.json"
        backup.write_text(old.ctl("backup").stdout)
        for _ in range(2):
            new.ctl("restore", backup).check_returncode()
            check(new)
        play(new, "für Kinder", 2)
        new.ctl("undo-restore").check_returncode()
        self.assertEqual(new.ask("stats")["presets"]["für Kinder"]["classic"]["scores"], [0, 1])
        new.ask("clear-scores für Kinder")
        self.assertNotIn("presets", new.ask("stats"))

    def test_settings_add_change_and_delete_a_preset_and_touch_nothing_else(self):
        web = self.scratch(CABINET)
        before = web.config.read_text()
        self.assertEqual(web.form()["presets"][0],
                         {"name": "für Kinder", "values": {"classic.sequence": "2"}})
        self.assertEqual(web.save({"preset new classic.lives": "2"}, was="")[0], 200)
        web.daemon.wait(presets=["normal", "für Kinder", "happy hour", "new"])
        self.assertEqual(web.save({"preset new classic.lives": "3"}, was="")[1]["conflicts"],
                         [{"section": "preset new", "key": "classic.lives", "value": "2"}])
        self.assert_has(web.save({"preset new classic.lives": "x"})[1]["problems"][0],
                        section="preset new", key="classic.lives")
        for name in "preset a]\n[web classic.lives", "preset normal days", "preset a web.secret":
            self.assertEqual(web.save({name: "1"})[0], 400, name)
        self.assertIn("[preset new]\r\nclassic.lives = 2", web.admin("simon.ini")[1])
        web.daemon.ask("preset new")
        self.assertEqual(web.save({"preset new classic.lives": ""})[0], 200)
        web.daemon.wait(preset="normal")
        self.assertEqual(web.config.read_text().strip(), before.strip())
