import { type Analyst, startAnalyst } from "../../src/analysis/analyst.js";

const lasting = startAnalyst({ workers: 1 });

/** Starting workers would be a third of a short story. They outlive each test; its verdicts do not. */
export const analyst: Analyst = { ...lasting, close: async () => lasting.forget() };
