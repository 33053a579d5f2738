"""The main job of each view in WebKit, which is Safari's engine."""
import os
import shutil
import subprocess
import time
from unittest import mock

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service

from browser.page import DOUBLE_TAP, PageCase
from harness import until
from web import ADMIN


class WebKit(PageCase):
    def setUp(self):
        screen = subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(screen.communicate)
        self.addCleanup(screen.terminate)
        options = Options()
        options.binary_location = subprocess.check_output(
            "ls /usr/lib/*/webkit2gtk-*/MiniBrowser", shell=True, text=True).split()[0]
        options.add_argument("--automation")
        with mock.patch.dict(os.environ, DISPLAY=f":{screen.stdout.readline().strip()}"):
            driver = Service(shutil.which("WebKitWebDriver"), log_path=os.devnull)
            driver.start()
        self.addCleanup(driver.stop)
        self.page = webdriver.Remote(driver.service_url, options=options)
        self.addCleanup(self.page.quit)

    def tearDown(self):
        """WebKit's driver gives no log to check."""

    def click(self, selector):
        until(self.find(selector).is_displayed, 15)
        time.sleep(DOUBLE_TAP)
        self.js("document.querySelector(arguments[0]).scrollIntoView({block: 'center'})", selector)
        self.find(selector).click()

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
