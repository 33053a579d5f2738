"""The main job of each view in WebKit, which is Safari's engine."""
from browser.webkit import WebKitCase
from web import ADMIN


class WebKit(WebKitCase):
    def test_a_game_is_won_the_room_is_reset_and_reported_and_a_setting_is_saved(self):
        web = self.scratch("[outputs]\nwin_hold = until-reset\n[classic]\nsequence = 2\n")
        self.page.get(f"http://127.0.0.1:{web.port}/?view=play#{ADMIN}")
        self.click("#start")
        self.see("0 of 1 answered")
        self.click("#pads > :nth-child(2)")
        self.see("Score: 1.")
        self.click("nav :nth-child(2)")
        self.see("Solved")
        self.click("#reset")
        self.see("Armed")
        self.click("nav :nth-child(3)")
        self.see("Plays 1")
        self.click("nav :nth-child(4)")
        self.see("The saved settings are in force.")
        self.find("#key-cabinet-name").send_keys("Hall")
        self.click("#save")
        web.daemon.wait(name="Hall")
