import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { type FileSystemCallbacks, serverFS } from "typescript-native/fs";
import {
  API,
  type ModuleResolutionEntry,
  type Program,
  type RawCompilerOptions,
  type Snapshot,
} from "typescript-native/sync";
import { compilerStopped } from "../../messages/findings/types.js";
import { errorText } from "../../model/redact.js";
import type { FileSystem } from "./file-system.js";

// This path reaches the built copy from src/ and from dist/ alike.
const LAUNCHER = fileURLToPath(new URL("../../../dist/analysis/typescript/limited-tsc.sh", import.meta.url));

/** The limit of time is for the process's whole life, so one that has worked this long takes no new program. */
const RETIRE_AFTER_MS = 15_000;
const IDLE_MS = 60_000;

export interface NativeLimits {
  memoryMb: number;
  cpuSeconds: number;
}

export const NATIVE_LIMITS: NativeLimits = { memoryMb: 2048, cpuSeconds: 120 };

/** All that the compiler can read. */
export interface NativeFiles extends Pick<FileSystem, "directoryExists" | "getDirectories" | "realpath"> {
  fileExists(name: string): boolean | typeof serverFS.useOS;
  readFile(name: string): string | undefined | typeof serverFS.useOS;
}

export interface ProgramRequest {
  rootFiles: string[];
  compilerOptions: RawCompilerOptions;
  resolutions: ModuleResolutionEntry[];
  files?: NativeFiles;
}

/** One running compiler. It keeps its last program, since the next shares nearly all files and need not parse them. */
class NativeProcess {
  workedMs = 0;
  readonly #api: API;
  readonly #idle = setTimeout(stopNativeCompiler, IDLE_MS).unref();
  #files?: NativeFiles;
  #last?: Snapshot;

  constructor({ memoryMb, cpuSeconds }: NativeLimits) {
    process.env.GUARD_TSC_PATH = join(nativeFolder(), "tsc");
    process.env.GUARD_TSC_MEMORY_MB = String(memoryMb);
    process.env.GUARD_TSC_CPU_SECONDS = String(cpuSeconds);
    const fs: FileSystemCallbacks = {
      fileExists: (name) => this.#files?.fileExists(name) ?? false,
      readFile: (name) => this.#files?.readFile(name),
      directoryExists: (name) => this.#files?.directoryExists(name) ?? false,
      getAccessibleEntries: (name) => ({
        files: [],
        directories: this.#files?.getDirectories(name) ?? [],
        symlinks: [],
      }),
      realpath: (name) => this.#files?.realpath(name) ?? name,
      stat: serverFS.fakeStat,
      writeFile: serverFS.noop,
      removeFile: serverFS.noop,
    };
    const options = { tsserverPath: LAUNCHER, cwd: "/", useCaseSensitiveFileNames: true, runExternalCode: false };
    this.#api = new API({ ...options, fs });
  }

  run<Result>({ files, resolutions, ...program }: ProgramRequest, work: (program: Program) => Result): Result {
    const start = performance.now();
    this.#files = files;
    const moduleResolver = this.#api.createModuleResolver(program.compilerOptions, {
      moduleResolutions: { fallback: "resolve", entries: resolutions },
    });
    const snapshot = this.#api.createSnapshot({ createPrograms: [{ ...program, options: { moduleResolver } }] });
    this.#last?.dispose();
    this.#last = snapshot;
    const result = work(snapshot.operation.createdPrograms[0]);
    moduleResolver.dispose();
    this.#files = undefined;
    this.workedMs += performance.now() - start;
    this.#idle.refresh();
    return result;
  }

  stop(): void {
    clearTimeout(this.#idle);
    try {
      this.#api.close();
    } catch {
      // It was past a limit, and has ended already.
    }
  }
}

let running: NativeProcess | undefined;

/** Throws past a limit, and the next call starts a new process. */
export function withNativeProgram<Result>(request: ProgramRequest, work: (program: Program) => Result): Result {
  if (running && running.workedMs > RETIRE_AFTER_MS) stopNativeCompiler();
  try {
    running ??= new NativeProcess(NATIVE_LIMITS);
    return running.run(request, work);
  } catch (error) {
    stopNativeCompiler();
    throw new Error(compilerStopped(NATIVE_LIMITS, errorText(error)));
  }
}

export function stopNativeCompiler(): void {
  const stopped = running;
  running = undefined;
  stopped?.stop();
}

let folder: string | undefined;

/** Holds the executable and its `lib.*.d.ts`. Empty on a platform that has no build of it. */
export function nativeFolder(): string {
  const fromPackage = () => createRequire(createRequire(import.meta.url).resolve("typescript-native/package.json"));
  try {
    const name = `@typescript/typescript-${process.platform}-${process.arch}/package.json`;
    folder ??= dirname(realpathSync(join(fromPackage().resolve(name), "../lib/tsc")));
  } catch {
    folder = "";
  }
  return folder;
}

export function isNativeAvailable(): boolean {
  return nativeFolder() !== "";
}
