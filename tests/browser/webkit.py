"""A page in WebKit, which is Safari's engine."""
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


class WebKitCase(PageCase):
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

    def tap(self, label, wait=True):
        until(lambda: self.js("""const button = [...document.querySelectorAll("button:enabled")]
            .find(each => each.textContent == arguments[0] && each.offsetParent);
            button?.click();
            return Boolean(button)""", label), 15)

    def look(self, state):
        self.assertTrue(self.js("""const main = document.querySelector("main");
            return main.scrollWidth <= main.clientWidth"""), state)
