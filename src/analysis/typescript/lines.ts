import type { ts } from "ts-morph";
import { remembered } from "../symbols/maps.js";

const startsByFile = new WeakMap<ts.SourceFile, readonly number[]>();

/** From 1, and as git counts: the compiler also ends a line at a lone CR and at Unicode's separators. */
export function lineAt(file: ts.SourceFile, offset: number): number {
  const falseStarts = remembered(startsByFile, file, () =>
    file.getLineStarts().filter((start) => start > 0 && file.text[start - 1] !== "\n"),
  );
  return file.getLineAndCharacterOfPosition(offset).line + 1 - falseStarts.filter((start) => start <= offset).length;
}
