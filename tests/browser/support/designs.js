import { readFileSync } from "node:fs";

/** The text of a file in `tests/browser/files`. */
export const file = (name) => readFileSync(new URL(`../files/${name}`, import.meta.url), "utf8");

/** A small sound design, with any top-level keys replaced. */
export const small = (changes = {}) => ({
  format: 1,
  apiVersion: "2026-05-01",
  resourceGroup: "rg-small",
  location: "westeurope",
  cluster: { name: "aks-small", dnsPrefix: "small", identity: { type: "SystemAssigned" } },
  nodePools: [{ name: "system", mode: "System", vmSize: "Standard_D4ds_v5", count: 3 }],
  ...changes,
});
