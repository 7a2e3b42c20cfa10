// No action loses work.
import { App, linkTo } from "./support/app.js";
import { file, small } from "./support/designs.js";
import { expect, test } from "./support/fixtures.js";

const NAME = "cluster.name";
const RANGES = "cluster.apiServerAccessProfile.authorizedIPRanges";
const SERVICES = "cluster.networkProfile.serviceCidr";
const done = (app) => app.button("Done", app.dialog).click();
const names = async (app) => (await app.drafts()).map(({ spec }) => spec.cluster.name);
const livePools = () => JSON.parse(file("az-aks-show.json")).agentPoolProfiles;

/** A running cluster with one change that would replace it. */
async function openPendingReplacement(app) {
  await app.open();
  await app.drop({ "show.json": file("az-aks-show.json") });
  await done(app);
  await app.page.getByLabel("Target").selectOption("terraform");
  await app.section("Network");
  await app.set(SERVICES, "10.0.0.0/20");
  await app.tab("Changes");
  await expect(app.panel("changes")).toContainText("Replaces the cluster");
}

const ways = {
  "a dropped file": async (app) => (await app.drop({ "small.json": JSON.stringify(small()) }), done(app)),
  "a pasted link": (app) => app.paste(`<https://example.test/${linkTo(small())}>.`),
  "a link given to Import": async (app) => {
    await app.button("Import").click();
    await app.dialog.getByLabel("Or paste").fill(linkTo(small()));
    await app.button("Import the text").click();
  },
};
for (const [way, open] of Object.entries(ways)) {
  test(`${way} opens as a new draft`, async ({ app, page }) => {
    await app.open();
    await app.set(NAME, "mine");
    await open(app);
    await expect(page.locator(".draft")).toHaveText("aks-small");
    await app.reload();
    await expect(page.locator(".draft")).toHaveText("aks-small");
    expect(await names(app)).toEqual(["mine", "aks-small"]);
  });
}

test("{ } twice gives back a reference, a list with a parameter, and a parameter", async ({ app }) => {
  await app.open();
  await app.preset("Production");
  const before = await app.design();
  await app.section("API server access");
  const buttons = app.row(RANGES).getByRole("button", { name: /^Use a parameter/ });
  for (const button of [buttons.last(), buttons.first()]) {
    await button.click();
    expect(await app.design()).not.toEqual(before);
    await button.click();
    expect(await app.design()).toEqual(before);
  }
  await app.section("apps");
  await app.button("Use a parameter for Node subnet").dblclick({ delay: 40 });
  expect(await app.design()).toEqual(before);
});

test("your own link and each copy are drafts of their own", async ({ app, page }) => {
  await app.open();
  await app.set(NAME, "mine");
  await app.open(await app.link());
  await expect(page.locator(".draft")).toHaveText("mine (2)");
  await app.section("Basics");
  await app.set(NAME, "edited");
  for (let copy = 0; copy < 2; copy++) {
    await page.locator(".draft").click();
    await app.button("mine", app.dialog).click();
    await page.locator(".draft").click();
    await app.button("Make a copy").click();
    await app.closeDialog();
  }
  await expect(page.locator(".draft")).toHaveText("mine (copy 2)");
  expect(await names(app)).toEqual(["mine", "edited", "mine", "mine"]);
});

test("a deleted draft does not return from another tab", async ({ app, page, context }) => {
  await app.open();
  await app.set(NAME, "doomed");
  await app.saved();
  const second = await new App(await context.newPage()).open();
  await app.open(small());
  await page.locator(".draft").click();
  page.once("dialog", (question) => question.accept());
  await app.button("Delete doomed").click();
  await expect(second.notices).toContainText("deleted in another tab");
  await second.reload();
  expect(await names(app)).toEqual(["aks-small"]);
});

test("the baseline survives Mark as deployed, Stop comparing and importing your own YAML", async ({ app, page }) => {
  await openPendingReplacement(app);
  for (const button of ["Mark as deployed", "Stop comparing"]) {
    await app.button(button).click();
    await expect(page.getByRole("complementary")).not.toContainText("Replaces the cluster");
    await app.button("Undo").click();
    await expect(app.panel("changes")).toContainText("Replaces the cluster");
  }
  await app.drop({ "design.yaml": JSON.stringify(await app.design()) });
  await done(app);
  await page.locator(".draft").click();
  await app.button("aks-live", app.dialog).click();
  await expect(app.panel("changes")).toContainText("Replaces the cluster");
});

test("comparing with a list of pools hides no pending change", async ({ app }) => {
  await openPendingReplacement(app);
  await app.button("Compare with a file…").click();
  await app.drop({ "pools.json": JSON.stringify(livePools()) });
  await done(app);
  await app.settled();
  await expect(app.panel("changes")).toContainText("Replaces the cluster");
  await app.button("Export").click();
  await expect(app.dialog).toContainText("1 destructive change");
});

