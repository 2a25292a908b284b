import type { Severity } from "../../model/rules.js";
import type { OverlapView } from "../../model/work.js";
import { code, listed, shortened } from "../text.js";
import { cardName } from "../waits.js";
import type { Wording } from "./phrases.js";

/** "#12 (agent `billing`, intent `Return a Result`)". What another agent wrote is only ever quoted. */
function workName({ agent, intent, ...name }: OverlapView): string {
  const words = [agent && `agent ${code(agent)}`, intent && `intent ${code(shortened(intent, 120))}`].filter(Boolean);
  return `${cardName(name)}${words.length > 0 ? ` (${words.join(", ")})` : ""}`;
}

export function overlapText(overlap: OverlapView): string {
  const { files, symbols, willConflict, youRelyOn, theyRelyOn } = overlap;
  const others = files.filter((path) => !willConflict.includes(path));
  const clauses = [
    willConflict.length > 0 && `will conflict with this branch in ${names(willConflict)}`,
    symbols.length > 0 && `also changes ${names(symbols)}`,
    others.length > 0 &&
      `also works in ${names(others)}${willConflict.length + symbols.length > 0 ? "" : ", with no conflict in sight"}`,
    youRelyOn.length > 0 && `changes ${names(youRelyOn)}, which this branch relies on`,
    theyRelyOn.length > 0 && `relies on ${names(theyRelyOn)}, which this branch changes`,
  ];
  return `${workName(overlap)} ${clauses.filter(Boolean).join("; it ")}.`;
}

export function overlap(view: OverlapView, target: string): Wording {
  const later = `Whichever lands second should merge ${code(target)} in`;
  const next =
    view.willConflict.length > 0
      ? `${later} and resolve the conflict. To avoid that, keep clear of those lines.`
      : view.symbols.length + view.youRelyOn.length > 0
        ? `Read that work before you go further. ${later} and check the two changes together.`
        : "Nothing needs doing, unless the two aim at the same thing.";
  return { message: overlapText(view), next };
}

export function reservedDependency(view: OverlapView, reserved: string[], severity: Severity): Wording {
  return {
    message: `This branch changes ${names(reserved)}, which ${workName(view)} declares that it relies on.`,
    next:
      severity === "block"
        ? "Wait until that work is ready to land or released, which lifts this block, or take the change out."
        : "Nothing needs doing. Once asked to land, this waits until that work is ready or released, 30 minutes at most.",
  };
}

function names(entries: string[]): string {
  return listed(entries.map((entry) => code(shortened(entry, 120))));
}
