"""A paid cabinet, run by staff who have only its buttons and its display."""

import csv
import time

from cabinet import BARE, MOTOR, START, UNIT, CabinetCase, example, sh
from harness import until

COIN, ACCEPT, SERVICE, METER = 7, 9, 11, 20
# The letters on page t4, and the column of the CSV that each stands for.
COLUMNS = {"Co": "coins", "Fr": "free_credits", "GA": "paid_games", "rF": "refunds",
           "tE": "tickets_earned", "tP": "tickets_paid", "th": "tickets_by_hand",
           "to": "tickets_owed"}


class Money(CabinetCase):
    def shown(self):
        return self.digits().strip()

    def turn_service_switch(self, on):
        self.header.set(SERVICE, on)
        time.sleep(0.3)

    def go_to(self, page):
        for _ in range(9):
            self.player.push(START)
            if self.shown() == page:
                return
        self.fail(f"there is no page {page}")

    def number_after(self, letters):
        until(lambda: self.shown() == letters, step=0.4)
        until(lambda: self.shown() != letters, step=0.4)
        return int(self.shown())

    def confirm(self):
        for pad, answer in enumerate(["P2", "do"]):
            self.player.answer([pad])
            self.assertEqual(self.shown(), answer)

    def test_staff_settle_a_lost_coin_and_an_empty_roll_and_make_a_collection(self):
        self.unit(example("arcade").replace("steps = 12", "steps = 2")
                  + f"[outputs]\ncoin_meter = {METER}\n")
        # The player says that there were four.
        for _ in range(3):
            self.header.tap(COIN, 0.03, 0.03)
        self.turn_service_switch(True)
        self.go_to("t6")
        self.assertEqual(self.number_after("Co"), 3)
        self.go_to("t7")
        self.confirm()
        self.assertEqual(self.number_after("Cr"), 4)
        self.turn_service_switch(False)

        self.player.ignores_cheers = True
        self.player.push(START)
        self.player.play([1, 2])
        self.assertEqual(self.dispense(roll=5), 5)
        until(lambda: self.shown() == "E7", 20, step=0.4)
        self.turn_service_switch(True)
        self.go_to("t8")
        self.assertEqual(self.number_after("to"), 7)
        self.confirm()

        self.go_to("t4")
        read = {}
        for letters, column in COLUMNS.items():
            read[column] = self.number_after(letters)
            self.player.answer([0])
        self.assertEqual(list(read.values()), [3, 1, 1, 0, 12, 5, 7, 0])
        self.go_to("t9")
        self.confirm()
        self.turn_service_switch(False)
        time.sleep(1)
        self.assertEqual((self.levels(MOTOR), UNIT.faults()), ([0, 1, 0], {}))

        boot = self.folder()
        sh(f"simon-desk --boot {boot}")
        rows = csv.DictReader((boot / "simon-periods.csv").read_text().splitlines())
        self.assertEqual([{column: int(row[column]) for column in read} for row in rows],
                         [read, dict.fromkeys(read, 0)])
        pulses = self.trace.flashes(self.header, [METER], 0)
        self.assertEqual([round(off - on, 2) for _, on, off in pulses], [0.06] * 3)

    def test_an_acceptor_holds_its_line_while_coin_accept_is_off(self):
        enable = 20
        daemon = self.cabinet(f"[cabinet]\ncoins_per_game = 1\n[outputs]\ncoin_accept = {ACCEPT}\n"
                              f"[controls]\ncoin = {COIN}\nenable = {enable}" + BARE)
        self.assertEqual(self.header.level(ACCEPT), 0)
        self.header.set(COIN, True)
        time.sleep(30)
        self.header.set(enable, True)
        until(lambda: self.header.level(ACCEPT), 1)
        self.header.set(COIN, False)
        time.sleep(1)
        self.assert_has(daemon.status(), credits=0, faults=[])
        self.header.tap(COIN)
        self.assert_has(daemon.status(), credits=1, faults=[])

    def test_a_happy_hour_begins_in_the_middle_of_a_paid_game(self):
        self.addCleanup(time.clock_settime, time.CLOCK_REALTIME, time.time())
        sh("date -us '2027-03-22 16:59:50'")
        self.unit(example("arcade").replace("steps = 12", "steps = 4").replace("; days", "days")
                  .replace("; hours", "hours") + "[hours]\ntimezone = UTC")
        for _ in range(3):
            self.header.tap(COIN, 0.03, 0.03)
        self.player.ignores_cheers = True
        self.player.push(START)
        self.player.play([1])
        self.assert_has(UNIT.status(), preset="normal", credits=1)
        self.player.play([2, 3, 4])
        self.assert_has(UNIT.status(), preset="half price", credits=1, phase="won")
        self.assertEqual(self.dispense(roll=99), 14)
        self.player.push(START)
        self.assert_has(UNIT.status(), game_preset="half price", credits=0, round=1)
