import { project } from "./typescript.js";
import { lines } from "./work-tree.js";

export function guardBlock(...typed: string[]) {
  return ["```guard", ...typed, "```"].join("\n");
}

/** Each function is long enough for two edits to merge cleanly. */
function fn(name: string) {
  const steps = ["first", "second", "third", "fourth", "last"].map((step) => `  const ${step} = "${name} ${step}";`);
  return lines(`export function ${name}() {`, ...steps, "  return first + second + third + fourth + last;", "}", "");
}

/** `src/db.ts` has `connect` and `disconnect`, and `src/users.ts` has `createUser`. */
export const APP = project({ "src/db.ts": fn("connect") + fn("disconnect"), "src/users.ts": fn("createUser") });

/** An edit to one line of a function's body, which changes no type. */
export function edit(name: "connect" | "disconnect" | "createUser", step = "first", word = "changed") {
  return {
    [name === "createUser" ? "src/users.ts" : "src/db.ts"]: [`"${name} ${step}"`, `"${word}"`] as [string, string],
  };
}
