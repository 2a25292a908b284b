// The kinds of compiler error that unknown types can cause.

const among =
  (...codes: number[]) =>
  (code: number): boolean =>
    codes.includes(code);

export const isMissingModule = among(2306, 2307, 2732, 2792, 2834, 2835, 2882);
/** An import that binds nothing. Before version 6, TypeScript did not look whether its module exists. */
export const isMissingSideEffect = among(2882);
export const isMissingName = among(2304, 2503, 2552, 2580, 2581, 2582, 2583, 2584, 2591, 2592, 2593, 2867, 2868);
export const isMissingMember = among(2339, 2551, 2353, 2561, 4112, 4113);
export const lacksMembers = among(2559, 2739, 2740, 2741);
export const isMissingExport = among(2305, 2459, 2460, 2614, 2724);
/** `tslib`, a JSX runtime, a file of types. */
export const isMissingTooling = among(2354, 2688, 2875, 7016, 7026);
/** What a value of unknown type leads to: an implicit `any`, or an expected error that does not come. */
export const isLostType = among(2347, 2578, 2683, 7005, 7006, 7019, 7022, 7023, 7024, 7031, 7034, 7053);
export const isUnusedDirective = among(2578);
export const isFailedOverload = among(2769);
export const isUntypedModule = among(7016);
