import { ts } from "ts-morph";
import type { Project } from "./projects.js";

/** Options that only say where files are read from, which the layout has applied, and what is written or printed. */
const NOT_CHECKING =
  /^(paths|pathsBasePath|baseUrl|rootDirs?|out(Dir|File)|declaration\w*|emitDeclarationOnly|\w*[sS]ourceMap|composite|incremental|tsBuildInfoFile|configFilePath|noCheck|plugins|generate\w+|traceResolution)$/;

/** The options that decide what is an error. */
export function checkingOptions({ options }: Project): ts.CompilerOptions {
  const kept = Object.entries(options).filter(([name]) => !NOT_CHECKING.test(name));
  return { ...Object.fromEntries(kept), noEmit: true, libReplacement: false };
}

/** Whether it asks for errors that TypeScript 7 no longer knows. */
export function hasRetiredOption({ options }: Project): boolean {
  const isOff = options.esModuleInterop === false || options.allowSyntheticDefaultImports === false;
  return isOff || (options.target !== undefined && options.target < ts.ScriptTarget.ES2015);
}

/** Whether `outer` has every option of `inner`, and turns off no check besides. */
export function checksAsMuch(outer: Project, inner: Project): boolean {
  const [theirs, own] = [checkingOptions(outer), checkingOptions(inner)];
  // That is only the default, and `outer` names the globals that it is run with.
  if (own.types?.join() === "*") delete own.types;
  return (
    Object.keys(own).every((name) => JSON.stringify(own[name]) === JSON.stringify(theirs[name])) &&
    Object.keys(theirs).every((name) => name in own || theirs[name] !== false)
  );
}
