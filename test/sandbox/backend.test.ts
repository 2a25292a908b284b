import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { expect, test } from "vitest";
import { gitIn, scratchFolder } from "../support/work-tree.js";
import { runBackend } from "./git/backend.js";
import { FLUSH, packet } from "./git/packets.js";

test("git's answer is whole even if git has exited before anyone reads it", async () => {
  const gitDir = await scratchFolder();
  await gitIn(gitDir, "init", "--quiet", "--bare");
  const request = new Request("http://127.0.0.1/", { headers: { "git-protocol": "version=2" } });
  const body = [packet("command=ls-refs\n"), FLUSH];
  let exited: Promise<unknown>;
  const watch = ({ process: child }) => {
    exited = once(child, "close");
  };

  subscribe("child_process", watch);
  const response = runBackend({
    request,
    repository: { gitDir },
    service: "git-upload-pack",
    login: "a",
    body,
  } as never);
  unsubscribe("child_process", watch);
  await exited;

  expect(await response.text()).toBe("0000");
});
