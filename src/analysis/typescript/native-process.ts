import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { API } from "typescript-native/sync";

// This path reaches the built copy from src/ and from dist/ alike.
const LAUNCHER = fileURLToPath(new URL("../../../dist/analysis/typescript/limited-tsc.sh", import.meta.url));

export interface NativeLimits {
  memoryMb: number;
  cpuSeconds: number;
}

/** With a warm worker's heap, this stays within the limits of one analysis, and leaves time to do without it. */
export const NATIVE_LIMITS: NativeLimits = { memoryMb: 900, cpuSeconds: 60 };

/** Runs `work` with the native compiler, in a process that ends with it. Past a limit, the pending call throws. */
export function withNativeCompiler<Result>(work: (api: API) => Result, limits = NATIVE_LIMITS): Result {
  process.env.GUARD_TSC_PATH = join(nativeFolder(), "tsc");
  process.env.GUARD_TSC_MEMORY_MB = String(limits.memoryMb);
  process.env.GUARD_TSC_CPU_SECONDS = String(limits.cpuSeconds);
  const api = new API({ tsserverPath: LAUNCHER, cwd: "/", useCaseSensitiveFileNames: true, runExternalCode: false });
  try {
    return work(api);
  } finally {
    api.close();
  }
}

/** Holds the executable and its `lib.*.d.ts`. */
export function nativeFolder(): string {
  const fromPackage = createRequire(createRequire(import.meta.url).resolve("typescript-native/package.json"));
  const manifest = fromPackage.resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`);
  return dirname(realpathSync(join(manifest, "../lib/tsc")));
}
