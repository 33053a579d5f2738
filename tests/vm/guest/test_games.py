"""The games other than classic, through the lines alone."""

import time

from cabinet import BARE, LAMPS, START, STRICT, CabinetCase, Player


class Games(CabinetCase):
    def test_practice_is_chosen_and_won_on_the_default_panel(self):
        daemon = self.cabinet("[cabinet]\ngames = classic, practice\n[controls]\ngame = 20" + BARE)
        self.player.push(20)
        for length in range(1, 6):
            self.player.push(START)
            series = self.player.series(length)
            self.player.push(STRICT)
            self.assertEqual(self.player.play([length]), series)
        self.assert_has(daemon.status(), game="practice", phase="won", completed=5)

    def test_grid_climbs_a_level_with_its_lamps_on_a_second_chip(self):
        lamps = self.chip("lamps", 16)
        pads = "".join(f"[pad {n + 1}]\nbutton = {n}\nlamp = lamps:{n}\n" for n in range(16))
        daemon = self.cabinet("[cabinet]\ngames = grid\npads = 16\n" + pads + BARE)
        player = Player(self.trace, self.header, range(16), range(16), lamps)
        for level in [3, 3, 3, 4]:
            player.push(START)
            player.answer(player.series(2 * level)[::2])
        self.assert_has(daemon.status(), level=4, wins=1, digits="04", faults=[])

    def test_extend_is_won_from_memory_and_leaves_the_relay_alone(self):
        daemon = self.cabinet("[cabinet]\ngames = extend\n[extend]\nsteps = 4\n"
                              "[outputs]\nwin = 20" + BARE)
        self.player.ignores_cheers = True
        self.player.push(START)
        series = self.player.series(1)
        for pad in [2, 0, 3]:
            self.player.watch(1 if len(series) == 1 else 0)
            series.append(pad)
            self.player.answer(series)
        self.assert_has(daemon.status(), phase="won", digits="04")
        self.assertNotIn(1, self.levels(20))

    def test_elimination_puts_out_a_wrong_pad_and_a_late_one_until_one_is_left(self):
        daemon = self.cabinet("[cabinet]\ngames = elimination\npads = 3\n"
                              "[outputs]\nwin = 20" + BARE)
        self.player.push(START)
        wrong = (self.player.series(1)[0] + 1) % 3
        self.player.answer([wrong])
        daemon.wait(phase="playback")
        self.player.since = time.monotonic()
        late, = self.player.series(1)
        winner, = {0, 1, 2} - {wrong, late}
        daemon.wait(phase="won", players=[winner + 1])
        time.sleep(0.5)
        self.assertEqual([pad for pad in range(3) if self.header.level(LAMPS[pad])], [winner])
        self.assertNotIn(1, self.levels(20))

    def test_on_four_pads_alone_one_player_chooses_easy_and_the_next_hard(self):
        daemon = self.cabinet("[cabinet]\npad_presets = easy, easy, hard, hard\n"
                              "[controls]\nstart = none\nstrict = none\n"
                              "[preset easy]\nclassic.steps = 2\nclassic.note_length = 700ms\n"
                              "[preset hard]\nclassic.steps = 3\nclassic.note_length = 350ms"
                              + BARE)
        for pad, preset, steps, seconds in (1, "easy", 2, 0.7), (3, "hard", 3, 0.35):
            self.player.answer([pad])
            (first, on, off), = self.player.watch(1)
            self.assertAlmostEqual(off - on, seconds, delta=0.003)
            self.player.answer([first])
            self.player.play(range(2, steps + 1))
            self.assert_has(daemon.wait(phase="idle")["result"], outcome="won", preset=preset,
                            score=steps, best="ever")
            time.sleep(3)
