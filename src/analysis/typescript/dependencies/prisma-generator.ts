// Prisma's own generators, called as libraries on a schema's text. The program that a `generator` block names never runs.
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import type * as JsGenerator from "@prisma/client-generator-js";
import type * as TsGenerator from "@prisma/client-generator-ts";
import type * as Internals from "@prisma/internals";
import { errorText } from "../../../model/redact.js";
import type { Place } from "../../../model/verdict.js";

// Their ES module builds do not load in Node.
const require = createRequire(import.meta.url);
const { getConfig, getDMMF }: typeof Internals = require("@prisma/internals");

const RUNTIME = "@prisma/client/runtime";
const RUNTIME_FOLDER = dirname(require.resolve(`${RUNTIME}/client`));

export type Schema = [path: string, text: string][];

type Files = [name: string, text: string][];

export interface SchemaError {
  problem: string;
  at?: Place;
}

export type GeneratorResult = { outputs: { output?: string; files: Files }[] } | SchemaError;

type Parsed = Awaited<ReturnType<typeof parsed>>;

/** From the first of the candidates that is valid. */
export async function generate(candidates: Schema[], isExact: boolean): Promise<GeneratorResult> {
  let failure: SchemaError | undefined;
  for (const candidate of candidates) {
    const schema = await parsed(isExact ? candidate : candidate.map(modernised)).catch((error: unknown) => {
      failure ??= schemaErrorIn(stripVTControlCharacters(errorText(error)));
    });
    if (!schema) continue;
    const outputs = [];
    for (const generator of schema.generators) {
      if (!/^prisma-client(-js)?$/.test(generator.provider.value ?? "")) continue;
      const files = await filesOf(schema, generator);
      const output = generator.output?.value ?? undefined;
      outputs.push({ output, files: isExact ? files : await withOwnRuntime(files) });
    }
    return { outputs };
  }
  return failure ?? { problem: "" };
}

function schemaErrorIn(text: string): SchemaError {
  const [, path, line] = /-->\s+(.+):(\d+)$/m.exec(text) ?? [];
  return { problem: /^error: (.*)/m.exec(text)?.[1] ?? text, at: path ? { path, line: Number(line) } : undefined };
}

async function parsed(datamodel: Schema) {
  const [config, dmmf] = [await getConfig({ datamodel }), await getDMMF({ datamodel })];
  const [datasource] = config.datasources;
  if (!datasource) throw new Error("The schema has no datasource.");
  return { ...config, dmmf, activeProvider: datasource.activeProvider };
}

/** Prisma 7 refuses addresses in a schema, and some features that were previews. Neither bears on models' types. */
function modernised([path, text]: Schema[number]): Schema[number] {
  const withoutAddresses = text.replace(/^\s*(url|directUrl|shadowDatabaseUrl)\s*=.*/gm, "");
  return [path, withoutAddresses.replace(/^\s*(engineType|binaryTargets)\s*=\s*(\[[^\]]*\]|.*)/gm, "")];
}

async function filesOf(
  { dmmf, datasources, activeProvider }: Parsed,
  generator: Parsed["generators"][0],
): Promise<Files> {
  const scratch = await mkdtemp(join(tmpdir(), "integration-guard-"));
  const outputDir = join(scratch, "client");
  const options = {
    ...{ dmmf, datasources, activeProvider, outputDir, runtimeBase: RUNTIME, compilerBuild: "small" as const },
    // A branch can set `output` to any folder, so it is ignored.
    generator: { ...generator, output: null, isCustomOutput: false },
    ...{ datamodel: "", schemaPath: join(scratch, "schema.prisma"), binaryPaths: {} },
    ...{ engineVersion: "", clientVersion: "" },
  };
  try {
    if (generator.provider.value === "prisma-client-js") {
      const { generateClient }: typeof JsGenerator = require("@prisma/client-generator-js");
      await generateClient({ ...options, runtimeSourcePath: RUNTIME_FOLDER, testMode: true });
    } else {
      const { generateClient }: typeof TsGenerator = require("@prisma/client-generator-ts");
      const extension = ["mts", "cts"].find((one) => one === generator.config.generatedFileExtension) ?? "ts";
      await generateClient({
        ...{ ...options, target: "nodejs", moduleFormat: "esm", tsNoCheckPreamble: true },
        ...{ generatedFileExtension: extension, importFileExtension: extension.replace("ts", "js") },
      });
    }
    const names = (await readdir(outputDir, { recursive: true })).filter((name) => /\.[cm]?ts$/.test(name));
    return await Promise.all(names.map(async (name) => [name, await readFile(join(outputDir, name), "utf8")]));
  } catch (error) {
    throw new Error(`Prisma's client could not be generated: ${errorText(error)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A client fits only the runtime of its generator's major version. */
async function withOwnRuntime(files: Files): Promise<Files> {
  const utilities = createRequire(RUNTIME_FOLDER).resolve("@prisma/client-runtime-utils").replace(/js$/, "d.ts");
  const runtime = await readFile(join(RUNTIME_FOLDER, "client.d.ts"), "utf8");
  const runtimeFrom = (name: string) => `./${posix.relative(posix.dirname(`/${name}`), "/runtime/client.js")}`;
  const runtimeImport = /@prisma\/client\/runtime\/client(\.js)?/g;
  return [
    ...files.map(([name, text]): Files[0] => [name, text.replace(runtimeImport, runtimeFrom(name))]),
    ["runtime/client.d.ts", runtime.replaceAll("@prisma/client-runtime-utils", "./utilities.js")],
    ["runtime/utilities.d.ts", await readFile(utilities, "utf8")],
  ];
}
