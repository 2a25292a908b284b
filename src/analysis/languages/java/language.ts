import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import { DEFINITIONS } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { javaScopes } from "./scopes.js";

export const language: Language = {
  read(text, parse) {
    const reading = new Reading(parse(text), { ...EXPRESSIONS, ...DEFINITIONS });
    const { root } = reading.parsed;
    reading.visit(root);
    return { ...reading.source, package: root.ofType("package_declaration")[0]?.children.at(-1)?.text ?? "" };
  },
  scopes: javaScopes,
  hasOverloads: true,
  marksOverrides: true,
  builtIns: words(`
    AutoCloseable Character Class Comparable Deprecated Enum Error Exception FunctionalInterface IllegalArgumentException
    IllegalStateException Iterable Math Module Number Object Override Package Process Record Runnable Runtime
    AssertionError Boolean Byte CharSequence Cloneable Double Float Integer InterruptedException Long Short String
    IndexOutOfBoundsException NullPointerException NumberFormatException UnsupportedOperationException
    Appendable ArithmeticException ArrayIndexOutOfBoundsException ClassCastException ClassLoader ClassNotFoundException
    CloneNotSupportedException NoSuchFieldException NoSuchMethodException SecurityException StringBuffer ThreadLocal
    RuntimeException SafeVarargs StringBuilder SuppressWarnings System Thread Throwable Void`),
  commonMembers: words(`
    clone compareTo equals finalize getClass hashCode name notify notifyAll ordinal toString valueOf values wait`),
  unwrapping: words("get getFirst getLast orElseThrow"),
};
