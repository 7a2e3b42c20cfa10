import { execFileSync } from "node:child_process";
import { expect, test } from "./support/fixtures.js";

/** What the generator of samples prints: one JSON value on each line. */
function samples(...flags) {
  const command = ["run", "-q", "-p", "xtask", "--", "sample", ...flags];
  const lines = execFileSync("cargo", command, { encoding: "utf8", maxBuffer: 1 << 28 }).trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

/** A path without the names and positions of its rows. */
const general = (path) => path.replace(/\[[^\]]*\]/g, "");

/** Opens every row on the page in turn, and gives the path of each control that can be used. */
async function controlsOnPage() {
  const paths = new Set();
  const opened = new Set();
  for (;;) {
    for (const element of document.querySelectorAll("main [data-path]")) {
      const usable = ":is(input, select, textarea, button):enabled";
      const isUsable = element.matches(usable) || element.querySelector(usable);
      if (isUsable && element.checkVisibility()) paths.add(element.dataset.path);
    }
    // The innermost first, since opening a row closes its siblings.
    const closed = [...document.querySelectorAll(".opener[aria-expanded=false]")].filter((row) => !opened.has(row.id));
    const next = closed.sort((a, b) => b.id.split("/").length - a.id.split("/").length)[0];
    if (!next) return [...paths];
    opened.add(next.id);
    next.click();
    await new Promise((resolve) => setTimeout(resolve));
  }
}

test("every catalogued field has a control, and showing them changes nothing", async ({ app, page }) => {
  test.slow(); // It may have to compile the generator of samples.
  const [design] = samples();
  await app.open(design);
  await app.section("Basics");
  await app.filter("All");
  const found = new Set();
  for (const link of (await page.getByRole("navigation").getByRole("link").all()).slice(1)) {
    await link.click();
    for (const path of await page.evaluate(controlsOnPage)) found.add(general(path));
  }
  const wanted = samples("--each").map(({ path }) => general(path));
  expect(wanted.length).toBeGreaterThan(329);
  // The format's version is not the user's to choose.
  expect(wanted.filter((path) => !found.has(path) && path !== "format")).toEqual([]);
  expect(await app.design()).toEqual(design);
});
