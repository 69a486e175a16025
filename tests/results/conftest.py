"""A headless Chromium for the tests of the HTML report, driven by real input events."""

import itertools
import json
import os
import select
import shutil
import subprocess

import pytest

from small_project import command, write_report

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FLAGS = [
    *["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
    *["--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"],
    "--disable-smooth-scrolling",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]
# Chromium reads the DevTools protocol from file descriptor 3, and answers on 4.
WITH_PIPES = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
KEY_CODES = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36}
KEY_CODES |= {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
PATIENCE = 120  # seconds
# What a test's expressions can call. `isSeen` holds if the element is on screen and uncovered.
TOOLS = """
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const texts = (selector) => all(selector).map((each) => each.textContent);
const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
const isSeen = (element) => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const points = [[left + 3, top + 3], [right - 3, bottom - 3]];
  return points.every((point) => element.contains(document.elementFromPoint(...point)));
};
"""


class Browser:
    """A tab of Chromium. An error in the page's script fails the test that meets it."""

    def __init__(self, profile):
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        words = [CHROMIUM, *FLAGS, *as_root, f"--user-data-dir={profile}", "about:blank"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(["sh", "-c", WITH_PIPES, "sh", *words], bufsize=0, **pipes)
        self.ids, self.unread, self.events, self.tab = itertools.count(1), b"", set(), {}
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite"])
        target = self.send("Target.createTarget", url="about:blank")
        self.tab = self.send("Target.attachToTarget", **target, flatten=True)
        self.send("Page.enable")
        self.send("Runtime.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)

    def close(self):
        # Chromium exits when its pipe closes.
        self.process.communicate(timeout=PATIENCE)

    def send(self, method, **params):
        request = {"id": next(self.ids), "method": method, "params": params, **self.tab}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (answer := self.receive()).get("id") != request["id"]:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium is silent."
            chunk = self.process.stdout.read(1 << 16)
            assert chunk, "Chromium has exited."
            self.unread += chunk
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        assert message.get("method") != "Runtime.exceptionThrown", message
        self.events.add(message.get("method"))
        return message

    def open(self, url, width=1400, height=800, scheme="light", platform="Linux x86_64"):
        self.is_phone = width < 500
        screen = {"width": width, "height": height, "mobile": self.is_phone}
        self.send("Emulation.setDeviceMetricsOverride", **screen, deviceScaleFactor=1)
        self.send("Emulation.setTouchEmulationEnabled", enabled=self.is_phone)
        self.send("Emulation.setUserAgentOverride", userAgent="test", platform=platform)
        self.set_scheme(scheme)
        self.events.clear()
        self.send("Page.navigate", url=url)
        while "Page.loadEventFired" not in self.events:
            self.receive()
        self.send("Page.resetNavigationHistory")
        self("frame()")

    def set_scheme(self, scheme):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("Emulation.setEmulatedMedia", features=features)

    def __call__(self, script):
        """Return the value of a script's last expression, after awaiting it."""
        options = {"awaitPromise": True, "returnByValue": True}
        answer = self.send("Runtime.evaluate", expression=f"{{{TOOLS}{script}}}", **options)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector):
        return self(f"texts({json.dumps(selector)})")

    def click(self, selector, text=""):
        """Click, or on a phone tap, the first element that has this selector and this text."""
        point = self(f"""
            const found = all({json.dumps(selector)})
                .find((each) => each.textContent.includes({json.dumps(text)}));
            if (!isSeen(found)) found.scrollIntoView({{block: "center", inline: "center"}});
            const box = found.getBoundingClientRect();
            ({{x: box.x + box.width / 2, y: box.y + box.height / 2}})
        """)
        if self.is_phone:
            self("frame()")
            self.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
            self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        else:
            for event in ("mousePressed", "mouseReleased"):
                self.send(
                    "Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **point
                )
        self("frame().then(frame)")

    def press(self, *keys, shift=False):
        for key in keys:
            about = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key], "modifiers": 8 * shift}
            self.send(
                "Input.dispatchKeyEvent", type="keyDown", text="\r" * (key == "Enter"), **about
            )
            self.send("Input.dispatchKeyEvent", type="keyUp", **about)

    def type(self, selector, text):
        """Replace the text of a field."""
        self(f"one({json.dumps(selector)}).focus(); document.activeElement.select()")
        self.send("Input.insertText", text=text)

    def search(self, text):
        self.type("nav input", text)
        self("new Promise((resume) => setTimeout(resume, 160))")  # ends after the page's own timer

    def go(self, steps):
        """Go back or forward, which must stay within the page."""
        entries = self.send("Page.getNavigationHistory")
        assert 0 <= entries["currentIndex"] + steps < len(entries["entries"])
        self(f"""
            history.go({steps});
            new Promise((resume) => addEventListener("popstate", resume)).then(frame).then(frame)
        """)

    def open_everything(self):
        self("""(async () => {
            while (one("details:not([open])")) {
                all("details").forEach((each) => (each.open = true));
                await frame().then(frame);
            }
        })()""")


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    if not CHROMIUM or os.name != "posix":
        pytest.skip("These tests need Chromium on PATH, and a POSIX system.")
    browser = Browser(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def browse(browser, tmp_path, capsys):
    """Opens the page of some results, or of a report's file, and returns the browser."""
    numbers = itertools.count()

    def browse(report, *, baseline=None, fragment="", head=None, **screen):
        page = tmp_path / f"page{next(numbers)}.html"
        if isinstance(report, list):
            report = write_report(tmp_path / "r.json", report, **(head or {}))
        if isinstance(baseline, list):
            baseline = write_report(tmp_path / "old.json", baseline)
        old = ["--baseline", baseline] if baseline else []
        assert command(capsys, "report", report, "-o", page, *old) == (0, "")
        browser.open(page.as_uri() + fragment, **screen)
        return browser

    return browse
