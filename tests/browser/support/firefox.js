// Playwright drives only its own build of Firefox, so the released one is driven over WebDriver.
import { expect } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { ORIGIN } from "./site.js";

const TOOLS = `${process.env.AKS_TOOLS}/firefox/bin`;

export const hasFirefox = existsSync(`${TOOLS}/geckodriver`);

/** WebDriver's codes for keys that are no character. */
const KEYS = { Tab: "\uE004", Enter: "\uE007", Shift: "\uE008", Control: "\uE009", Escape: "\uE00C" };

/** Runs `use` with a Firefox at 200% zoom that saves its downloads in a folder. */
export async function withFirefox(downloads, use) {
  const driver = spawn(`${TOOLS}/geckodriver`, ["--port=0", "--websocket-port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [greeting] = await once(createInterface(driver.stdout), "line");
  let address = `http://127.0.0.1:${greeting.match(/:(\d+)$/)[1]}/session`;
  const call = async (path, body, method = "POST") => {
    const response = await fetch(address + path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  try {
    // Firefox's own background requests end at the test's server, which refuses them.
    const proxy = { proxyType: "manual", httpProxy: new URL(ORIGIN).host, sslProxy: new URL(ORIGIN).host };
    const prefs = {
      "network.dns.disabled": true,
      "network.proxy.failover_direct": false,
      "network.proxy.allow_bypass": false,
      "browser.link.open_newwindow.restriction": 2,
      "ui.textScaleFactor": 200,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    };
    const options = { binary: `${TOOLS}/FirefoxApp/firefox`, args: ["-headless"], prefs };
    const { sessionId } = await call("", { capabilities: { alwaysMatch: { proxy, "moz:firefoxOptions": options } } });
    address += `/${sessionId}`;
    try {
      await use(new Firefox(call));
    } finally {
      await call("", undefined, "DELETE");
    }
  } finally {
    driver.kill();
  }
}

class Firefox {
  constructor(call) {
    this.call = call;
  }

  /** An ordinary window cannot be as narrow as a phone, but a pop-up can. */
  async open(url, width) {
    const first = await this.call("/window", undefined, "GET");
    await this.evaluate(() => void window.open("about:blank", "", "popup"));
    const handles = await this.call("/window/handles", undefined, "GET");
    await this.call("/window", { handle: handles.find((handle) => handle !== first) });
    await this.call("/window/rect", { width, height: 700 });
    await this.call("/url", { url });
    await this.shows("body[data-live]");
  }

  evaluate(inPage, ...args) {
    return this.call("/execute/sync", { script: `return (${inPage})(...arguments)`, args });
  }

  /** Waits for an element with some text, in a page whose panels have caught up. */
  async shows(selector, text = "") {
    const read = (selector) => !document.querySelector("[aria-busy]") && [document.querySelector(selector)?.textContent];
    await expect.poll(() => this.evaluate(read, selector)).toEqual([expect.stringContaining(text)]);
  }

  /** Presses a key, or a chord such as `Control+k`. */
  async press(chord) {
    const keys = chord.split("+").map((key) => KEYS[key] ?? key);
    const actions = [...keys.map((value) => ({ type: "keyDown", value })), ...keys.map((value) => ({ type: "keyUp", value }))];
    await this.call("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async type(text) {
    for (const letter of text) await this.press(letter);
  }

  async tabTo(selector, key = "Tab") {
    await this.shows(selector);
    for (let presses = 0; !(await this.evaluate((it) => document.activeElement.matches(it), selector)); presses++) {
      expect(presses, `presses of Tab to ${selector}`).toBeLessThan(60);
      await this.press(key);
    }
  }
}
