// The browser under test: Debian's Chromium, or its Firefox with TEST_BROWSER=firefox.

import { execSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

const pathOf = (program) => execSync(`command -v ${program}`, { encoding: "utf8" }).trim();

export function launch() {
  // This channel drives a stock Firefox by WebDriver BiDi, where the default needs a patched one.
  return IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: pathOf("firefox-esr") })
    : chromium.launch({
        executablePath: pathOf("chromium"),
        args: ["--disable-gpu", "--disable-quic"],
      });
}
