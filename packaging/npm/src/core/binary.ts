// Finds and runs the binary that the package carries.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs/promises";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

/** A function, as a server's bundle that only searches may have no `import.meta.url`. */
export function packageFolder(): string {
  return path.join(path.dirname(fileURLToPath(import.meta.url)), "../..");
}

export async function binaryPath(): Promise<string> {
  const named = process.env.TIMRA_BINARY;
  if (named) return path.basename(named) === named ? named : path.resolve(named);
  const folder = path.join(packageFolder(), "bin");
  const platform = `${process.platform}-${process.arch}`;
  const packed = await fs.readdir(folder);
  if (!packed.includes(platform)) {
    throw new Error(
      `this package holds Timra for ${packed.join(", ")}, but not for ${platform}; ` +
        "build Timra with cargo, and set TIMRA_BINARY to the binary's path",
    );
  }
  return path.join(folder, platform, process.platform === "win32" ? "timra.exe" : "timra");
}

export interface Outcome {
  /** `null` after a signal. */
  status: number | null;
  /** What the binary said, without its `error:`. */
  message: string;
}

/** Runs the binary to its end. If `input` throws, so does this, and the binary is stopped. */
export async function run(
  args: string[],
  cwd: string,
  input: AsyncIterable<string> | string[] = [],
): Promise<Outcome> {
  const child = spawn(await binaryPath(), args, { cwd, stdio: ["pipe", "ignore", "pipe"] });
  const ended = Promise.all([once(child, "close"), text(child.stderr)]);
  // A binary that stops reading says why by itself.
  child.stdin.on("error", () => {});
  const feed = async (): Promise<void> => {
    for await (const chunk of input) {
      if (await new Promise((written) => child.stdin.write(chunk, written))) return;
    }
    child.stdin.end();
  };
  // The binary would take the end of a broken input for the end of the records, and publish them.
  const stop = (): boolean => child.kill();
  process.on("exit", stop);
  try {
    await Promise.race([ended, feed()]);
  } catch (error) {
    stop();
    await ended;
    throw error;
  } finally {
    process.off("exit", stop);
  }
  const [[status, signal], messages] = await ended;
  const message = messages.trim().replace(/^error: /, "");
  return { status, message: message || `timra ended with ${signal ?? `status ${status}`}` };
}
