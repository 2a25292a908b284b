import { BaseSequencer, type TestSpecification } from "vitest/node";

const SHORT_YET_SLOW =
  /test\/(chaos\/run|process\/\w+|local\/(processes|twenty-branches)|web\/browser|mcp\/runbook)\.test/;

/** Vitest starts the largest files first. A slow one that came last would leave the other workers idle. */
export class LongFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => Number(!SHORT_YET_SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
