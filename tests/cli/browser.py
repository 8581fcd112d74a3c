"""The report page in a real browser."""

import base64
import csv
import io
import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import unquote

from PIL import Image
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from harness import BINARY
from packages import require

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         "--window-size=1280,900"]


def glclbench(*arguments):
    return subprocess.run([BINARY, *map(str, arguments)], capture_output=True, encoding="utf-8",
                          timeout=120)


def start_browser():
    require("chromium-driver")
    options = webdriver.ChromeOptions()
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page:
    def __init__(self, browser, path):
        self.browser, self.path = browser, path

    def open(self, *arguments):
        done = glclbench("report", *arguments, "--out", self.path)
        assert done.returncode == 0, done.stderr
        self.browser.get("about:blank")
        self.browser.get(self.path.as_uri())

    def script(self, body, *arguments):
        return self.browser.execute_script(body, *arguments)

    def find(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        """Of the elements that are displayed."""
        return self.script("return [...document.querySelectorAll(arguments[0])].filter((node) =>"
                           " node.checkVisibility()).map((node) => node.innerText.trim())",
                           selector)

    def text(self, selector):
        return "\n".join(self.texts(selector))

    def rows(self, section):
        return [[cell.strip() for cell in row.split("\t")]
                for row in self.texts(f"#{section} tbody tr")]

    def click(self, selector, index=0):
        """Scrolls clear of the filters first, and waits for what the click sets off."""
        node = self.find(selector)[index]
        self.script("arguments[0].scrollIntoView({block: 'center'})", node)
        node.click()
        self.browser.execute_async_script(
            "requestAnimationFrame(() => setTimeout(arguments[0]))")

    def choose(self, name, text):
        Select(self.find(f"select[name={name}]")[0]).select_by_visible_text(text)

    def filters(self):
        """Each filter's choice, and all that it offers."""
        return self.script("return Object.fromEntries([...document.querySelectorAll('select')].map("
                           "(one) => [one.name, [one.value, [...one].map((o) => o.text)]]))")

    def chart(self, section, expression, index=0):
        canvas = self.find(f"#{section} .chart canvas")[index]
        return self.script(f"const chart = Chart.getChart(arguments[0]); return {expression}",
                           canvas)

    def lines(self, index=0, section="scaling"):
        return dict(self.chart(section, "chart.getSortedVisibleDatasetMetas().map((line) =>"
                               " [line.label, line._parsed.map((point) => point.y)])", index))

    def save(self, section, button):
        """What the button would download, and all text that was drawn for it."""
        return self.script("""
            const [drawn, {fillText}] = [[], CanvasRenderingContext2D.prototype];
            let saved;
            CanvasRenderingContext2D.prototype.fillText = function(text, ...rest) {
              drawn.push(text);
              fillText.call(this, text, ...rest);
            };
            HTMLAnchorElement.prototype.click = function() {
              [saved, window.savedAs] = [this.href, this.download];
            };
            arguments[0].click();
            delete HTMLAnchorElement.prototype.click;
            CanvasRenderingContext2D.prototype.fillText = fillText;
            return [saved.slice(saved.indexOf(',') + 1), drawn.join('\\n')];
        """, self.find(f"#{section} .save button")[button])

    def picture(self, section):
        content, text = self.save(section, 0)
        return Image.open(io.BytesIO(base64.b64decode(content))), text

    def numbers(self, section, index=0):
        return list(csv.DictReader(io.StringIO(unquote(self.save(section, 2 * index + 1)[0]))))

    def bars(self, section, index=0):
        return list(zip(*self.chart(
            section, "[chart.data.labels, chart.data.datasets[0].data]", index)))

    def follow(self, fragment):
        """As a link from elsewhere does."""
        self.browser.get("about:blank")
        self.browser.get(f"{self.path.as_uri()}#{fragment}")

    @contextmanager
    def on(self, width, scheme):
        command = self.browser.execute_cdp_cmd
        command("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": True})
        command("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        try:
            yield
        finally:
            command("Emulation.clearDeviceMetricsOverride", {})
            command("Emulation.setEmulatedMedia", {"features": []})

    def requests(self):
        events = [json.loads(entry["message"])["message"]
                  for entry in self.browser.get_log("performance")]
        return {event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"}
