// Every test fails if a page throws, breaks the content security policy, or calls another origin.
import { test as base, expect } from "@playwright/test";
import { App } from "./app.js";
import { origins } from "./site.js";

function watch(context, faults) {
  context.on("request", (request) => {
    const url = request.url().replace(/^blob:/, "");
    if (!origins.has(new URL(url).origin) && !url.startsWith("data:")) faults.push(`request to ${url}`);
  });
  context.on("weberror", (error) => faults.push(`page error: ${error.error().message}`));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
}

export const test = base.extend({
  /** What has gone wrong so far. A test that means to cause a fault takes it out. */
  faults: [
    async ({ context }, use) => {
      const faults = [];
      watch(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],

  /** The app in the test's own page, not yet opened. */
  app: async ({ page }, use) => {
    await use(new App(page));
  },

  /** Opens an address in a new browser profile, as a colleague would. */
  colleague: async ({ browser, faults }, use) => {
    const contexts = [];
    await use(async (address) => {
      const context = await browser.newContext();
      contexts.push(context);
      watch(context, faults);
      return new App(await context.newPage()).open(address);
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
