// What the App should have is what `app.yml` asks for.
import { readFile } from "node:fs/promises";
import { parse } from "yaml";

interface Manifest {
  name: string;
  default_permissions: Record<string, string>;
  default_events: string[];
}

export async function lackingPermissions(held: Record<string, string | undefined>): Promise<[string, string][]> {
  const wanted = Object.entries((await readManifest()).default_permissions);
  return wanted.filter(([name, level]) => ![level, "write", "admin"].includes(held[name] ?? ""));
}

export async function lackingEvents(heard: string[]): Promise<string[]> {
  return (await readManifest()).default_events.filter((event) => !heard.includes(event));
}

export async function readManifest(): Promise<Manifest> {
  return parse(await readFile(new URL("../../../app.yml", import.meta.url), "utf8"));
}
