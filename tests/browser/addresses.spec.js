// The address map, the planner and the overview.
import { expect, test } from "./support/fixtures.js";

/** A design whose pools reach ten nodes each, and eleven in an upgrade. */
const design = (pools, changes = {}) => ({
  format: 1,
  resourceGroup: "rg",
  location: "westeurope",
  network: { name: "vnet", addressSpace: { addressPrefixes: ["10.10.0.0/20"] } },
  subnets: [{ name: "nodes", addressPrefix: "10.10.0.0/22" }],
  cluster: {
    name: "aks",
    dnsPrefix: "aks",
    identity: { type: "SystemAssigned" },
    networkProfile: { networkPlugin: "azure", networkPluginMode: "overlay", podCidr: "10.244.0.0/16" },
  },
  nodePools: Array.from({ length: pools }, (_, index) => ({
    name: `pool${index}`,
    mode: index === 0 ? "System" : "User",
    vmSize: "Standard_D4ds_v5",
    count: 10,
    availabilityZones: ["1", "2", "3"],
    vnetSubnetID: { ref: "subnets/nodes" },
  })),
  ...changes,
});

async function openMap(app, spec) {
  await app.open(spec);
  await app.section("Network");
  await app.settled();
  return app.panel("addresses");
}

test("the map is to scale, follows typing, and shows its arithmetic", async ({ app }) => {
  const map = await openMap(app, design(5));
  const space = map.getByRole("img", { name: "Holds subnet nodes 10.10.0.0/22" });
  const [whole, subnet] = [await space.boundingBox(), await space.locator(".taken").boundingBox()];
  expect(subnet.width / whole.width).toBeCloseTo(1 / 4, 2);

  await map.getByText("55 of 1,019 addresses").click();
  await expect(map.getByRole("row", { name: "pool4 10 1 1 11" })).toBeVisible();
  await expect(map).toContainText("28,160 of 64,000 ports");

  await app.set("cluster.networkProfile.podCidr", "10.244.0.0/19");
  await expect(map.locator(".usage.error")).toContainText("55 of 32 node blocks");
});

test("the map marks an overlap and leads to its field", async ({ app }) => {
  const map = await openMap(app, design(1, { reservedRanges: [{ name: "office", addressPrefix: "10.244.8.0/24" }] }));
  await expect(map.locator(".part.clash")).toHaveCount(1);
  await expect(map).toContainText("overlaps range office in 10.244.8.0/24");
  await app.button("The pod range", map).click();
  await expect(app.field("cluster.networkProfile.podCidr")).toBeFocused();
});

test("the planner asks for room, previews, and applies as one undo step", async ({ app }) => {
  const before = design(30);
  const map = await openMap(app, before);
  await expect(map.locator(".usage.error")).toHaveCount(1);
  await app.button("Plan addresses", map).click();
  await app.dialog.getByLabel("Address space").fill("10.20.0.0/24");
  await expect(app.dialog).toContainText("Give a /23 or larger");
  await app.settled();
  await app.button("Try 10.20.0.0/23").click();
  await expect(app.dialog.getByRole("row", { name: /Subnet nodes/ })).toContainText("10.20.0.0/23 changed");
  await expect(map).toContainText("10.10.0.0/22");

  await app.settled();
  await app.button("Apply the plan").click();
  await expect(map).toContainText("330 of 507 addresses");
  await expect(map).toContainText("330 of 512 node blocks");
  await app.button("Undo").click();
  expect(await app.design()).toEqual(before);
});

test("a part of the overview opens its form, by keyboard too", async ({ app, page }) => {
  await app.open(design(5));
  await app.settled();
  const overview = app.panel("overview");
  await expect(overview).toContainText("The control plane gets Network Contributor on subnet nodes");
  await overview.getByRole("link", { name: "pool3, D4ds_v5, 10 nodes, zones 1 2 3" }).focus();
  await page.keyboard.press("Enter");
  await expect(app.field("nodePools[pool3].name")).toHaveValue("pool3");
});

test("the overview downloads as an image that stands alone", async ({ app, browser }) => {
  await app.open(design(5));
  await app.settled();
  const { name, bytes } = await app.download(app.button("Download SVG"));
  expect(name).toBe("aks.svg");
  const viewer = await browser.newPage();
  await viewer.goto(`data:image/svg+xml;base64,${bytes.toString("base64")}`);
  await expect(viewer.locator("text", { hasText: "pool4" })).toHaveCSS("fill", "rgb(27, 35, 48)");
  await expect(viewer.locator("text", { hasText: "50 nodes · 200 vCPUs" })).toBeVisible();
  await viewer.close();
});

for (const width of [1440, 375]) {
  test(`thirty pools stay legible at ${width} pixels`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await app.open(design(30));
    await app.settled();
    const diagram = app.panel("overview").getByRole("group", { name: "Diagram of the design" });
    await expect(diagram.getByRole("link", { name: /^pool\d+/ })).toHaveCount(30);
    const unreadable = await diagram.evaluate((svg) =>
      [...svg.querySelectorAll("a text")]
        .filter((text) => {
          const [words, box] = [text, text.parentNode.querySelector("rect")].map((it) => it.getBoundingClientRect());
          return words.height < 11 || words.right > box.right || words.bottom > box.bottom || text.textContent.includes("…");
        })
        .map((text) => text.textContent),
    );
    expect(unreadable).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  });
}
