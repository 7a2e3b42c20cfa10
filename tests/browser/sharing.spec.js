// What leaves the app: no secret, and the truth about a change.
import { strFromU8, unzipSync } from "fflate";
import { inflateRawSync } from "node:zlib";
import { App, linkTo } from "./support/app.js";
import { small } from "./support/designs.js";
import { expect, test } from "./support/fixtures.js";

const PROXY = "cluster.httpProxyConfig.httpProxy";
const twoPools = () => small({ nodePools: [...small().nodePools, { name: "apps", mode: "User", vmSize: "Standard_D4ds_v5", count: 2 }] });

test("a typed password reaches no draft, link, download or export, and Share says so", async ({ app, page }) => {
  await app.open();
  await page.keyboard.press("Control+k");
  await page.keyboard.type("httpProxyConfig.httpProxy");
  await page.keyboard.press("Enter");
  await app.set(PROXY, "http://svc:Planted1@proxy:3128/");
  await expect(app.row(PROXY).locator(".finding")).toContainText("password");

  await app.button("Share").click();
  await expect(app.dialog.locator(".note.warning")).toContainText(PROXY);
  await app.closeDialog();
  const packed = (await app.link()).split("#v1.")[1];
  const waysOut = [inflateRawSync(Buffer.from(packed, "base64url")), JSON.stringify(await app.design()), JSON.stringify(await app.drafts())];
  await app.button("Export").click();
  await app.dialog.locator("input[name^=consent]").check();
  const project = unzipSync((await app.download(app.button("Download the project"))).bytes);
  waysOut.push(Object.values(project).map((bytes) => strFromU8(bytes)).join());
  for (const text of waysOut.map(String)) {
    expect(text).toContain("httpProxy");
    expect(text).not.toContain("Planted1");
  }
  expect(strFromU8(project["README.md"])).not.toContain("127.0.0.1");
});

test("a reviewer sees the sender's name, tool and verdict, on a phone and when pasting", async ({ app, page, colleague }) => {
  await app.open(twoPools());
  await page.getByLabel("Target").selectOption("terraform");
  await page.locator(".draft").click();
  await app.dialog.getByLabel("Name of this draft").fill("Drop the apps pool");
  await app.closeDialog();
  await app.tab("Changes");
  await app.button("Mark as deployed").click();
  await app.section("Node pools");
  await app.button("Remove apps").click();
  const link = await app.link("Review link");

  const onPhone = await colleague(link);
  const pasting = await new App(await page.context().newPage()).open(small());
  await pasting.page.getByLabel("Target").selectOption("bicep");
  await pasting.paste(link);
  await onPhone.page.setViewportSize({ width: 375, height: 700 });
  for (const reviewer of [onPhone, pasting]) {
    await expect(reviewer.panel("changes").getByText("Deletes the pool")).toBeInViewport();
    await expect(reviewer.panel("changes")).toContainText("1 destructive or refused with Terraform");
    await expect(reviewer.page.locator(".draft")).toContainText("Drop the apps pool");
  }
  await pasting.reload();
  await pasting.tab("Changes");
  await expect(pasting.panel("changes")).toContainText("with Terraform");
});

test("a review link that names no tool shows the worst of any, until one is chosen", async ({ app }) => {
  await app.open(`${linkTo(small())}&base=${linkTo(twoPools()).slice(1)}`);
  await expect(app.panel("changes")).toContainText("1 destructive or refused, taking the worst of any tool");
  await app.page.getByLabel("Deployed with").selectOption("ARM or Bicep");
  await expect(app.panel("changes")).toContainText("none destructive or refused with ARM or Bicep");
});
