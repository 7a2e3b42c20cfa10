// Loading and typing, beside a page with one bare input measured in the same run.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { linkTo } from "../tests/browser/support/app.js";
import { design } from "./designs.js";
import { SCRATCH, save, table } from "./tools.js";

const SLOW = "1.6Mbit_150ms_4xCPU";
const FAST = "10Mbit_40ms";
const APP = ["--dir", "dist", "--input", '[data-path="cluster.name"]'];
const LIVE = [...APP, "--ready", "body[data-live]"];
const FEW_KEYS = ["--keys", "2"];

const measure = (...words) => JSON.parse(execFileSync("node", ["bench/page-speed.js", ...words]));
const firstKey = (result, profile) => result.load[profile].firstKeyPaintedMs;
const perKey = (result) => result.typing4xCPU.keyToPaintMs.p50;

export default function load() {
  mkdirSync(`${SCRATCH}/floor`, { recursive: true });
  save("floor/index.html", "<!doctype html><title>Floor</title><input>");
  const floor = measure("--dir", `${SCRATCH}/floor`, "--input", "input");
  const early = measure(...APP, ...FEW_KEYS);
  const live = measure(...LIVE);
  const large = measure(...LIVE, "--runs", "3", "--open", linkTo(design(100)), "--click", 'body[data-live] a[href="#/basics"]');
  const again = measure(...LIVE, ...FEW_KEYS, "--runs", "3", "--again");
  const offline = measure(...LIVE, ...FEW_KEYS, "--runs", "3", "--again", "--offline");

  const row = (name, ours, bare, goal) => [name, ours, bare, ours / bare, goal];
  table("Loading and typing, in ms", ["", "AKS Designer", "Floor", "Ratio", "Goal"], [
    row("First keystroke kept, slow profile", firstKey(early, SLOW), firstKey(floor, SLOW), 3.6),
    row("The same at 10 Mbit/s", firstKey(early, FAST), firstKey(floor, FAST), 3.3),
    row("Checks live, slow profile", firstKey(live, SLOW), firstKey(floor, SLOW), 7.3),
    row("Key to paint, 4× slower CPU", perKey(live), perKey(floor), 2.7),
    row("The same with 100 pools", perKey(large), perKey(floor), 5.4),
    row("Second visit, checks live, slow profile", firstKey(again, SLOW), firstKey(floor, SLOW), 2.4),
    row("The same offline", firstKey(offline, SLOW), firstKey(floor, SLOW), 2.4),
  ]);
  console.log(`\nGzipped bytes until the checks are live: ${live.load[SLOW].gzipBytesReceived}.`);
  console.log(`A link with 100 pools, on a first visit with the slow profile: ${firstKey(large, SLOW)} ms.`);
}
