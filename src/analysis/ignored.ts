import picomatch from "picomatch";

/** Tells whether the `ignore` setting covers a path. */
export function ignoredBy(ignore: string[]): (path: string) => boolean {
  const matches = picomatch(
    ignore.flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]),
    { dot: true },
  );
  return (path) => matches(path);
}
