import { expect, test, vi } from "vitest";
import { storedOutline } from "../../src/analysis/symbols/stored-outlines.js";
import { scriptReader } from "../../src/analysis/typescript/reader.js";
import { scratchFolder } from "../support/work-tree.js";

test("a blob is outlined once, and comes back from disk the same", async () => {
  vi.stubEnv("GUARD_CACHE_DIR", await scratchFolder());
  const read = vi.fn(() => scriptReader.read("a.ts", 'import b from "b";\nexport class A { size = b(); }\n'));

  const first = storedOutline("1234.ts", read);

  expect(storedOutline("1234.ts", read)).toEqual(first);
  expect(read).toHaveBeenCalledOnce();
  storedOutline("5678.ts", read);
  expect(read).toHaveBeenCalledTimes(2);
});
