#!/usr/bin/env node
const [command, ...rest] = process.argv.slice(2);

// `hook` runs before each of an agent's edits, so it must neither wait for the other commands to load nor fail.
if (command === "hook" && !rest.some((word) => word === "--help" || word === "-h")) {
  await (await import("./hook-action.js")).hook();
} else {
  // The bundle is the same code and starts sooner. A server starts once, and its stack traces should name real files.
  await import(command === "serve" || command === "mcp" ? "./run.js" : "../bundle/run.js");
}
