// ./dev bench [PART...] prints the tables of docs/performance.md.
import { availableParallelism, cpus, loadavg } from "node:os";

const PARTS = ["load", "features", "core", "command-line"];
const asked = process.argv.slice(2);
if (asked.some((part) => !PARTS.includes(part))) throw new Error(`The parts are ${PARTS.join(", ")}.`);

console.log(`${availableParallelism()} cores of ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`);
for (const part of asked.length > 0 ? asked : PARTS) await (await import(`./${part}.js`)).default();
