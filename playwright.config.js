import { defineConfig } from "@playwright/test";
import { existsSync } from "node:fs";
import { BASE_URL } from "./tests/browser/support/site.js";

// A browser that is already installed; without one, Playwright looks for its own.
const executablePath =
  process.env.CHROMIUM ?? ["/usr/bin/chromium", "/usr/bin/chromium-browser", "/usr/bin/google-chrome"].find(existsSync);

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "target/browser-tests",
  globalSetup: "./tests/browser/support/site.js",
  fullyParallel: true,
  workers: 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: BASE_URL,
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    actionTimeout: 30_000,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
        "--disable-gpu",
        "--no-first-run",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
