import { createRequire } from "node:module";
import fc from "fast-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { branched, verdictIn } from "../support/diverge.js";
import { filesOf, KINDS, plans, type Size } from "../support/generated-project.js";
import { findingsOf } from "../support/typescript.js";

const SEED = Number(process.env.SEED ?? 20_261_225);
const RUNS = Number(process.env.RUNS ?? 4);

const libPath = createRequire(import.meta.url).resolve("typescript/lib/lib.es5.d.ts");
const lib = ts.createSourceFile("/lib.d.ts", ts.sys.readFile(libPath) ?? "", ts.ScriptTarget.Latest);

/** Every error of every file, by another copy of the compiler and none of our code. */
function fullCheck(files: Record<string, string>) {
  const options = { strict: true, noLib: true, skipLibCheck: true, module: ts.ModuleKind.Preserve, types: [] };
  const read = (name: string) => files[name.slice(1)];
  const host: ts.CompilerHost = {
    ...ts.createCompilerHost(options),
    directoryExists: () => true,
    fileExists: (name) => read(name) !== undefined,
    readFile: read,
    getSourceFile: (name, version) =>
      name === lib.fileName ? lib : ts.createSourceFile(name, read(name) ?? "", version),
  };
  const roots = Object.keys(files).flatMap((path) => (path.endsWith(".ts") ? `/${path}` : []));
  const program = ts.createProgram([lib.fileName, ...roots], options, host);
  return [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()].map(
    ({ file, start = 0, code }) => {
      const { line = 0 } = file?.getLineAndCharacterOfPosition(start) ?? {};
      const path = file?.fileName.slice(1);
      return { place: `${path}:${line + 1}`, identity: [path, code, file?.text.split("\n")[line]].join() };
    },
  );
}

test.for<Size>(["small", "large"])(
  "the selective check of a %s project finds exactly what full checks of the three trees find",
  { timeout: RUNS * 30_000 },
  async (size) => {
    const conflicting = new Set<string | undefined>();

    await fc.assert(
      fc.asyncProperty(plans, async (plan) => {
        const [target, head] = [filesOf(plan, size, ["target"]), filesOf(plan, size, ["head"])];
        const { tree, cause } = await branched({ base: filesOf(plan, size, []), target, head });

        const inherited = new Set([...fullCheck(target), ...fullCheck(head)].map(({ identity }) => identity));
        const merged = filesOf(plan, size, ["target", "head"]);
        const expected = fullCheck(merged).filter(({ identity }) => !inherited.has(identity));
        const findings = findingsOf(await verdictIn(tree), "type-conflict");

        const places = findings.flatMap((finding) => [finding, ...(finding.alsoAt ?? [])]);
        // Of a member that is defined twice, the native compiler also points at the first.
        const found = places.map(({ path, line }) => `${path}:${line}`.replace(/(?<=^sameMember.*:)4$/, "8"));
        expect(new Set(found)).toEqual(new Set(expected.map(({ place }) => place)));
        for (const { causes, inHead } of findings) {
          expect(causes.map(({ commit }) => commit)).toEqual([cause]);
          expect(inHead).not.toEqual([]);
        }
        for (const { place } of expected) conflicting.add(place.split("_")[0]);
      }),
      { seed: SEED + size.charCodeAt(0), numRuns: RUNS, endOnFailure: true, unbiased: true },
    );

    expect(conflicting).toEqual(new Set(KINDS));
  },
);
