import { createRequire } from "node:module";
import { posix } from "node:path";
import fetch from "npm-registry-fetch";
import type { Refusal } from "../model/packages.js";
import { errorText } from "../model/redact.js";
import { type ArchiveLimits, hasIntegrity } from "./archive.js";
import type { LockedPackage } from "./lock.js";
import { fieldsOf, textOf } from "./lock-files/fields.js";
import { RegistryDown } from "./supply.js";

/** How to reach a registry, as opposed to who is asking. */
const PUBLIC_OPTION = /^((@[^:]+:)?registry|ca|strictSSL|proxy|httpsProxy|noProxy|localAddress|offline)$/;
const CREDENTIAL_OPTION = /^(\/\/.*|cert|key)$/;
const PATIENCE = { timeout: 30_000, retry: { retries: 2, minTimeout: 250, maxTimeout: 2000 } };
const DOWNLOAD_MS = 300_000;
const REFUSALS: Record<string, Refusal> = { E401: "private", E403: "private", E404: "unknown", E410: "unknown" };

type Options = Record<string, unknown>;

export interface Registries {
  anonymous: Options;
  credentialed: Options;
}

/** From the environment and the user's and the system's `.npmrc`. The current folder's is skipped, since a repository wrote it. */
export async function configuredRegistries(env: NodeJS.ProcessEnv): Promise<Registries> {
  const require = createRequire(import.meta.url);
  const Config = require("@npmcli/config");
  const config = new Config({
    ...require("@npmcli/config/lib/definitions"),
    npmPath: require.resolve("@npmcli/config/package.json").replace(/package\.json$/, ""),
    argv: [process.execPath, "npm", "--location=global"],
    // It writes to the environment that it is given.
    env: { ...env },
  });
  await config.load();
  const entries = Object.entries<unknown>(config.flat);
  const reach = entries.filter(([name]) => PUBLIC_OPTION.test(name));
  const withoutLogin = ([name, value]: [string, unknown]) =>
    name.endsWith("registry") ? [name, String(value).replace(/\/\/[^/]*@/, "//")] : [name, value];
  return {
    anonymous: Object.fromEntries(reach.map(withoutLogin)),
    credentialed: Object.fromEntries([...reach, ...entries.filter(([name]) => CREDENTIAL_OPTION.test(name))]),
  };
}

/** A package's archive, checked against its hash. Throws `RegistryDown` for a failure that may be temporary. */
export async function download(
  locked: LockedPackage,
  options: Options,
  { packedBytes }: ArchiveLimits,
  signal: AbortSignal,
): Promise<Buffer | Refusal> {
  const { name, version, integrity } = locked;
  if (options.offline) throw RegistryDown.of(locked, "npm is configured to stay offline");

  async function get(address: string, accept = "*/*"): Promise<Buffer | Refusal> {
    try {
      const limited = AbortSignal.any([signal, AbortSignal.timeout(DOWNLOAD_MS)]);
      const request = { ...options, ...PATIENCE, spec: name, headers: { accept }, signal: limited };
      return await bodyOf((await fetch(address, request)).body, packedBytes);
    } catch (error) {
      const refusal = REFUSALS[String(fieldsOf(error).code)];
      if (refusal) return refusal;
      throw RegistryDown.of(locked, errorText(error));
    }
  }

  const checked = (archive: Buffer | Refusal, expected: string) =>
    typeof archive === "string" || hasIntegrity(archive, expected) ? archive : "wrong-hash";
  if (integrity !== undefined) {
    const archive = await get(`/${name}/-/${posix.basename(name)}-${version}.tgz`);
    if (archive !== "unknown") return checked(archive, integrity);
  }
  // Some registries keep archives at other addresses, and only the registry knows a hash that the lock file lacks.
  const listing = await get(`/${name.replace("/", "%2f")}`, "application/vnd.npm.install-v1+json, application/json");
  if (typeof listing === "string") return listing;
  const { tarball, shasum, integrity: listed } = distributionOf(listing, locked);
  const expected = integrity ?? textOf(listed) ?? `sha1-${Buffer.from(textOf(shasum) ?? "", "hex").toString("base64")}`;
  return typeof tarball === "string" ? checked(await get(onRegistry(tarball)), expected) : "unknown";
}

/** A mirror may pass on the public registry's addresses, and npm then asks the mirror. */
function onRegistry(tarball: string): string {
  return tarball.replace(/^https?:\/\/registry\.npmjs\.org\//, "/");
}

async function bodyOf(body: NodeJS.ReadableStream, limitBytes: number): Promise<Buffer | "too-large"> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > limitBytes) return "too-large";
    chunks.push(chunk as Buffer);
  }
  return Buffer.concat(chunks);
}

function distributionOf(listing: Buffer, locked: LockedPackage): Record<string, unknown> {
  try {
    return fieldsOf(JSON.parse(listing.toString()).versions?.[locked.version]?.dist);
  } catch {
    throw RegistryDown.of(locked, "its answer is not JSON");
  }
}
