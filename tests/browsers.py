"""Real browsers, without a network. Each gives `new_page()`, with the same few methods.

Playwright cannot drive Debian's Firefox, so that one is spoken to in WebDriver BiDi.
"""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.support import skip_outside_ci

_KEYS = {"Tab": "\ue004", "Shift": "\ue008", "Space": " "}


def until(condition):
    for _ in range(1200):
        if result := condition():
            return result
        time.sleep(0.05)
    raise TimeoutError


@contextmanager
def chromium(folder):
    """Downloads go to `folder`."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=_program("chromium"), downloads_path=folder
        )
        yield browser.new_context(offline=True)


@contextmanager
def firefox(folder):
    profile = folder.with_name(f"{folder.name}-profile")
    profile.mkdir()
    preferences = {
        "network.dns.disabled": True,
        "browser.download.alwaysOpenPanel": False,  # it would take the focus from the page
        "browser.download.panel.shown": True,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
    }
    lines = (f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [_program("firefox-esr"), "--headless", "--profile", profile]
    with subprocess.Popen([*command, "--remote-debugging-port", "0"]) as process:
        try:
            address = profile / "WebDriverBiDiServer.json"
            server = json.loads(until(lambda: address.exists() and address.read_text()))
            with connect("ws://{ws_host}:{ws_port}/session".format(**server), proxy=None) as socket:
                _send(socket, "session.new", capabilities={})
                yield SimpleNamespace(new_page=lambda: _FirefoxPage(socket))
        finally:
            process.terminate()


def _program(name):
    return shutil.which(name) or skip_outside_ci(f"needs {name}")


def _send(socket, method, **params):
    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
    reply = json.loads(socket.recv(120))
    assert reply["type"] == "success", reply
    return reply["result"]


class _FirefoxPage:
    def __init__(self, socket):
        self.socket, self.keyboard = socket, self
        self.context = _send(socket, "browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        return _send(self.socket, method, context=self.context, **params)

    def _act(self, kind, actions):
        self._send("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def goto(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete")

    def bring_to_front(self):
        self._send("browsingContext.activate")

    def set_viewport_size(self, size):
        self._send("browsingContext.setViewport", viewport=size)

    def evaluate(self, expression):
        script = {"expression": f"JSON.stringify(({expression}) ?? null)", "awaitPromise": False}
        reply = _send(self.socket, "script.evaluate", target={"context": self.context}, **script)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        box = self.evaluate(f"{element}.getClientRects()[0]")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [{"type": "pointerMove", **middle}, *presses])

    def press(self, keys):
        values = [_KEYS.get(key, key) for key in keys.split("+")]
        kinds = ("keyDown", "keyUp")
        self._act("key", [{"type": kind, "value": value} for kind in kinds for value in values])
