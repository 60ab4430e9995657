import fs from "node:fs";
import path from "node:path";
import { writeRecords } from "./records.js";

/** Writes `count` records, and gives the command that indexes them into `out`. */
export function generateSite({ work, timra, count, seed }) {
  const records = path.resolve(work, "records", `${count}-${seed}.jsonl`);
  fs.mkdirSync(path.dirname(records), { recursive: true });
  writeRecords(records, count, seed);
  const out = path.resolve(work, "indexes", `records-${count}.timra`);
  return { records, out, command: [timra, "build", records, "--out", out] };
}
