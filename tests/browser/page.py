"""Drives the console with real touches and keys. All the tests share one browser."""

import atexit
import functools
import os
import shutil
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from browser.proxy import Proxy
from harness import SOURCE, until
from web import ADMIN, SECRET, WebCase

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--lang=en-US"]
AXE = SOURCE / "scripts/javascript/node_modules/axe-core/axe.min.js"
PHONE, SIDEWAYS, DESKTOP = (360, 740), (740, 340), (1100, 760)
# The page ignores a touch that comes within 0.4 s of a question's opening or closing.
DOUBLE_TAP = 0.45
# Notes what the Play view shows after each change, and when.
RECORD = """window.drawn = [];
    new MutationObserver(() => drawn.push({
        time: performance.now(), prompt: document.querySelector("#prompt").textContent,
        digits: digits.getAttribute("aria-label").split(" ").pop(), spoken: spoken.textContent,
        lit: [...pads.querySelectorAll(".lit b")].map(pad => Number(pad.textContent)),
        top: pads.getBoundingClientRect().top,
    })).observe(play, { subtree: true, childList: true, attributes: true });"""
PLACE_OF_BUTTON = """for (const button of document.querySelectorAll("button:enabled")) {
        if (button.textContent != arguments[0] || !button.offsetParent)
            continue;
        button.scrollIntoView({ block: "nearest" });
        const box = button.getBoundingClientRect();
        const x = box.x + box.width / 2, y = box.y + box.height / 2;
        if (document.elementFromPoint(x, y) == button)
            return { x, y };
    }"""


def example(name):
    text = (SOURCE / f"docs/examples/{name}.ini").read_text()
    return text.replace("mixer = 90%", "device = none")


def launch():
    options = webdriver.ChromeOptions()
    for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


@functools.cache
def chromium():
    browser = launch()
    atexit.register(browser.quit)
    return browser


