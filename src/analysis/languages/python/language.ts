import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import { DEFINITIONS, readSuite } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { pythonScopes } from "./scopes.js";

const MAKES_NAMES = /^def __getattr__\b|\bglobals\(\)|\bsys\.modules\[|^\s*(exec\(|(locals|vars)\(\)[.[])/m;

export const language: Language = {
  read(text, parse) {
    const reading = new Reading(parse(text), { ...EXPRESSIONS, ...DEFINITIONS });
    readSuite(reading.parsed.root, reading);
    return { ...reading.source, isOpen: MAKES_NAMES.test(text) };
  },
  scopes: pythonScopes,
  isDynamic: true,
  builtIns: words(`
    abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr
    dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input
    int isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property
    range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
    BaseExceptionGroup BrokenPipeError ConnectionError ConnectionResetError ExceptionGroup FileExistsError
    FileNotFoundError ModuleNotFoundError NotImplementedError PermissionError RecursionError ResourceWarning TimeoutError
    ArithmeticError AssertionError AttributeError BaseException EOFError Exception IOError ImportError IndexError KeyError
    LookupError NameError OSError RuntimeError StopIteration TypeError UnicodeError ValueError Warning
    __doc__ __file__ __name__ __package__ __path__`),
  commonMembers: words(`
    __init__ __new__ __eq__ __ne__ __hash__ __repr__ __str__ __format__ __class__ __dict__ __doc__ __name__ __setattr__
    __getstate__ __reduce__ __init_subclass__ args name value`),
};
