import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";

/** False too where either is not a file that can be read. */
export async function haveSameBytes(a: string, b: string): Promise<boolean> {
  try {
    const [first, second] = [await stat(a), await stat(b)];
    if (!first.isFile() || !second.isFile() || first.size !== second.size) return false;
    return (await sha256Of(a)) === (await sha256Of(b));
  } catch {
    return false;
  }
}

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}
