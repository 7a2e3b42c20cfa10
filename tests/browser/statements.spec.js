// Figures and messages that only the page itself works out.
import { small } from "./support/designs.js";
import { expect, test } from "./support/fixtures.js";

test("a region's file that fails to load is fetched again", async ({ app, page }) => {
  let isDown = true;
  await page.route("**/regions/westeurope.txt", (route) => (isDown ? route.abort() : route.continue()));
  await app.open(small());
  await app.panel("totals").getByRole("button").click();
  await expect(app.dialog).toContainText("The prices of West Europe have not loaded yet");
  isDown = false;
  await expect(app.dialog).toContainText("West Europe, prices of");
});

test("the table of pools adds up a pool of virtual machines", async ({ app, page }) => {
  const manual = [
    { size: "Standard_D4ds_v5", count: 3 },
    { size: "Standard_D8ds_v5", count: 8 },
  ];
  const machines = { name: "machines", type: "VirtualMachines", virtualMachinesProfile: { scale: { manual } } };
  await app.open(small({ nodePools: [...small().nodePools, machines] }));
  await app.section("Node pools");
  const cells = page.locator(".pools tbody tr").last().locator("td");
  await expect(cells.nth(1)).toHaveText("D4ds_v5, D8ds_v5");
  await expect(cells.nth(2)).toHaveText("11");
});

for (const [type, fix] of [
  ["userAssignedNATGateway", "Add a NAT gateway"],
  ["userDefinedRouting", "Add a route table"],
]) {
  test(`the outbound type ${type} shows what it lacks, and a fix makes it`, async ({ app }) => {
    await app.open(
      small({
        network: { name: "vnet", addressSpace: { addressPrefixes: ["10.10.0.0/20"] } },
        subnets: [{ name: "nodes", addressPrefix: "10.10.0.0/22" }],
        nodePools: [{ ...small().nodePools[0], vnetSubnetID: { ref: "subnets/nodes" } }],
      }),
    );
    await app.section("Outbound traffic");
    await app.set("cluster.networkProfile.outboundType", type);
    await expect(app.counts).toContainText("1 error");
    await app.button(fix, app.row("cluster.networkProfile.outboundType")).click();
    await expect(app.counts).toContainText("0 errors");
  });
}

test("the export dialog lists the workflow once it is asked for", async ({ app }) => {
  await app.open(small());
  await app.button("Export").click();
  await app.dialog.getByLabel("Export as").selectOption("terraform");
  await app.dialog.getByLabel("Add a GitHub Actions workflow").check();
  await expect(app.dialog.getByText(/^Files:/)).toContainText(".github/workflows/");
});

test("skipped checks lead to the fields that they could not read", async ({ app, page }) => {
  await app.open(small());
  await app.section("system");
  await app.button("Use a parameter for VM size").click();
  await app.section("Basics");
  await app.tab("Problems");
  await page.getByText(/checks? skipped/).click();
  await page.locator("#problems details").getByRole("button", { name: /VM size/ }).click();
  await expect(app.row("nodePools[system].vmSize")).toBeVisible();
});

test("a verdict goes out of sight while that of another tool is awaited", async ({ app, page }) => {
  await app.open(small());
  await app.tab("Changes");
  await app.button("Mark as deployed").click();
  await app.section("Basics");
  await app.set("cluster.name", "other");
  await app.settled();
  const headline = app.panel("changes").locator(".changes > .note").first();
  await expect(headline).toHaveCSS("opacity", "1");
  await page.evaluate(() => (Worker.prototype.postMessage = () => {}));
  await app.panel("changes").getByLabel("Deployed with").selectOption("terraform");
  await expect(headline).toHaveCSS("opacity", "0");
});
