import { words } from "../language.js";

export const BUILT_INS = words(`
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex delattr dict
  dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash help hex id input int
  isinstance issubclass iter len list locals map max memoryview min next object oct open ord pow print property range repr
  reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip
  ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
  FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
  IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
  ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
  PendingDeprecationWarning PermissionError ProcessLookupError RecursionError ReferenceError ResourceWarning RuntimeError
  RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError SystemExit TimeoutError TypeError
  UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeWarning UserWarning ValueError Warning
  ZeroDivisionError __doc__ __file__ __name__ __package__ __path__`);

/** The standard modules for which a project may have a backport, or a module of the same name. */
export const STANDARD_MODULES = words(`
  abc argparse ast asyncio base64 calendar code collections concurrent configparser contextlib contextvars copy csv
  dataclasses datetime decimal email enum fractions functools graphlib hashlib html http importlib inspect io ipaddress
  itertools json logging math numbers operator os pathlib pickle platform queue random re secrets select selectors shutil
  signal socket ssl statistics string subprocess sys tempfile threading time token tomllib types typing unittest urllib
  uuid warnings xml zipfile zoneinfo`);
