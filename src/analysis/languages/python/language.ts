import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import { BUILT_INS } from "./built-ins.js";
import { DEFINITIONS, readSuite } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { pythonScopes } from "./scopes.js";

const MAKES_NAMES = /(?<!in )\bglobals\(\)(?!\.get)|\bsys\.modules\[__name__|^\s*(exec\(|(locals|vars)\(\)[.[])/m;

export const language: Language = {
  read(text, parse) {
    const reading = new Reading(parse(text), { ...EXPRESSIONS, ...DEFINITIONS });
    readSuite(reading.parsed.root, reading);
    return { ...reading.source, isOpen: MAKES_NAMES.test(text) };
  },
  boundary: /\n\r?\n(?=@|(async )?def |class )/g,
  scopes: pythonScopes,
  isDynamic: true,
  builtIns: BUILT_INS,
  commonMembers: words(`
    __init__ __new__ __eq__ __ne__ __hash__ __repr__ __str__ __format__ __class__ __dict__ __doc__ __name__ __setattr__
    __getstate__ __reduce__ __init_subclass__ args name value`),
};
