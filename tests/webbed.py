"""A real `oldensim serve` on loopback, and a visitor with a browser."""

import os
import re
import subprocess
import sys

import httpx2

EXPECTED = "Failed to load resource"  # what Chromium logs for a refusal
# Or Chromium itself would call on other hosts.
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-proxy-server"]
OFFLINE += ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Site:
    def __init__(self, home, *options):
        self.home, self.options, self.port = home, options, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "oldensim", "serve", "--no-browser", "--port", str(self.port), *self.options]
        env = os.environ | {"OLDENSIM_HOME": str(self.home), "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8")
        found = next(filter(None, (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)))
        self.address, self.port = found[0], int(found[1])
        self.api = httpx2.Client(base_url=f"{self.address}/api", timeout=120, trust_env=False)

    def stop(self):
        """With no chance to save anything."""
        self.api.close()
        self.process.kill()
        self.process.communicate()


class Visitor:
    """Notes each console error, and each request to anywhere but the site."""

    def __init__(self, browser, site, **settings):
        self.site, self.faults = site, []
        settings = {
            "viewport": {"width": 1440, "height": 900},
            "locale": "en-US",
            "reduced_motion": "reduce",
        } | settings
        self.context = browser.new_context(base_url=site.address, **settings)
        self.context.set_default_timeout(60_000)
        self.context.on("request", lambda request: self._note_stray(request.url))
        self.page = self.context.new_page()
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))

    def _note_stray(self, address):
        if not address.startswith((self.site.address, "data:", "blob:")):
            self.faults.append(f"fetched {address}")

    def open(self, screen):
        self.page.goto(f"/#/{screen}")
        return self.page

    def forgive_refusals(self):
        """For a test of bad input."""
        self.faults[:] = [fault for fault in self.faults if EXPECTED not in fault]

    def point(self, spot, towards=None):
        """The page's coordinates of a hex's centre, or of a place inside it on the side of another hex."""
        x, y = self._centre(spot)
        if towards is None:
            return x, y
        far_x, far_y = self._centre(towards)
        return x + (far_x - x) * 0.35, y + (far_y - y) * 0.35

    def _centre(self, spot):
        hexagon = self.page.locator(f'.board [data-hex="{spot[0]},{spot[1]}"]').first
        hexagon.scroll_into_view_if_needed()
        box = hexagon.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hover(self, spot, towards=None):
        self.page.mouse.move(*self.point(spot, towards))

    def click(self, spot, towards=None):
        self.page.mouse.click(*self.point(spot, towards))

    def drag(self, start, end):
        self.hover(start)
        self.page.mouse.down()
        self.page.mouse.move(*self.point(end), steps=4)
        self.page.mouse.up()
