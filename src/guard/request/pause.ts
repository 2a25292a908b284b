import { describePause } from "../../messages/events.js";
import { precedes } from "../../model/command.js";
import type { Pause } from "../../model/pause.js";
import { addEvent } from "../../store/events.js";
import { pauseOf, savePause } from "../../store/repositories.js";
import type { RepositoryContext } from "../context.js";
import { changeAndHint } from "../observe/hints.js";

/** The later word wins, whatever the order of arrival. The hints that go with it stop any push that has not begun. */
export async function setPause(context: RepositoryContext, pause: Pause): Promise<void> {
  const { id } = context.repository;
  await changeAndHint(context, id, async (tx) => {
    const earlier = await pauseOf(tx, id);
    const isGuards = pause.by === null;
    if (earlier && !isGuards && precedes(pause, earlier)) return "none";
    await savePause(tx, id, { ...pause, at: Math.max(pause.at, earlier?.at ?? 0) });
    if (pause.isOn || earlier?.isOn) {
      const kind = pause.isOn ? "paused" : "resumed";
      await addEvent(tx, { repositoryId: id, actor: pause.by, kind, why: describePause(pause) });
    }
    return "requested";
  });
}
