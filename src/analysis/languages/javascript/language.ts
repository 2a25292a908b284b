import { type Language, words } from "../language.js";
import { Reading } from "../reading.js";
import { readProgram } from "./definitions.js";
import { EXPRESSIONS } from "./expressions.js";
import { javaScriptScopes } from "./scopes.js";

/** The grammar refuses a reserved word as the name of a JSX attribute. */
const KEYWORD_ATTRIBUTE = /(?<=\s)(class|for|default|in)(?==["'{])/g;

export const language: Language = {
  read(text, parse) {
    const parsed = parse(text);
    const reparse = () => parse(text.replace(KEYWORD_ATTRIBUTE, (word) => word.toUpperCase()));
    const reading = new Reading(parsed.hasErrors ? reparse() : parsed, EXPRESSIONS);
    readProgram(reading);
    return reading.source;
  },
  scopes: javaScriptScopes,
  isDynamic: true,
  // Each of these is often imported or defined in one version of a file, and taken from the runtime in the next.
  builtIns: words(`
    AbortController AbortSignal AggregateError Blob Buffer CustomEvent DOMException Event EventTarget File FormData Headers
    Map MessageChannel Promise ReadableStream Reflect Request Response Set Symbol TextDecoder TextEncoder TransformStream
    URL URLSearchParams WeakMap WebSocket WritableStream __dirname __filename atob btoa clearImmediate clearInterval
    clearTimeout console crypto document escape exports fetch global globalThis isFinite isNaN location module navigator
    parseFloat parseInt performance process queueMicrotask requestAnimationFrame require self setImmediate setInterval
    setTimeout structuredClone window after afterAll afterEach before beforeAll beforeEach describe expect it jest test vi`),
  commonMembers: words("apply bind call constructor hasOwnProperty length name prototype toString valueOf"),
};
