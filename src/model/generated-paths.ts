import picomatch from "picomatch";

const LOCK_FILES = ["*.lock", "*.lockb", "*.lockfile", "*-lock.{json,yaml}", "*.lock.{json,hcl}"];
const OTHER_LOCK_FILES = ["npm-shrinkwrap.json", "go.sum", "go.work.sum", "Package.resolved"];
const OUTPUT = ["*.min.{js,css}", "*.{js,css}.map", "*.snap", "*.tsbuildinfo", "*.pb.*", "*_pb2.py"];
const NAMED_GENERATED = ["*[._]{gen,generated}.*", "{generated,__generated__,node_modules}/**"];

const GLOBS = [...LOCK_FILES, ...OTHER_LOCK_FILES, ...OUTPUT, ...NAMED_GENERATED].map((glob) => `**/${glob}`);
const matches = picomatch(GLOBS, { dot: true });

/** Nearly every branch touches these, and a tool can write them again, so they show no overlap. */
export function isGeneratedPath(path: string): boolean {
  return matches(path);
}
