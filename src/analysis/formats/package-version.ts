import { posix } from "node:path";
import { fieldsOf } from "../../packages/lock-files/fields.js";
import { jsonFields, tomlFields } from "./values.js";
import { yamlValues } from "./yaml.js";

const inJson = (text: string): unknown => jsonFields(text)?.version;
const inYaml = (text: string): unknown => fieldsOf(yamlValues(text)?.[0]).version;

function inToml(...tables: string[]): (text: string) => unknown {
  return (text) => {
    const file = fieldsOf(tomlFields(text));
    const versions = tables.map((table) => table.split(".").reduce((outer, key) => fieldsOf(outer[key]), file).version);
    return versions.find((version) => typeof version === "string");
  };
}

const READERS = new Map<string, (text: string) => unknown>([
  ["package.json", inJson],
  ["deno.json", inJson],
  ["jsr.json", inJson],
  ["composer.json", inJson],
  ["Cargo.toml", inToml("package", "workspace.package")],
  ["pyproject.toml", inToml("project", "tool.poetry")],
  ["Chart.yaml", inYaml],
  ["pubspec.yaml", inYaml],
  ["gradle.properties", (text) => /^version *= *(\S+)/m.exec(text)?.[1]],
  ["VERSION", (text) => text.trim().split(/\s/)[0]],
]);

export function mayStateVersion(path: string): boolean {
  return READERS.has(posix.basename(path));
}

/** The version that a manifest gives its own package. */
export function packageVersion(path: string, text: string): string | undefined {
  const version = READERS.get(posix.basename(path))?.(text);
  return typeof version === "string" && version !== "" ? version : undefined;
}
