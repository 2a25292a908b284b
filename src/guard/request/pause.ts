import { describePause } from "../../messages/events.js";
import { precedes } from "../../model/command.js";
import type { Pause } from "../../model/pause.js";
import { addEvent } from "../../store/events.js";
import { pauseOf, savePause } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { hintCards } from "../observe/hints.js";

/** Of a pause and a resume, the one that was given later wins, whatever the order of their arrival. */
export function setPause({ store, repository: { id } }: RepositoryContext, pause: Pause): Promise<void> {
  return store.transaction(async (tx) => {
    const earlier = await pauseOf(tx, id);
    const isGuards = pause.by === null;
    if (earlier && !isGuards && precedes(pause, earlier)) return;
    await savePause(tx, id, { ...pause, at: Math.max(pause.at, earlier?.at ?? 0) });
    const isRepeat = earlier?.isOn && earlier.by === pause.by && earlier.reason === pause.reason;
    if (pause.isOn ? !isRepeat : earlier?.isOn) {
      const kind = pause.isOn ? "paused" : "resumed";
      await addEvent(tx, { repositoryId: id, actor: pause.by, kind, why: describePause(pause) });
    }
    await hintCards(tx, id, "requested");
  });
}
