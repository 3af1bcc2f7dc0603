"""Drives the HTML page in headless Chromium, over its DevTools pipe.

Usage: browser_test.py PATH_TO_TSAT [FOLDER_FOR_SCREENSHOTS]
"""

import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TSAT = sys.argv[1]
SCREENSHOTS = Path(sys.argv[2]) if len(sys.argv) > 2 else None
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
SKIPPED = 77

MODELS = {
    "long": "var x[1..500]\nx[1]\nfor i in 1..499 { \"link {i}\": x[i] -> x[i + 1] }\n!x[500]\n",
    "wide": "var z, seat[1..4, 1..3]\nfor g in 1..4 { \"Guest {g} has a chair\": any(seat[g]) }\n"  # `z` keeps it from adding up
            "for c in 1..3 { all(v -> at_most_one(seat[g, c] for g in 1..4) for v in [z, !z]) }\n",
    "short": "var seat[1..4, 1..3]\nfor g in 1..4 { \"Guest {g} has a chair\": any(seat[g]) }\n"
            "for c in 1..3 { \"Chair {c} takes one guest\": at_most_one(seat[g, c] for g in 1..4) }\n",
    "hostile": "var `</script><img src=x>`\n"
               "\"</script><script>document.title = 'hacked'</script>\": `</script><img src=x>`\n"
               "!`</script><img src=x>`\n",
}


class Browser:
    def __init__(self, profile):
        commands, self.commands = os.pipe()
        self.replies, replies = os.pipe()
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                 "--disable-background-networking", "--disable-component-update",
                 "--remote-debugging-pipe", f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        # Chromium reads commands on descriptor 3 and replies on 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec chromium "$@" 3<&0 4>&1 >/dev/null', "sh", *flags],
                                        stdin=commands, stdout=replies, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(replies)
        self.unread = b""
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        self.call("Page.enable")
        self.call("Network.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.replies, 1 << 20)
            if not more:
                raise RuntimeError("Chromium has gone")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **params):
        os.write(self.commands, json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        while "id" not in (message := self.receive()):
            pass
        return message["result"]

    def open(self, page, width=1280, scheme="light", scripts=True):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=760, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.receive()

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"]["value"]

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def click_step(self, index):
        x, y = self.value(f"""{{ const step = document.querySelectorAll('.step')[{index}];
            step.scrollIntoView({{block: 'nearest'}});
            const box = step.getBoundingClientRect(); [box.x + 20, box.y + box.height / 2] }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key)

    def screenshot(self, name):
        if SCREENSHOTS:
            picture = self.call("Page.captureScreenshot", captureBeyondViewport=True)["data"]
            (SCREENSHOTS / f"{name}.png").write_bytes(base64.b64decode(picture))

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.wait()


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder, ignore_errors=True)
        shutil.copytree(EXAMPLES, cls.folder, dirs_exist_ok=True)
        for name, text in MODELS.items():
            (cls.folder / f"{name}.tsat").write_text(text)
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def open(self, model, **options):
        page = self.folder / f"{model}.html"
        subprocess.run([TSAT, "solve", model, "--format", "html", "-o", page], cwd=self.folder, check=False)
        self.browser.open(page, **options)
        return self.browser

    def test_a_click_or_a_key_lights_the_line_and_the_edge(self):
        browser = self.open("release.tsat")
        browser.click_step(1)
        self.assertEqual(browser.texts("li.lit code"), ["fips -> !legacy_tls"])
        self.assertEqual(browser.texts(".edge.lit"), ["[2]", "[2]"])
        browser.press("ArrowDown")
        self.assertEqual(browser.texts("li.lit .label"), ["Kiosks cannot be upgraded"])
        browser.screenshot("small")
        for _ in range(5):
            browser.press("ArrowUp")
        self.assertEqual(browser.texts(".edge.lit"), ["[1]"])
        requests = [e["params"]["request"]["url"] for e in browser.events if e.get("method") == "Network.requestWillBeSent"]
        self.assertEqual(len(requests), 1, requests)

    def test_a_step_in_a_folded_run_lights_the_fold_and_scrolls_to_its_line(self):
        browser = self.open("long.tsat", scheme="dark")
        browser.click_step(250)
        self.assertEqual(browser.texts("li.lit .label"), ["link 250"])
        self.assertEqual(len(browser.texts(".edge.fold.lit")), 2)
        self.assertTrue(browser.value("{ const top = document.querySelector('li.lit').getBoundingClientRect().top; top > 0 && top < innerHeight }"))
        self.assertEqual(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(17, 21, 27)")
        browser.screenshot("long")

    def test_a_wide_conflict_nests_its_cases_and_needs_no_script(self):
        browser = self.open("wide.tsat", scripts=False)
        self.assertTrue(browser.texts(".case .case .step"))
        self.assertEqual(len(browser.texts("li")), 7)
        self.assertTrue(browser.value("document.getElementById('keys').hidden"))
        browser.screenshot("wide")

    def test_a_sum_draws_its_totals_side_by_side(self):
        browser = self.open("short.tsat", scripts=False)
        self.assertEqual(browser.texts(".bar > *"), ["4", "3", "1"])
        needed, possible = browser.value("['.needed', '.possible'].map(kind => document.querySelector(kind).getBoundingClientRect().toJSON())")
        self.assertEqual(needed["bottom"], possible["bottom"])
        self.assertAlmostEqual(possible["height"] / needed["height"], 3 / 4, places=2)
        browser.screenshot("short")

    def test_a_grid_shows_its_beams_and_marks(self):
        browser = self.open("impossible.laser")
        browser.click_step(0)
        self.assertEqual(len(browser.texts(".mark.lit")), 1)
        self.assertTrue(browser.texts(".beam") and browser.texts(".mirror"))
        browser.screenshot("laser")

    def test_nothing_overflows_a_phone(self):
        for model in ("release.tsat", "long.tsat", "wide.tsat", "short.tsat", "possible.laser", "rota.tsat"):
            browser = self.open(model, width=360)
            self.assertLessEqual(browser.value("document.documentElement.scrollWidth"), 360, model)
            browser.screenshot(f"phone-{model}")

    def test_markup_in_names_and_labels_stays_text(self):
        browser = self.open("hostile.tsat")
        self.assertEqual(browser.value("[document.title, document.images.length, document.scripts.length]"), ["tsat: hostile.tsat", 0, 1])
        self.assertEqual(browser.texts(".label"), ["</script><script>document.title = 'hacked'</script>"])


if __name__ == "__main__":
    if not shutil.which("chromium"):
        print("Skipped: chromium is not installed.")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
