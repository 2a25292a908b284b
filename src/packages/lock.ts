import { hash } from "node:crypto";

export interface LockedPackage {
  /** Its name in the registry, which an alias hides. */
  name: string;
  version: string;
  /** Of its archive, as Subresource Integrity writes it. Yarn 2 and later record none. */
  integrity?: string;
  /** The lock file takes it from git or from an address that is no registry's. That address is never used. */
  isElsewhere?: boolean;
  isPatched?: boolean;
  /** The names under which it may import other packages. */
  dependencies: string[];
}

/** What an install would lay out. Paths start at the lock file's folder. */
export interface Lock {
  packages: Map<string, LockedPackage>;
  /** From `…/node_modules/<name>` to a package's folder. */
  links: Map<string, string>;
  /** Yarn records no layout, but which folder answers each `<name>@<range>` of a manifest. */
  ranges?: Map<string, string>;
}

const NAME = /^(@[a-z\d~-][\w.~-]*\/)?[a-z\d~-][\w.~-]*$/i;
const VERSION = /^\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$/;

/** The same for the same content, in any repository. */
export function packageKey({ name, version, integrity, isElsewhere }: LockedPackage): string {
  return hash("sha256", JSON.stringify([name, version, integrity, isElsewhere === true]));
}

export function labelOf({ name, version }: LockedPackage): string {
  return `${name}@${version}`;
}

/** Only such a name and version go into a request. From another address, only a hash shows that it is the same package. */
export function isInRegistry({ name, version, integrity, isElsewhere }: LockedPackage): boolean {
  return NAME.test(name) && VERSION.test(version) && (!isElsewhere || integrity !== undefined);
}

/** Whether an address is laid out as a registry's or a mirror's. */
export function isRegistryAddress(address: string | undefined): boolean {
  return !address || /^https?:\/\/.*(\/-\/.+\.tgz|\/download\/)/.test(address);
}

/** `@scope/name@rest` as its two parts. */
export function splitAtVersion(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}
