// Catches a landing at a stage, by holding one of the Guard's requests while the database shows that stage.
import type { Reply, RequestFacts, Sandbox, Upload } from "../sandbox/sandbox.js";
import type { Database } from "./checker/database.js";
import { GUARD } from "./checker/history.js";
import { readMoves } from "./checker/remote.js";
import { type Progress, progressOf } from "./progress.js";
import type { Project } from "./project.js";
import type { Stage } from "./schedule.js";

export interface HeldRequest extends Upload {
  /** As it was when the request was caught. */
  progress: Progress;
  isAnswered: boolean;
  /** Has the remote act on it, once, without answering. */
  apply(): Promise<Response>;
  /** The first answer counts. With none given, it is the remote's own. */
  answer(reply?: Reply): Promise<void>;
}

interface Aim {
  at(request: RequestFacts): boolean;
  when(progress: Progress, body: Buffer, project: Project): boolean | Promise<boolean>;
}

const isFetch = ({ query }: RequestFacts) => query.get("service") === "git-upload-pack";
const isRead = ({ method, path }: RequestFacts) => method === "GET" && path.startsWith("/repos/");
const isHeld = ({ holder }: Progress) => holder !== undefined;
const isAt = (stage: string) => (progress: Progress) => isHeld(progress) && progress.attempt?.stage === stage;

const UPLOAD: Aim = {
  at: ({ path }) => path.endsWith("/git-receive-pack"),
  when: (progress, body) => isAt("pushing")(progress) && body.includes(`${progress.attempt?.end} refs/heads/main\0`),
};

const AIMS: Record<Stage, Aim> = {
  building: {
    at: isFetch,
    when: (progress) => isHeld(progress) && (progress.attempt?.stage ?? "testing") === "testing",
  },
  built: { at: isRead, when: isAt("built") },
  branching: {
    at: UPLOAD.at,
    when: (progress, body) =>
      isAt("testing")(progress) && body.includes(`${progress.attempt?.end} refs/heads/integration-guard/`),
  },
  testing: { at: isRead, when: isAt("testing") },
  pushing: { at: ({ query }) => query.get("service") === "git-receive-pack", when: isAt("pushing") },
  uploading: UPLOAD,
  pushed: UPLOAD,
  verifying: {
    at: isFetch,
    when: async (progress, _, { gitDir }) =>
      isAt("pushing")(progress) && (await readMoves(gitDir)).at(-1)?.to === progress.attempt?.end,
  },
  reporting: { at: ({ path }) => path.endsWith("/labels"), when: (_, body) => body.includes("guard:landed") },
};

export class Trap {
  caught: HeldRequest | undefined;
  #isArmed = true;
  readonly #remove: () => void;

  constructor(sandbox: Sandbox, db: Database, project: Project, stage: Stage) {
    const { at, when } = AIMS[stage];
    const isOurs = ({ login, path }: RequestFacts) =>
      login === GUARD && (path.startsWith(`/repos/${project.name}/`) || path.startsWith(`/${project.name}.git/`));
    this.#remove = sandbox.interceptAll(
      (request) => isOurs(request) && at(request),
      async (proceed, upload) => {
        const progress = await progressOf(db, project.name);
        if (!(await when(progress, upload.body, project)) || !this.#isArmed) return proceed();
        const { held, reply } = hold(proceed, upload, progress);
        if (stage === "pushed") await held.apply();
        const wasRefused = stage === "pushed" && (await readMoves(project.gitDir)).at(-1)?.to !== progress.attempt?.end;
        if (wasRefused || !this.#isArmed) return held.apply();
        this.disarm();
        this.caught = held;
        return reply;
      },
    );
  }

  disarm(): void {
    this.#isArmed = false;
    this.#remove();
  }
}

function hold(proceed: () => Promise<Response>, upload: Upload, progress: Progress) {
  let applied: Promise<Response> | undefined;
  let send: (reply: Reply | Promise<Reply>) => void;
  const reply = new Promise<Reply>((resolve) => {
    send = resolve;
  });
  const held: HeldRequest = {
    ...{ ...upload, progress, isAnswered: false },
    apply() {
      applied ??= proceed();
      return applied;
    },
    async answer(given) {
      if (!held.isAnswered) send(given ?? held.apply());
      held.isAnswered = true;
      await reply;
    },
  };
  return { held, reply };
}
