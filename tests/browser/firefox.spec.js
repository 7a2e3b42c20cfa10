import { expect, test } from "@playwright/test";
import { existsSync, mkdirSync } from "node:fs";
import { hasFirefox, withFirefox } from "./support/firefox.js";

test("the main journey works in Firefox by keyboard alone, 375 px wide at 200% zoom", async ({ baseURL }, info) => {
  test.skip(!hasFirefox, "Firefox is installed through micromamba, by ./dev test.");
  const downloads = info.outputPath("downloads");
  mkdirSync(downloads, { recursive: true });
  await withFirefox(downloads, async (firefox) => {
    await firefox.open(baseURL, 375);
    expect(await firefox.evaluate(() => [innerWidth, devicePixelRatio])).toEqual([375, 2]);

    await firefox.tabTo('[data-path="cluster.name"]');
    await firefox.type("aks-fox");
    await firefox.press("Control+k");
    await firefox.type("podcidr");
    await firefox.press("Enter");
    await firefox.shows('[data-path="cluster.networkProfile.podCidr"]:focus');
    await firefox.press("Control+a");
    await firefox.type("10.10.0.0/16");
    await firefox.shows(".counts", "1 error");
    await firefox.tabTo("main .finding.error button.small");
    await firefox.press("Enter");
    await firefox.shows(".counts", "0 errors");
    expect(await firefox.evaluate(() => document.querySelector("main").scrollWidth)).toBeLessThanOrEqual(375);

    await firefox.tabTo(".commands .primary", "Shift+Tab");
    await firefox.press("Enter");
    await firefox.tabTo("#export-download");
    await firefox.press("Enter");
    await expect.poll(() => existsSync(`${downloads}/aks-fox-bicep.zip`)).toBe(true);
  });
});
