// Whole runs of the command line, from start to exit.
import { changed, design } from "./designs.js";
import { POOLS, cli, inputs, repeat, save, table } from "./tools.js";

function wallTime(words) {
  const start = performance.now();
  cli(...words);
  return performance.now() - start;
}

function commands(pools) {
  const files = inputs(pools);
  const spec = files["spec as JSON"];
  const exportTo = (target) => [`export --to ${target}`, ["export", spec, "--to", target, "--allow-gaps", "--allow-errors"]];
  return [
    ...Object.entries(files).map(([name, path]) => [`check, ${name}`, ["check", path]]),
    ...["arm", "bicep", "terraform", "gyro", "pulumi-go", "pulumi-classic-java"].map(exportTo),
    ["diff", ["diff", spec, save(`${pools}.changed.json`, changed(design(pools)))]],
    ["estimate", ["estimate", spec]],
    ["link", ["link", spec]],
  ];
}

export default async function commandLine() {
  const rows = new Map();
  for (const pools of POOLS) {
    for (const [name, words] of commands(pools)) {
      rows.set(name, [...(rows.get(name) ?? [name]), await repeat(pools > 100 ? 3 : 11, () => wallTime(words))]);
    }
  }
  table("The command line, in ms", ["", ...POOLS.map((pools) => `${pools} pools`)], [...rows.values()]);
}
