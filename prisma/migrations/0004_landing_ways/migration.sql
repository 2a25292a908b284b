-- AlterTable
ALTER TABLE "Repository" ADD COLUMN "pause" JSONB;

-- A refusal was the remote's words alone.
UPDATE "Card" SET "refusal" = json_object(
    'kind', 'refused', 'reason', "refusal",
    'way', json('{"strategy":"merge","land_via":"push","test_merge":false}')
) WHERE "refusal" IS NOT NULL;

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Attempt" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "tip" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "outcome" JSONB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "way" JSONB,
    "isIndivisible" BOOLEAN NOT NULL DEFAULT false,
    "testedSince" DATETIME,
    "hasTestBranch" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Attempt" ("createdAt", "id", "outcome", "repositoryId", "stage", "target", "tip") SELECT "createdAt", "id", "outcome", "repositoryId", "stage", "target", "tip" FROM "Attempt";
DROP TABLE "Attempt";
ALTER TABLE "new_Attempt" RENAME TO "Attempt";
CREATE INDEX "Attempt_repositoryId_stage_idx" ON "Attempt"("repositoryId", "stage");
CREATE INDEX "Attempt_repositoryId_target_idx" ON "Attempt"("repositoryId", "target");
CREATE TABLE "new_Card" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "generation" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "pull" INTEGER,
    "branch" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "description" TEXT NOT NULL,
    "author" TEXT,
    "fork" BOOLEAN NOT NULL,
    "head" TEXT NOT NULL,
    "heads" JSONB NOT NULL,
    "readAt" DATETIME NOT NULL,
    "closedAt" DATETIME,
    "branchPoint" TEXT,
    "mergeBase" TEXT,
    "verdict" JSONB,
    "verdictKey" TEXT,
    "acceptances" JSONB NOT NULL,
    "declarations" JSONB,
    "company" JSONB,
    "order" JSONB,
    "request" JSONB,
    "lastCancel" JSONB,
    "labelSpentAt" DATETIME,
    "isHoldOwed" BOOLEAN NOT NULL DEFAULT false,
    "needsAsking" BOOLEAN NOT NULL DEFAULT false,
    "hasPriority" BOOLEAN NOT NULL DEFAULT false,
    "obstacle" JSONB,
    "parents" JSONB NOT NULL,
    "refusal" JSONB,
    "fault" TEXT,
    "notice" JSONB,
    "stage" TEXT,
    "landing" JSONB,
    "squashedHead" TEXT,
    "isFinished" BOOLEAN NOT NULL DEFAULT false,
    "looks" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER NOT NULL DEFAULT 0,
    "reported" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Card_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Card" ("acceptances", "author", "branch", "branchPoint", "closedAt", "company", "createdAt", "declarations", "description", "fault", "fork", "generation", "head", "heads", "id", "labelSpentAt", "landing", "lastCancel", "looks", "mergeBase", "notice", "obstacle", "order", "parents", "pull", "readAt", "refusal", "reported", "repositoryId", "request", "squashedHead", "stage", "state", "subject", "target", "title", "verdict", "verdictKey", "version") SELECT "acceptances", "author", "branch", "branchPoint", "closedAt", "company", "createdAt", "declarations", "description", "fault", "fork", "generation", "head", "heads", "id", "labelSpentAt", "landing", "lastCancel", "looks", "mergeBase", "notice", "obstacle", "order", "parents", "pull", "readAt", "refusal", "reported", "repositoryId", "request", "squashedHead", "stage", "state", "subject", "target", "title", "verdict", "verdictKey", "version" FROM "Card";
DROP TABLE "Card";
ALTER TABLE "new_Card" RENAME TO "Card";
CREATE INDEX "Card_repositoryId_state_idx" ON "Card"("repositoryId", "state");
CREATE INDEX "Card_repositoryId_head_idx" ON "Card"("repositoryId", "head");
CREATE INDEX "Card_repositoryId_branch_idx" ON "Card"("repositoryId", "branch");
CREATE INDEX "Card_repositoryId_pull_idx" ON "Card"("repositoryId", "pull");
CREATE INDEX "Card_repositoryId_reported_idx" ON "Card"("repositoryId", "reported");
CREATE UNIQUE INDEX "Card_repositoryId_subject_generation_key" ON "Card"("repositoryId", "subject", "generation");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
