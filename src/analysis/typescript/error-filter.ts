import { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";
import { programOf } from "./bundled-checker.js";
import { rootsOf } from "./checker.js";
import {
  isLostType,
  isMissingExport,
  isMissingMember,
  isMissingName,
  isMissingSideEffect,
  isMissingTooling,
} from "./codes.js";
import { providerOf } from "./dependencies/changes.js";
import type { Gaps } from "./dependencies/gaps.js";
import { PRISMA_CLIENT } from "./dependencies/prisma-clients.js";
import type { CompileError } from "./errors.js";
import { isAsset } from "./file-kinds.js";
import { hadMember, hadName } from "./lost-names.js";
import type { Project } from "./projects.js";
import type { Sides } from "./sides.js";
import { fileNameOf } from "./snapshot.js";
import { isAboutMembers, mayBeInherited } from "./unknown-bases.js";

/** Types that packages and generated declarations add to. */
const OPEN_TYPE = /type '(ImportMeta(Env)?|ProcessEnv|RequestInit|Env|Locals|(Window & )?typeof globalThis|Window)'/;
/** What only a JSX library tells the compiler. */
const JSX_PROP = /Property '(children|key)' (is missing|does not exist)/;

/** Tells which errors come from unknown types, and not from a mistake in the code. */
export class ErrorFilter {
  readonly #files = new Map<string, ts.SourceFile>();
  readonly #programs = new Map<Project, ts.Program>();
  readonly #lackingNames: Set<string>;

  /** `all` are the errors of the merged tree that will be asked about. */
  constructor(
    private readonly sides: Sides,
    private readonly gaps: Gaps,
    private readonly all: CompileError[],
  ) {
    this.#lackingNames = new Set(all.filter(({ code }) => isMissingName(code)).map(({ path }) => path));
  }

  /** Whether an error comes of unknown types for sure. That is far cheaper to ask than whether a parent has it. */
  isNoise(error: CompileError): boolean {
    const { gaps, sides } = this;
    const { code, path, span, message } = error;
    if (isMissingSideEffect(code) && (isAsset(moduleIn(span)) || this.#isMarker(error))) return true;
    if (gaps.isKnown(path)) return false;
    if (isMissingTooling(code) || (JSX_PROP.test(message) && gaps.lacksJsx(path))) return true;
    if (isMissingName(code)) return !hadName(path, span, sides);
    if (error.isMissingModule) {
      // A module that is only guessed to be generated may have existed in a parent.
      const isGuess = gaps.ofImport(path, moduleIn(span)).some(({ kind }) => ["generated", "no-source"].includes(kind));
      return !isGuess && gaps.isAbsent(path, moduleIn(span));
    }
    if (!isLostType(code) || !(gaps.lacksTypes(path) || this.#lackingNames.has(path))) return false;
    return !needsAnnotation(this.#nodeOf(error).parent);
  }

  /** Whether an error may come of unknown types, and no parent shows that something was taken away. */
  explains(error: CompileError): boolean {
    const { gaps, sides } = this;
    const { code, path, span, message } = error;
    if (!gaps.mayLackGlobals(path)) return false;
    if (isMissingName(code)) return !hadName(path, span, sides);
    if (isLostType(code) && this.#lackingNames.has(path)) return !needsAnnotation(this.#nodeOf(error).parent);
    const isOpen = isMissingMember(error.reason) && OPEN_TYPE.test(message);
    if (!isOpen && (gaps.isKnown(path) || !(isMissingExport(code) || isAboutMembers(error)))) return false;
    if (!message.startsWith("Expected 0") && hadMember(span, message, sides)) return false;
    return isOpen || (isMissingExport(code) ? this.#passesOnPackage(error) : this.#mayBeInherited(error));
  }

  /** Whether it only says that a generated file or an asset has no types here. */
  isOfMissingImport({ path, span, isMissingModule }: CompileError): boolean {
    if (!isMissingModule) return false;
    const module = moduleIn(span);
    return isAsset(module) ? this.gaps.mayLackGlobals(path) : this.gaps.isAbsent(path, module);
  }

  #isMarker({ path, span }: CompileError): boolean {
    const module = moduleIn(span);
    const { installation } = this.sides.head.tree;
    return this.gaps.isMarker(path, module) && installation.providers(path, providerOf(module)).length === 0;
  }

  /** Whether the module of this import has an `export *` from something unknown. */
  #passesOnPackage(error: CompileError): boolean {
    const { merged } = this.sides;
    const statement = ts.findAncestor(this.#nodeOf(error), ts.isStatement);
    const { moduleSpecifier } = (statement ?? {}) as { moduleSpecifier?: ts.StringLiteral };
    if (!moduleSpecifier) return false;
    if (moduleSpecifier.text === PRISMA_CLIENT) return this.gaps.isAbsent(error.path, PRISMA_CLIENT);
    const modules = new Set([merged.resolve(error.path, moduleSpecifier.text)]);
    for (const module of modules) {
      for (const { path, definition } of module === undefined ? [] : merged.graph.wildcardsOf(module)) {
        const source = definition.source?.module ?? "";
        const isDeleted = this.gaps.ofImport(path, source).every(({ kind }) => kind === "no-source");
        if (!isDeleted && this.gaps.isAbsent(path, source)) return true;
        modules.add(merged.resolve(path, source));
      }
    }
    return false;
  }

  #mayBeInherited(error: CompileError): boolean {
    const { merged } = this.sides;
    const project = merged.checkerOf(error.path);
    if (!project) return false;
    const program = remembered(this.#programs, project, () => {
      const errors = this.all.filter((one) => isAboutMembers(one) && merged.checkerOf(one.path) === project);
      const paths = errors.map(({ path }) => path);
      return programOf(merged, project, rootsOf(merged, project, paths, "imports"));
    });
    merged.installation.requireFetched();
    // Asking for the checker binds the files, which gives their nodes parents.
    const [checker, file] = [program.getTypeChecker(), program.getSourceFile(fileNameOf(error.path))];
    return file !== undefined && mayBeInherited(error, nodeAt(file, error.start), checker);
  }

  #nodeOf({ path, start }: CompileError): ts.Node {
    const parse = () =>
      ts.createSourceFile(path, this.sides.merged.snapshot.text(path) ?? "", ts.ScriptTarget.Latest, true);
    return nodeAt(remembered(this.#files, path, parse), start);
  }
}

function moduleIn(span: string): string {
  return span.slice(1, -1);
}

/** No package could have given this parameter a type. */
function needsAnnotation(node: ts.Node | undefined): boolean {
  if (!node || !ts.isParameter(node)) return false;
  return ts.isFunctionDeclaration(node.parent) || ts.isClassLike(node.parent.parent);
}

/** The innermost node at an offset. */
function nodeAt(parent: ts.Node, offset: number): ts.Node {
  const child = ts.forEachChild(parent, (node) => (node.pos <= offset && offset < node.end ? node : undefined));
  return child ? nodeAt(child, offset) : parent;
}
