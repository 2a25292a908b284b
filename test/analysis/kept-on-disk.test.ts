import { expect, test, vi } from "vitest";
import { keptOnDisk } from "../../src/analysis/symbols/kept-on-disk.js";
import { scriptReader } from "../../src/analysis/typescript/reader.js";
import { scratchFolder } from "../support/work-tree.js";

test("a blob is outlined once, and comes back from disk the same", async () => {
  vi.stubEnv("GUARD_CACHE_DIR", await scratchFolder());
  const read = vi.fn(() => scriptReader.read("a.ts", 'import b from "b";\nexport class A { size = b(); }\n'));

  const first = keptOnDisk("1234.ts", read);

  expect(keptOnDisk("1234.ts", read)).toEqual(first);
  expect(read).toHaveBeenCalledOnce();
  keptOnDisk("5678.ts", read);
  expect(read).toHaveBeenCalledTimes(2);
});
