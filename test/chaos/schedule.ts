import { seeded } from "../sandbox/http/seeded.js";

export type Setup = "embedded" | "scaled";

/** Where a landing can be caught, in the order in which it gets there. */
export const STAGES = [
  "building",
  "built",
  "branching",
  "testing",
  "pushing",
  "uploading",
  "pushed",
  "verifying",
  "reporting",
] as const;
export type Stage = (typeof STAGES)[number];

/** A landing has these only under `test_merge`: its test branch is being pushed, and CI is at work on it. */
const TRAIN_STAGES: Stage[] = ["branching", "testing"];

/** Each repository lands in one of these. */
export const WAYS = ["merge", "squash", "test-merge"] as const;
export type Way = (typeof WAYS)[number];

export const WITHDRAWALS = ["unlabelled", "held", "cancelled", "closed", "new head"] as const;
export type WayToWithdraw = (typeof WITHDRAWALS)[number];

const BEFORE_DONE = STAGES.filter((stage) => stage !== "reporting");

export interface Terms {
  seed: number;
  faults: number;
  setup: Setup;
  repositories: number;
  /** Without it, the repositories have each way by turns. */
  way?: Way;
  /** So many of a repository's faults are put in the order of their stages, so that a few landings meet them all. */
  volley: number;
}

interface Plan {
  weight: number;
  stages: readonly Stage[];
  /** Where it is likeliest to find a safeguard missing. */
  sharpest: Stage;
  only?: Setup;
}

/** A restart costs as much as several landings, and so does a fault that ends its cards. Those weigh little. */
const PLANS = {
  kill: { weight: 4, stages: STAGES, sharpest: "pushed" },
  freeze: { weight: 10, stages: STAGES, sharpest: "pushed" },
  "full-disk": { weight: 7, stages: STAGES, sharpest: "built" },
  "redis-flush": { weight: 6, stages: STAGES, sharpest: "built", only: "scaled" },
  "redis-restart": { weight: 4, stages: STAGES, sharpest: "pushing", only: "scaled" },
  "postgres-restart": { weight: 4, stages: STAGES, sharpest: "pushed", only: "scaled" },
  "hung-git": {
    weight: 16,
    stages: ["building", "branching", "pushing", "uploading", "pushed", "verifying"],
    sharpest: "uploading",
  },
  "lost-reply": { weight: 12, stages: ["branching", "uploading", "pushed", "verifying"], sharpest: "pushed" },
  "false-reply": { weight: 2, stages: ["uploading"], sharpest: "uploading" },
  "late-push": { weight: 4, stages: ["uploading"], sharpest: "uploading" },
  "push-to-main": { weight: 20, stages: BEFORE_DONE, sharpest: "uploading" },
  "rewind-main": { weight: 16, stages: BEFORE_DONE, sharpest: "pushing" },
  "delete-main": { weight: 2, stages: BEFORE_DONE, sharpest: "pushing" },
} satisfies Record<string, Plan>;

export type FaultKind = keyof typeof PLANS;

export interface Fault {
  kind: FaultKind;
  stage: Stage;
  /** The index of the repository whose landing it is aimed at. */
  repository: number;
  /** From 0 to 1. It picks among the fault's forms. */
  form: number;
  /** From 0 to 1. It picks the process, where the lease does not. */
  victim: number;
  /** How many ready cards are opened for it, unless some are on their way. */
  cards: number;
  /** A card that must never land, opened with those. */
  badCard?: "marker" | "conflict" | "broken";
  /** How one of the cards is withdrawn as the fault strikes. */
  withdrawal?: WayToWithdraw;
}

export function kindsOn(setup: Setup): FaultKind[] {
  return (Object.keys(PLANS) as FaultKind[]).filter((kind) => ((PLANS[kind] as Plan).only ?? setup) === setup);
}

export function wayOf(repository: number, { way }: Pick<Terms, "way">): Way {
  return way ?? WAYS[repository % WAYS.length];
}

/** Each repository's faults, in the order in which they strike. */
export function scheduleOf(terms: Terms): Fault[][] {
  const faults = drawFaults(terms);
  return Array.from({ length: terms.repositories }, (_, index) =>
    faults
      .filter(({ repository }) => repository === index)
      .map((fault, place) => ({ fault, volley: Math.floor(place / terms.volley) }))
      .sort((a, b) => a.volley - b.volley || placeInVolley(a.fault) - placeInVolley(b.fault))
      .map(({ fault }) => fault),
  );
}

/** It opens with each kind once, in its plainest form and at its sharpest stage, so that a short run has them all. */
function drawFaults({ seed, faults, setup, repositories, way }: Terms): Fault[] {
  const random = seeded(seed);
  const pick = <T>(choices: readonly T[]): T => choices[Math.floor(random() * choices.length)];
  const kinds = kindsOn(setup);
  const deck = kinds.flatMap((kind) => Array<FaultKind>(PLANS[kind].weight).fill(kind));

  return Array.from({ length: faults }, (_, index) => {
    const isOpening = index < kinds.length;
    const kind = isOpening ? kinds[index] : pick(deck);
    const repository = (seed + index) % repositories;
    const plan: Plan = PLANS[kind];
    const isTrain = wayOf(repository, { way }) === "test-merge";
    const stages = plan.stages.filter((stage) => isTrain || !TRAIN_STAGES.includes(stage));
    const stage = isOpening ? plan.sharpest : pick([...stages, ...stages.filter(isEarly), ...stages.filter(isEarly)]);
    const isBeforePush = STAGES.indexOf(stage) < STAGES.indexOf("pushing");
    const withdraws = stage !== "reporting" && kind !== "delete-main" && random() < (isBeforePush ? 0.12 : 0.01);
    return {
      ...{ kind, stage, repository },
      form: isOpening ? 0 : random(),
      victim: isOpening ? 0 : random(),
      cards: pick([1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3]),
      ...(random() < 0.2 && { badCard: pick(["marker", "conflict"] as const) }),
      ...(isTrain && random() < 0.3 && { badCard: "broken" as const }),
      ...(withdraws && { withdrawal: pick(WITHDRAWALS) }),
    };
  });
}

/** A card is still to land after a fault there, and can meet the next. */
function isEarly(stage: Stage): boolean {
  return STAGES.indexOf(stage) < STAGES.indexOf("pushed");
}

/** By stage. Within one, the faults that leave the request unanswered go first, so that the next can strike it too. */
function placeInVolley({ kind, stage }: Fault): number {
  const keepsRequest = ["hung-git", "redis-flush", "push-to-main", "rewind-main"].includes(kind);
  return STAGES.indexOf(stage) + (keepsRequest ? 0 : 0.5);
}
