// Preloaded into the real command: kills it once a file operation has finished, where no git process runs to do so.
import fs from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

const [operation, pattern] = process.env.KILL_AFTER.split(" ");
const real = fs[operation];

fs[operation] = async (...args) => {
  await real(...args);
  if (new RegExp(pattern).test(args[0])) process.kill(process.pid, "SIGKILL");
};
syncBuiltinESMExports();
