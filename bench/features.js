// Features as a user meets them: from the action until the page shows its result.
import { App, linkTo } from "../tests/browser/support/app.js";
import { host } from "../tests/browser/support/site.js";
import { design } from "./designs.js";
import { largestTemplate, launch, repeat, table } from "./tools.js";

/** Runs in the page. Times from the user's last event to the frame that shows every panel up to date. */
function addTimer() {
  let start = 0;
  for (const type of ["click", "input", "drop"]) addEventListener(type, (event) => (start = event.timeStamp), true);
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.settle = async (wanted) => {
    do await frame();
    while (document.querySelector("[aria-busy]") || !document.querySelector(wanted));
    return performance.now() - start;
  };
  window.arm = (wanted) => {
    const acted = new Promise((done) => ["click", "input", "drop"].forEach((type) => addEventListener(type, done, { once: true, capture: true })));
    window.result = acted.then(() => window.settle(wanted));
  };
}

async function time({ page }, act, wanted = "body") {
  await page.evaluate((wanted) => window.arm(wanted), wanted);
  await act();
  return page.evaluate(() => window.result);
}

async function open(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  await page.addInitScript(addTimer);
  await page.goto(address);
  return [new App(page), await page.evaluate(() => window.settle("body[data-live]"))];
}

async function features(browser, site, pools) {
  const [app, opening] = await open(browser, site.url + linkTo(design(pools)));
  const rows = [["Open a link, on a first visit", opening]];
  const measure = async (name, act, before = () => {}) => {
    rows.push([name, await repeat(7, async (run) => (await before(), await app.settled(), time(app, () => act(run))))]);
  };
  for (const title of ["Overview", "Node pools", "Network"]) {
    await measure(`Switch to ${title}`, () => app.section(title), () => app.section("Basics"));
  }
  await app.section("Basics");
  await measure("Type, until the code pane follows", (run) => app.set("cluster.name", `aks${run}`));
  await app.tab(/^Changes/);
  await app.button("Mark as deployed").click();
  await measure("Type, until the changes follow", (run) => app.set("cluster.name", `other${run}`));
  await app.page.keyboard.press("Control+k");
  await measure("Search", (run) => app.dialog.getByLabel("Search").fill(["max", "os_sku", "dns"][run % 3]));
  await app.closeDialog();
  await app.page.evaluate(() => (location.hash = "#/node-pools/1"));
  await app.row("nodePools[pool1].vmSize").getByRole("button", { name: /^Choose/ }).click();
  await measure("Search the VM sizes", (run) => app.dialog.getByRole("searchbox").fill(["D4", "E", "NC"][run % 3]));
  await app.page.close();
  return rows;
}

async function importLargest(browser, site) {
  const template = largestTemplate();
  if (!template) return;
  const [app] = await open(browser, site.url);
  const took = await repeat(5, async () => {
    const took = await time(app, () => app.drop({ "template.json": template }), "#dialog .note.good");
    await app.closeDialog();
    return took;
  });
  console.log(`\nThe largest corpus template (${template.length} bytes), from the drop to its report: ${Math.round(took)} ms.`);
}

/** Each edit is an undo step of its own, and every 100th waits for the worker and the save. */
async function memory(browser, site) {
  const [{ page }] = await open(browser, site.url);
  const session = await page.context().newCDPSession(page);
  const rows = [];
  for (let edits = 2_000; edits <= 10_000; edits += 2_000) {
    const wasm = await page.evaluate(async (from) => {
      for (let edit = from; edit < from + 2_000; edit++) {
        const input = document.querySelector(`[data-path="${edit % 2 ? "cluster.name" : "resourceGroup"}"]`);
        input.value = `name${edit}`;
        input.dispatchEvent(new Event("input", { bubbles: true }));
        await (edit % 100 ? Promise.resolve() : window.settle("body"));
      }
      const app = await import(new URL(document.getElementById("boot").dataset.js, location.href));
      return (await app.default()).memory.buffer.byteLength;
    }, edits);
    await session.send("HeapProfiler.collectGarbage");
    const [heap, dom] = await Promise.all([session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")]);
    rows.push([edits, wasm / 1e6, heap.usedSize / 1e6, dom.nodes, dom.jsEventListeners]);
  }
  table("Memory of the page", ["Edits", "wasm, MB", "JavaScript, MB", "DOM nodes", "Listeners"], rows);
}

export default async function inBrowser() {
  const [site, browser] = await Promise.all([host("dist"), launch()]);
  const [small, large] = [await features(browser, site, 3), await features(browser, site, 100)];
  table("Features in the browser, in ms", ["", "3 pools", "100 pools"], small.map((row, index) => [...row, large[index][1]]));
  await importLargest(browser, site);
  await memory(browser, site);
  await browser.close();
  site.stop();
}