test("a list of pools asks before it discards an edit, or if it is another cluster's", async ({ app }) => {
  await openPendingReplacement(app);
  await app.section("work");
  await app.set("nodePools[work].vmSize", "Standard_D16ds_v5");
  const edited = await app.design();
  const cluster = "/subscriptions/0/resourceGroups/rg/providers/Microsoft.ContainerService/managedClusters/aks-other";
  const foreign = { id: `${cluster}/agentPools/extra`, name: "extra", mode: "User", count: 1, vmSize: "Standard_D8ds_v5" };
  for (const [pools, question] of [[[foreign], "aks-other"], [livePools(), "Standard_D16ds_v5"]]) {
    await app.drop({ "pools.json": JSON.stringify(pools) });
    await expect(app.dialog).toContainText(question);
    await app.button("Cancel", app.dialog).click();
    expect(await app.design()).toEqual(edited);
  }
  await app.drop({ "pools.json": JSON.stringify(livePools()) });
  await app.button("Add anyway").click();
  await done(app);
  await expect(app.field("nodePools[work].vmSize")).not.toHaveValue("Standard_D16ds_v5");
  await app.button("Undo").click();
  expect(await app.design()).toEqual(edited);
});

test("a double click on Remove, × or Revert acts once", async ({ app }) => {
  const pools = ["system", "one", "two", "three"].map((name) => ({ ...small().nodePools[0], name }));
  await app.open(small({ nodePools: pools, cluster: { ...small().cluster, tags: { a: "1", b: "2", c: "3" } } }));
  // Long enough between the clicks for the next row to take the place of the first.
  const twice = async (button) => {
    await button.click();
    await app.settled();
    await app.page.mouse.down({ clickCount: 2 });
    await app.page.mouse.up({ clickCount: 2 });
  };
  await app.tab("Changes");
  await app.button("Mark as deployed").click();
  await app.section("Basics");
  await twice(app.button("Remove Tags: value of a"));
  await app.section("Node pools");
  await twice(app.button("Remove one"));
  const { cluster, nodePools } = await app.design();
  expect([cluster.tags, nodePools.map(({ name }) => name)]).toEqual([{ b: "2", c: "3" }, ["system", "two", "three"]]);

  await app.button("Mark as deployed").click();
  await app.section("Basics");
  for (const tag of ["b", "c"]) await app.set(`cluster.tags.${tag}`, "9");
  await twice(app.button("Revert cluster.tags.b"));
  expect((await app.design()).cluster.tags).toEqual({ b: "2", c: "9" });
});

test("arrowing through a reference creates nothing, and loses no ID", async ({ app, page }) => {
  await app.open("#/node-pools/1");
  const { subnets } = await app.design();
  await app.field("nodePools[apps].vnetSubnetID").focus();
  for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowDown");
  await app.form.getByLabel("Node subnet: ID").fill("/subscriptions/x");
  await app.field("nodePools[apps].vnetSubnetID").focus();
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  await expect(app.form.getByLabel("Node subnet: ID")).toHaveValue("/subscriptions/x");
  expect((await app.design()).subnets).toEqual(subnets);
});

test("the browser is asked to keep the storage, once there is a draft", async ({ app, page }) => {
  await page.addInitScript(() => {
    window.asked = 0;
    StorageManager.prototype.persist = async () => ++window.asked > 0;
  });
  await app.open();
  await app.settled();
  expect(await page.evaluate(() => window.asked)).toBe(0);
  for (const name of ["one", "two"]) {
    await app.set(NAME, name);
    await expect.poll(() => names(app)).toEqual([name]);
  }
  expect(await page.evaluate(() => window.asked)).toBe(1);
});

test("spaces around a pasted value stay out of the design, and those between words go in", async ({ app, page }) => {
  await app.open();
  await app.set("location", " northeurope\u00a0");
  await app.button("Add to Tags").click();
  await page.keyboard.type("cost centre");
  await app.section("Identity and roles");
  await app.filter("All");
  await app.button("Add grant").click();
  await app.field("grants[0].role").pressSequentially("Network Contributor ");
  expect(await app.design()).toMatchObject({
    location: "northeurope",
    cluster: { tags: { "cost centre": "" } },
    grants: [{ role: "Network Contributor" }],
  });
});

test("a double click on ↺ only empties the field", async ({ app }) => {
  await app.open("#/node-pools/1");
  // The help comes from the worker, and moves the button.
  await app.settled();
  await app.button("Reset Maximum nodes").dblclick({ delay: 60 });
  const design = await app.design();
  expect([design.nodePools[1].maxCount, design.parameters]).toEqual([undefined, undefined]);
});

test("a pool's page stays with its pool when Undo brings back another", async ({ app, page }) => {
  await app.open("#/node-pools");
  await app.button("Remove system").click();
  await app.section("apps");
  await app.field("nodePools[apps].maxCount").click();
  await page.keyboard.press("Control+z");
  await expect(page).toHaveURL(/node-pools\/1$/);
  await expect(app.form.getByRole("heading", { level: 1 })).toHaveText("Pool apps");
});

test("no key is lost where no frame comes between it and what follows", async ({ app, page }) => {
  await app.open();
  await app.field("cluster.name").fill("");
  await app.settled();
  await page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await page.keyboard.type("aks-qu");
  await page.keyboard.insertText("i");
  await page.keyboard.insertText("ck");
  await expect(app.field("cluster.name")).toHaveValue("aks-quick");
  await app.reload();
  await expect(app.field("cluster.name")).toHaveValue("aks-quick");

  await page.evaluate(() => (window.requestAnimationFrame = () => 0));
  await app.field("cluster.dnsPrefix").focus();
  await page.keyboard.insertText("x");
  const typed = await app.field("cluster.dnsPrefix").inputValue();
  await page.evaluate(() => (location.hash = "#/network"));
  await expect.poll(async () => (await app.drafts())[0].spec.cluster.dnsPrefix).toBe(typed);
});
