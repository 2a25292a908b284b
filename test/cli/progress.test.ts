import { expect, test } from "vitest";
import { CLEAR_LINE, showFetching } from "../../src/cli/progress.js";
import { Fetcher } from "../../src/packages/fetcher.js";
import { publishShapes, Registry } from "../support/registry.js";

test("a terminal counts the packages and ends on a clear line, and a pipe gets nothing", async () => {
  const registry = await Registry.start();
  const [terminal, pipe] = [[], []];
  showFetching({ isTTY: true, write: (text) => terminal.push(text) > 0 });
  showFetching({ isTTY: false, write: (text) => pipe.push(text) > 0 });

  await new Fetcher({ env: registry.env }).fetch(publishShapes(registry).map((locked) => ({ locked })));

  const counts = [0, 1].map((done) => `${CLEAR_LINE}Fetching the types of packages: ${done} of 2`);
  expect(terminal).toEqual([...counts, CLEAR_LINE]);
  expect(pipe).toEqual([]);
});
