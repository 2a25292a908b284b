import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import type { Parse, Parsed } from "../syntax.js";
import { DEFINITIONS } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { rustScopes } from "./scopes.js";

/** Macros whose arguments are plain expressions. The grammar sees only tokens in them, so they are read as calls. */
const LIKE_CALLS =
  "(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format(?:_args)?|panic|dbg|bail|anyhow|ensure";
/** These may have a syntax of their own. */
const MOSTLY_CALLS = "trace|debug|info|warn|error|matches|todo|unreachable|unimplemented";
const ATTEMPTS = [`${LIKE_CALLS}|${MOSTLY_CALLS}`, LIKE_CALLS].map(
  (names) => new RegExp(`\\b(?:(?:${names})!(?=\\()|vec!(?=\\[))`, "g"),
);

function parsedWithMacros(text: string, parse: Parse): Parsed {
  for (const macros of ATTEMPTS) {
    const parsed = parse(text.replace(macros, (name) => (name === "vec!" ? "    " : `${name.slice(0, -1)}_`)));
    if (!parsed.hasErrors) return parsed;
  }
  return parse(text);
}

export const language: Language = {
  read(text, parse) {
    const reading = new Reading(parsedWithMacros(text, parse), { ...EXPRESSIONS, ...DEFINITIONS });
    reading.visit(reading.parsed.root);
    return reading.source;
  },
  boundary: /^}\r?\n\r?\n(?=\S)/gm,
  scopes: rustScopes,
  builtIns: words(`
    AsMut AsRef Box Clone Copy Debug Default DoubleEndedIterator Drop Eq Err ExactSizeIterator Extend Fn FnMut FnOnce From
    FromIterator Future Hash Into IntoFuture IntoIterator Iterator None Ok Option Ord PartialEq PartialOrd Result Send
    Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin Vec align_of align_of_val drop size_of size_of_val
    alloc core std char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize
    matches! todo! try! unimplemented! unreachable!`),
  commonMembers: words(`
    as_mut as_ref borrow borrow_mut clamp clone clone_from cmp default eq fmt from ge gt hash into into_iter le lt max min
    ne partial_cmp to_owned to_string try_from try_into type_id`),
  givingSelf: words("clone default from"),
  unwrapping: words("unwrap expect unwrap_or unwrap_or_else unwrap_or_default"),
  keepingWrapped: words(`
    as_mut as_ref as_slice clone cloned context copied into_iter iter iter_mut map_err ok ok_or ok_or_else with_context`),
};
