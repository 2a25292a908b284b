// The patterns of a workflow's `branches` and `paths`. They are no globs: `?` and `+` repeat the character before them.
// A regular expression could backtrack for hours on one that a branch brings, so all positions advance together.

interface Step {
  accepts(character: string): boolean;
  /** The numbers of steps that may be passed from here with no character. */
  skips?: number[];
  repeats?: boolean;
}

/** Whether the list selects a name. The last pattern that fits decides, and one with `!` in front takes back. */
export function selectorOf(patterns: string[]): (name: string) => boolean {
  const compiled = patterns.map((text) => ({ selects: !text.startsWith("!"), steps: stepsOf(text.replace(/^!/, "")) }));
  return (name) => compiled.findLast(({ steps }) => fits(steps, name))?.selects ?? false;
}

function stepsOf(pattern: string): Step[] {
  const steps: Step[] = [];
  for (const [token] of pattern.matchAll(/(?<=^|\/)\*\*\/|\*\*?|\[[\w-]+\]|\\.|./gsu)) {
    const last = steps.at(-1);
    if (last && token === "?") last.skips = [1];
    else if (last && token === "+") last.repeats = true;
    // It also stands for no folder at all.
    else if (token === "**/") steps.push({ accepts: () => false, skips: [1, 3] }, stepOf("**"), stepOf("/"));
    else steps.push(stepOf(token));
  }
  return steps;
}

function stepOf(token: string): Step {
  if (token.startsWith("*"))
    return { accepts: (character) => token === "**" || character !== "/", skips: [1], repeats: true };
  if (!/^\[.+\]$/.test(token)) return { accepts: (character) => character === token.replace(/^\\(?=.)/, "") };
  const ranges = [...token.slice(1, -1).matchAll(/(.)(?:-(.))?/g)];
  return { accepts: (character) => ranges.some(([, from = "", to = from]) => from <= character && character <= to) };
}

function fits(steps: Step[], name: string): boolean {
  const withSkips = (positions: Set<number>): Set<number> => {
    for (const at of positions) for (const count of steps[at]?.skips ?? []) positions.add(at + count);
    return positions;
  };
  let positions = withSkips(new Set([0]));
  for (const character of name) {
    const passed = [...positions].filter((at) => steps[at]?.accepts(character));
    if (passed.length === 0) return false;
    positions = withSkips(new Set(passed.flatMap((at) => (steps[at]?.repeats ? [at, at + 1] : at + 1))));
  }
  return positions.has(steps.length);
}
