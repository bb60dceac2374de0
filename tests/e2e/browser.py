"""Drives the web client in headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from harness import PASSWORD, wait_until

CHROMIUM_FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
    "--disable-background-networking", "--disable-component-update", "--no-proxy-server",
    "--disable-dev-shm-usage", "--ignore-certificate-errors",
    "--host-resolver-rules=MAP *.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
]


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in CHROMIUM_FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver = webdriver.Chrome(options=options,
                                       service=Service(shutil.which("chromedriver")))

    def resize(self, width, height, has_touch=False):
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": has_touch})
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width,
            "height": height,
            "mobile": has_touch,
            "deviceScaleFactor": 1 + has_touch
        })

    def open(self, url, width=1280, height=800, has_touch=False):
        self.driver.get("about:blank")
        self.read_console_log()
        self.resize(width, height, has_touch)
        self.driver.get(url)
        return self

    def read_console_log(self):
        """Returns the console messages logged since the previous call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def find_element(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    @property
    def lines(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('.xterm-rows > div')].map(r => r.textContent)")

    @property
    def text(self):
        return "\n".join(self.lines).replace("\xa0", " ")

    def wait_until(self, condition):
        return wait_until(condition, lambda: f"timed out; page text:\n{self.text}\n"
                                             f"console log: {self.read_console_log()}")

    def wait_for_text(self, text):
        self.wait_until(lambda: text in self.text)

    def send(self, keys):
        self.driver.switch_to.active_element.send_keys(keys.replace("\r", Keys.ENTER))

    def tap(self, selector):
        box = self.find_element(selector).rect
        touch_point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for event_type, touch_points in ("touchStart", [touch_point]), ("touchEnd", []):
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": event_type, "touchPoints": touch_points})

    def answer_prompt(self, prompt, text):
        self.wait_until(lambda: prompt in self.text.rstrip().rpartition("\n")[2])
        self.send(text + "\r")

    def sign_up(self, name):
        self.answer_prompt("Name:", name)
        self.answer_prompt("New password:", PASSWORD)
        self.answer_prompt("Repeat password:", PASSWORD)
        self.answer_prompt("Class", "")
        self.wait_for_text("Test Room")
        return self

    def log_in(self, name):
        self.answer_prompt("Name:", name)
        self.answer_prompt("Password:", PASSWORD)
        self.wait_for_text("Test Room")
