import { requireGit } from "../git/run.js";
import { type Desk, type Directions, modeOf } from "./desk.js";

/** `GUARD_URL` alone decides. Trouble with the service is never a reason to work locally. */
export async function withDesk<T>(directions: Directions, work: (desk: Desk) => Promise<T>): Promise<T> {
  await requireGit();
  const desk =
    modeOf(directions.env) === "service"
      ? await (await import("./service-desk.js")).serviceDesk(directions)
      : await (await import("./local-desk.js")).localDesk(directions);
  try {
    return await work(desk);
  } finally {
    await desk.close();
  }
}
