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
    "month": 'var shift[["Annabel", "Bartholomew", "Cat", "Dan", "Eve"], 1..28] in ["off", "early", "night"]\n'
             'for d in 1..28 { shift["Cat", d] == ["early", "night"][d % 2] }\n',
    "fortnight": 'var shift[["Annabel", "Bartholomew"], 1..14] in ["morning", "afternoon"]\n',
    "sparse": "var x[1..37, 1..50]; var n in 0..9\nfor i in 1..7 { x[5 * i, i] }\n\"Keep n high\": maximize n\n"
              "\"Granted\": prefer x[5, 1]\n\"Refused\": prefer !x[10, 2]\n",
    "names": 'let p = "a-very-long-common-prefix-of-every-package-name-"\nvar use[[p + "one", p + "two"]]\n'
             'use[p + "one"]\nuse[p + "one"] -> use[p + "two"]\n!use[p + "two"]\n',
    "twice": "var a, b\na\n!a\nb\n!b\n",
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

    def open(self, page, width=1280, scheme="light", scripts=True, media="screen"):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=760, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", media=media, features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.receive()

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"]["value"]

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def each(self, selector, expression):
        """Of each visible element `e`, whose rectangle is `box`."""
        return self.value(f"""[...document.querySelectorAll({json.dumps(selector)})].filter(e => e.checkVisibility())
            .map(e => {{ const box = e.getBoundingClientRect(); return {expression} }})""")

    def click_step(self, index):
        self.click(".step", index)

    def click(self, selector, index):
        x, y = self.value(f"""{{ const target = document.querySelectorAll({json.dumps(selector)})[{index}];
            target.scrollIntoView({{block: 'nearest'}});
            const box = target.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}""")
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

    def open(self, model, command=("solve",), **options):
        page = self.folder / f"{model}.html"
        subprocess.run([TSAT, *command, model, "--format", "html", "-o", page], cwd=self.folder, check=False)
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
        self.assertTrue(browser.value("!document.querySelector('.hint').checkVisibility()"))
        browser.screenshot("wide")

    def test_a_sum_draws_its_totals_side_by_side(self):
        browser = self.open("short.tsat", scripts=False)
        self.assertEqual(browser.texts(".bar > *"), ["4", "3", "1"])
        needed, possible = browser.value("['.needed', '.possible'].map(kind => document.querySelector(kind).getBoundingClientRect().toJSON())")
        self.assertEqual(needed["bottom"], possible["bottom"])
        self.assertAlmostEqual(possible["height"] / needed["height"], 3 / 4, places=2)
        browser.screenshot("short")

    def test_a_grid_marks_each_shooter_of_a_rule_and_its_beams_follow_the_step(self):
        browser = self.open("impossible.laser")
        strong_beams = "getComputedStyle(e).opacity == 1"
        all_beams = sum(browser.each(".beam", strong_beams))
        browser.click_step(0)
        self.assertEqual(browser.texts(".mark.lit"), ["1", "1,2,3"])
        self.assertIn(sum(browser.each(".beam", strong_beams)), range(1, all_beams))
        self.assertIn("Choose a step", browser.texts(".grid p")[0])
        browser.screenshot("laser")

    def test_a_rota_is_a_table_with_colours_and_a_fixed_first_column(self):
        for width in (1280, 390):
            browser = self.open("month.tsat", width=width)
            cells = browser.each("td", "[e.textContent.trim(), getComputedStyle(e).backgroundColor]")
            self.assertEqual(len(cells), 5 * 28)
            self.assertEqual((len({tuple(cell) for cell in cells}), len({colour for _, colour in cells})), (3, 3))
            browser.value("document.querySelector('.wide').scrollLeft = 5000")
            self.assertTrue(all(browser.each("tbody th", "box.left >= 0 && box.height < 40")))
            browser.screenshot(f"month-{width}")

    def test_paper_is_light_and_holds_every_column(self):
        for model, cells in (("fortnight.tsat", 2 * 14), ("ward/ward.tsat", 16 * 28)):
            browser = self.open(model, width=718, scheme="dark", media="print")  # A4 within its margins
            self.assertEqual(browser.each("td", "box.right <= 718 && box.height > 10"), [True] * cells)
            self.assertEqual(browser.value("getComputedStyle(document.body).backgroundColor"), "rgb(255, 255, 255)")
        browser.screenshot("paper")
        browser = self.open("release.tsat", scheme="dark", media="print")
        self.assertEqual(browser.each(".hint", "1"), [])
        self.assertEqual(set(browser.each("li, .step", "getComputedStyle(e).breakInside")), {"avoid"})

    def test_on_a_phone_the_rule_appears_under_its_step(self):
        browser = self.open("long.tsat", width=390)
        browser.click_step(250)
        self.assertEqual(browser.each(".step.lit + .under .label", "[e.textContent, box.top > 0 && box.bottom < innerHeight]"), [["link 250", True]])
        browser.screenshot("under")

    def test_keys_move_among_numbered_steps_only_where_the_focus_is(self):
        browser = self.open("long.tsat")
        browser.press("ArrowDown")
        self.assertEqual(browser.texts(".lit"), [])
        browser.click_step(0)
        for key, number in (("End", 501), ("ArrowUp", 500), ("PageUp", 490), ("Home", 1), ("PageDown", 11)):
            browser.press(key)
            self.assertEqual(browser.texts(".step.lit .number"), [f"{number}."])

    def test_pictures_scroll_and_stay_readable(self):
        (self.folder / "broad.laser").write_text("1\n5 50\n" + ("-" + "." * 49 + "\n" + "#" * 50 + "\n") * 2 + "-" + "." * 49 + "\n")
        browser = self.open("broad.laser", width=390)
        self.assertIn("c50", browser.texts(".axis"))
        self.assertGreater(min(browser.each(".axis", "box.height")), 10)
        browser = self.open("names.tsat", width=390)
        labels = browser.texts(".node text")
        self.assertEqual(len(set(labels)), 4)
        self.assertGreater(min(browser.each(".node text", "box.height")), 10)
        browser.screenshot("names")

    def test_a_rule_or_an_arrow_lights_its_steps(self):
        browser = self.open("release.tsat")
        browser.click(".rules li", 2)
        self.assertEqual(browser.texts(".step.lit .number"), ["3."])
        browser.click(".edge text", 0)
        self.assertEqual(browser.texts(".step.lit .number"), ["2."])

    def test_a_solution_leads_with_what_is_on_and_lists_its_goals(self):
        (self.folder / "old.json").write_text('{"n": 9, "x": {"5": {"1": false}}}')
        browser = self.open("sparse.tsat", command=("solve", "--near", "old.json"))
        self.assertEqual(browser.texts(".on code"), [f"x[{5 * i}, {i}]" for i in range(1, 8)])
        self.assertEqual((browser.texts(".granted .label"), browser.texts(".refused .label")), (["Granted"], ["Refused"]))
        self.assertEqual(browser.texts(".objectives p"), ["Keep n high: 9, the most possible"])
        self.assertEqual(browser.texts(".changes th"), ["x[5, 1]"])
        browser.screenshot("sparse")

    def test_why_and_repair_have_pages(self):
        browser = self.open("party.tsat", command=("why", "!bob"))
        browser.click_step(1)
        self.assertEqual(browser.texts("li.lit .label"), ["Ann and Bob have fallen out"])
        browser = self.open("twice.tsat", command=("repair",))
        self.assertEqual(browser.texts(".drops code"), ["!a", "!b"])
        browser.click_step(3)
        self.assertEqual(browser.texts("li.lit code"), ["!b"])
        browser.screenshot("repair")

    def test_nothing_overflows_a_phone(self):
        for model in ("release.tsat", "long.tsat", "wide.tsat", "short.tsat", "possible.laser", "rota.tsat", "names.tsat", "month.tsat"):
            browser = self.open(model, width=360)
            self.assertLessEqual(browser.value("document.documentElement.scrollWidth"), 360, model)
            browser.screenshot(f"phone-{model}")

    def test_markup_in_names_and_labels_stays_text(self):
        browser = self.open("hostile.tsat")
        self.assertEqual(browser.value("[document.title, document.images.length, document.scripts.length]"), ["tsat: hostile.tsat", 0, 1])
        self.assertEqual(browser.texts("li .label"), ["</script><script>document.title = 'hacked'</script>"])


if __name__ == "__main__":
    if not shutil.which("chromium"):
        print("Skipped: chromium is not installed.")
        sys.exit(SKIPPED)
    unittest.main(argv=sys.argv[:1])
