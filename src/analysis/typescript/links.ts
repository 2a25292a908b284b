import { ts } from "ts-morph";
import { plainFacet } from "../symbols/facet.js";
import { type Definition, EVERYTHING, type Source } from "../symbols/outline.js";

/** A definition that has yet to be given its place. */
export interface DefinitionDraft extends Omit<Definition, "line" | "endLine" | "start" | "end" | "text"> {
  node: ts.Node;
  /** Its members, whose text is not its own. */
  without?: ts.Node[];
}

/** One definition for each name that an import binds, so that adding a name leaves the others unchanged. */
export function importsIn(statement: ts.ImportDeclaration): DefinitionDraft[] {
  const module = moduleOf(statement.moduleSpecifier);
  const { name, namedBindings, phaseModifier } = statement.importClause ?? {};
  function binding(node: ts.Node, local: string, imported: string, isTypeOnly = false): DefinitionDraft {
    const source = { module, name: imported };
    return link(node, "import", local, source, isTypeOnly || phaseModifier === ts.SyntaxKind.TypeKeyword);
  }

  const found = name ? [binding(name, name.text, "default")] : [];
  if (namedBindings && ts.isNamespaceImport(namedBindings)) {
    found.push(binding(namedBindings, namedBindings.name.text, EVERYTHING));
  }
  for (const element of namedBindings && ts.isNamedImports(namedBindings) ? namedBindings.elements : []) {
    found.push(binding(element, element.name.text, (element.propertyName ?? element.name).text, element.isTypeOnly));
  }
  return found.length > 0 ? found : [link(statement, "import", "", { module }, false)];
}

export function exportsIn(statement: ts.ExportDeclaration): DefinitionDraft[] {
  const { exportClause, moduleSpecifier, isTypeOnly } = statement;
  const module = moduleSpecifier && moduleOf(moduleSpecifier);
  if (!exportClause || ts.isNamespaceExport(exportClause)) {
    const name = exportClause?.name.text;
    const source = { module: module ?? "", name: EVERYTHING };
    return [{ ...link(statement, "export", name ?? EVERYTHING, source, isTypeOnly), exportedAs: name }];
  }
  return exportClause.elements.map((element) => {
    const [name, original] = [element.name.text, (element.propertyName ?? element.name).text];
    const source = module === undefined ? undefined : { module, name: original };
    const shape = plainFacet(`${original} ${module} ${isTypeOnly || element.isTypeOnly}`, {
      names: source ? [] : [original],
    });
    return { node: element, kind: "export", name, exportedAs: name, source, shape, body: plainFacet("") };
  });
}

function link(
  node: ts.Node,
  kind: "import" | "export",
  name: string,
  source: Source,
  isTypeOnly: boolean,
): DefinitionDraft {
  const shape = plainFacet(`${source.name} ${source.module} ${isTypeOnly}`);
  return { node, kind, name, source, shape, body: plainFacet("") };
}

function moduleOf(specifier: ts.Expression): string {
  return ts.isStringLiteralLike(specifier) ? specifier.text : "";
}