class PageCase(WebCase):
    def setUp(self):
        self.page = chromium()
        self.cdp("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.resize(PHONE)
        self.media()

    def tearDown(self):
        self.page.get("about:blank")
        self.assertEqual([entry["message"] for entry in self.page.get_log("browser")
                          if entry["source"] != "network"], [])

    def cdp(self, command, **arguments):
        return self.page.execute_cdp_cmd(command, arguments)

    def js(self, script, *arguments):
        return self.page.execute_script(script, *arguments)

    def before_load(self, source):
        script = self.cdp("Page.addScriptToEvaluateOnNewDocument", source=source)
        self.addCleanup(self.cdp, "Page.removeScriptToEvaluateOnNewDocument", **script)

    def resize(self, size):
        self.cdp("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                 deviceScaleFactor=1, mobile=False)

    def media(self, scheme="light", forced="none"):
        self.cdp("Emulation.setEmulatedMedia", features=[
            {"name": "prefers-color-scheme", "value": scheme},
            {"name": "forced-colors", "value": forced}])

    def web(self, daemon, settings=f"secret = {SECRET}"):
        return super().web(daemon, settings)

    def proxy(self, web):
        proxy = Proxy(web)
        self.addCleanup(proxy.close)
        return proxy

    def open(self, server, view=None, secret=SECRET):
        origin = f"http://127.0.0.1:{server.port}"
        # A later test may be given the same port, and must not find what this one stored.
        self.addCleanup(self.cdp, "Storage.clearDataForOrigin", origin=origin,
                        storageTypes="local_storage")
        self.page.get(f"{origin}/" + (f"?view={view}" if view else "")
                      + (f"#{secret}" if secret else ""))

    def start(self, config="", view=None, **options):
        """Opens the console of a new cabinet, and returns its daemon."""
        daemon = self.virtual(config)
        self.server = self.web(daemon, **options)
        self.open(self.server, view)
        self.see("Live")
        return daemon

    def open_settings(self, config=""):
        self.server = self.scratch(config)
        self.open(self.server, "settings", ADMIN)
        self.see("The saved settings are in force.", "Difficulty of")
        return self.server.daemon

    def type(self, key, text):
        field = self.find(f"#key-{key}")
        if not field.is_displayed() and "preset" not in key:
            self.search(key.replace("-", " "))
        self.js("for (let fold = arguments[0]; fold = fold.parentElement.closest('details');)"
                "fold.open = true; arguments[0].select()", field)
        field.send_keys(text)

    def search(self, words):
        self.js("search.value = arguments[0]; search.dispatchEvent(new Event('input'))", words)

    def pick(self, selector, name, content):
        file = self.folder() / name
        file.write_bytes(content)
        self.find(selector).send_keys(str(file))

    def downloads(self):
        folder = self.folder()
        self.cdp("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        return lambda pattern: until(lambda: list(folder.glob(pattern)))[0].read_text()

    def find(self, selector):
        return self.page.find_element("css selector", selector)

    def text(self):
        return " ".join(self.js("return document.body.innerText").split())

    def see(self, *texts, timeout=15):
        for text in texts:
            try:
                until(lambda: text in self.text(), timeout)
            except AssertionError:
                self.fail(f"{text!r} is not in {self.text()!r}")

    def centre(self, selector):
        return self.js("""const element = document.querySelector(arguments[0]);
            element.scrollIntoView({ block: "nearest" });
            const box = element.getBoundingClientRect();
            return { x: box.x + box.width / 2, y: box.y + box.height / 2 }""", selector)

    def pad(self, number):
        return self.centre(f"#pads > :nth-child({number})")

    def touch(self, kind, *points):
        self.cdp("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=list(points))

    tapped_at = 0

    def tap_at(self, point):
        self.touch("Start", point)
        self.touch("End")

    def tap(self, label, wait=True):
        """Taps the button that has this label, as soon as it can be tapped and stands still."""
        time.sleep(max(0, self.tapped_at + DOUBLE_TAP - time.monotonic()) * wait)
        places = [None]

        def settled():
            places.append(self.js(PLACE_OF_BUTTON, label))
            return places[-1] == places[-2] and places[-1]

        self.tap_at(until(settled, 15))
        self.tapped_at = time.monotonic()

    def answer(self, label):
        until(self.find("#question").is_displayed)
        time.sleep(DOUBLE_TAP)
        self.tap(label)

    def key(self, code, key):
        for kind in "keyDown", "keyUp":
            self.cdp("Input.dispatchKeyEvent", type=kind, code=code, key=key,
                     text=key if kind == "keyDown" else "",
                     windowsVirtualKeyCode=32 if key == " " else 0)

    def choose(self, selector, value):
        self.find(f"{selector} [value='{value}']").click()

    def lit(self):
        return self.js("return [...pads.querySelectorAll('.lit b')].map(b => +b.textContent)")

    def look(self, state):
        """Checks that the page fits and that axe-core finds nothing. With SHOTS, saves pictures."""
        folder = os.environ.get("SHOTS")
        looks = [(DESKTOP, "dark"), (PHONE, "light")]
        for size, scheme in [(DESKTOP, "light"), (PHONE, "dark")] * bool(folder) + looks:
            self.resize(size)
            self.media(scheme)
            if folder:
                self.shoot(Path(folder, f"{state}-{size[0]}-{scheme}.png"), size)
            self.assertLessEqual(self.js("return document.querySelector('main').scrollWidth"),
                                 size[0], state)
            if (size, scheme) in looks:
                self.check_with_axe(state)

    def check_with_axe(self, state):
        if not self.js("return Boolean(window.axe)"):
            self.js(AXE.read_text())
        self.assertEqual(self.page.execute_async_script("""
            axe.run({ resultTypes: ["violations"] }).then(result => arguments[0](
                result.violations.flatMap(each => each.nodes.map(node =>
                    `${each.id}: ${node.html} ${node.failureSummary}`))))"""), [], state)

    def shoot(self, file, size):
        """Saves a picture of the whole view, with the part that needs scrolling."""
        self.resize((size[0], size[1] + self.js("""const main = document.querySelector("main");
            return main.scrollHeight - main.clientHeight""")))
        self.page.save_screenshot(str(file))
        self.resize(size)
