"""Signing in, bad networks, hidden tabs and old browsers."""

import time

from browser.page import PageCase
from harness import SOURCE, until
from web import SECRET

LATCHING = "[outputs]\nwin = GPIO7\nwin_hold = until-reset"


class Connection(PageCase):
    def test_a_command_held_up_in_the_page_or_the_network_is_not_carried_out(self):
        daemon = self.virtual(LATCHING)
        proxy = self.proxy(self.web(daemon))
        daemon.ask("solve")
        self.open(proxy)
        self.see("Solved")
        proxy.hold = 2.3
        self.tap("Reset")
        self.see("The command was held up for too long, so it was not carried out")
        proxy.hold = 0
        self.js("""addEventListener("click", () => {
            for (const end = performance.now() + 2100; performance.now() < end;);
        }, { capture: true, once: true })""")
        self.tap("Reset")
        self.see("That was held up for too long, so it was not carried out")
        self.assertTrue(daemon.status()["won"])
        self.tap("Reset")
        self.see("Armed")

    def test_each_bookmark_works_and_a_changed_secret_is_said(self):
        def change_secret(secret):
            web.stop()
            web.settings = f"secret = {secret}"
            web.start()
        web = self.web(self.virtual())
        self.open(web, secret=None)
        self.see("This cabinet's secret")
        self.find("#secret").send_keys("wrong\n")
        self.see("That is not the secret.")
        self.look("locked")
        self.find("#secret").send_keys(f"{SECRET}\n")
        self.see("Live")
        change_secret("100%sure")
        self.see("The cabinet's secret has changed.")
        self.assertEqual(self.find("#secret").get_property("value"), "")
        self.open(web, secret="100%sure")
        self.see("Live")
        for secret in "old", None:
            self.page.get("about:blank")
            self.open(web, secret=secret)
            self.see("Live")
        self.tap("Sign out")
        self.see("This cabinet's secret")
        self.page.refresh()
        self.see("This cabinet's secret")
        self.open(web, secret="old")
        self.see("The secret in that address is wrong, or out of date.")

    def test_hidden_tabs_give_up_their_stream_and_interrupt_practice(self):
        daemon = self.start("[cabinet]\ngames = practice")
        first = self.page.current_window_handle
        self.tap("Start")
        self.see("Watch and listen")
        tabs = []
        for _ in range(6):
            tabs.append(self.cdp("Target.createTarget",
                                 url=f"http://127.0.0.1:{self.server.port}/"))
            time.sleep(0.3)
        daemon.wait(interrupted=True)
        self.cdp("Page.bringToFront")
        self.see("The game was interrupted")
        self.tap("Start")
        self.see("Watch and listen")
        for tab in tabs:
            self.cdp("Target.closeTarget", **tab)
        self.page.switch_to.window(first)

    def test_a_silent_cut_is_noticed_and_so_is_its_end(self):
        daemon = self.virtual(LATCHING)
        proxy = self.proxy(self.web(daemon))
        self.open(proxy)
        self.see("Armed")
        proxy.cut = True
        daemon.ask("solve")
        self.see("Not connected The cabinet does not answer")
        # The page's own count of its tries does not depend on how busy this machine is.
        self.js("""const original = fetch; window.tries = 0;
            window.fetch = (path, options) => {
                tries += path == "api/status" && connection.textContent != "Live";
                return original(path, options);
            }""")
        proxy.cut = False
        self.see("Solved")
        self.assertLessEqual(self.js("return tries"), 2)

    def test_it_needs_nothing_newer_than_safari_15_and_an_older_browser_is_told(self):
        self.before_load("""delete AbortSignal.timeout; delete window.HTMLDialogElement;
            delete Array.prototype.at; delete window.structuredClone;
            Object.defineProperty(window, "localStorage", { get() { throw new Error("no") } })""")
        self.start(LATCHING)
        self.tap("Solve")
        self.answer("Yes, solve")
        self.see("Solved")
        for file in (SOURCE / "tools/web/page").glob("*.css"):
            self.assertNotRegex(file.read_text(), r"color-mix|:has\(|cqw|@container|@layer|&")
        self.before_load("CSS.supports = () => false")
        self.page.refresh()
        self.see("It needs JavaScript, and Safari 15")

    def test_it_states_nothing_stored_until_the_records_are_loaded(self):
        daemon = self.loading("[cabinet]\ncoins_per_game = 1\n" + LATCHING)
        self.open(self.web(daemon))
        self.see("Starting up", "Whether it is solved is not known yet", "Credits not known")
        daemon.send("frame", mode="play", records="ready", won=False, credits=3, enabled=True,
                    obstacles=[])
        self.see("Armed", "Credits 3")

    def test_it_opens_on_the_view_that_suits_and_a_real_cabinet_is_not_echoed(self):
        daemon = self.loading()
        daemon.status["setup"]["virtual"] = False
        self.open(self.web(daemon))
        until(self.find("#reports").is_displayed)
        self.tap("Play")
        self.see("Starting up")
        self.assertEqual(self.find("#sound").text, "Sound off")
