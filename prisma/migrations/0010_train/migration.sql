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
    "method" JSONB NOT NULL,
    "judgedUnder" JSONB NOT NULL,
    "isIndivisible" BOOLEAN NOT NULL DEFAULT false,
    "testedSince" DATETIME,
    "testedUntil" DATETIME,
    "hasPassed" BOOLEAN NOT NULL DEFAULT false,
    "hasTestBranch" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Attempt" ("createdAt", "hasTestBranch", "id", "isIndivisible", "judgedUnder", "method", "outcome", "repositoryId", "stage", "target", "testedSince", "tip") SELECT "createdAt", "hasTestBranch", "id", "isIndivisible", "judgedUnder", "method", "outcome", "repositoryId", "stage", "target", "testedSince", "tip" FROM "Attempt";
DROP TABLE "Attempt";
ALTER TABLE "new_Attempt" RENAME TO "Attempt";
CREATE INDEX "Attempt_repositoryId_stage_idx" ON "Attempt"("repositoryId", "stage");
CREATE INDEX "Attempt_repositoryId_target_idx" ON "Attempt"("repositoryId", "target");
CREATE TABLE "new_AttemptLink" (
    "attemptId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "cardId" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "tree" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "verdict" JSONB NOT NULL,
    "terms" TEXT,
    "retries" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("attemptId", "position"),
    CONSTRAINT "AttemptLink_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AttemptLink_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_AttemptLink" ("attemptId", "cardId", "commit", "head", "position", "terms", "tree", "verdict") SELECT "attemptId", "cardId", "commit", "head", "position", "terms", "tree", "verdict" FROM "AttemptLink";
DROP TABLE "AttemptLink";
ALTER TABLE "new_AttemptLink" RENAME TO "AttemptLink";
CREATE INDEX "AttemptLink_cardId_idx" ON "AttemptLink"("cardId");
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
    "hasPriority" BOOLEAN NOT NULL DEFAULT false,
    "head" TEXT NOT NULL,
    "heads" JSONB NOT NULL,
    "readAt" DATETIME NOT NULL,
    "closedAt" DATETIME,
    "request" JSONB,
    "lastCancel" JSONB,
    "labelSpentAt" DATETIME,
    "isHoldOwed" BOOLEAN NOT NULL DEFAULT false,
    "needsAsking" BOOLEAN NOT NULL DEFAULT false,
    "retries" INTEGER NOT NULL DEFAULT 0,
    "update" JSONB NOT NULL,
    "notice" JSONB,
    "verdict" JSONB,
    "verdictKey" TEXT,
    "acceptances" JSONB NOT NULL,
    "branchPoint" TEXT,
    "mergeBase" TEXT,
    "declarations" JSONB NOT NULL,
    "overlapping" JSONB NOT NULL,
    "order" JSONB NOT NULL,
    "obstacles" JSONB,
    "parents" JSONB NOT NULL,
    "refusal" JSONB,
    "redTarget" JSONB,
    "fault" TEXT,
    "stage" TEXT,
    "landing" JSONB,
    "squashedHead" TEXT,
    "isFinished" BOOLEAN NOT NULL DEFAULT false,
    "refreshes" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER NOT NULL DEFAULT 0,
    "reported" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Card_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Card" ("acceptances", "author", "branch", "branchPoint", "closedAt", "createdAt", "declarations", "description", "fault", "fork", "generation", "hasPriority", "head", "heads", "id", "isFinished", "isHoldOwed", "labelSpentAt", "landing", "lastCancel", "mergeBase", "needsAsking", "notice", "obstacles", "order", "overlapping", "parents", "pull", "readAt", "refreshes", "refusal", "reported", "repositoryId", "request", "squashedHead", "stage", "state", "subject", "target", "title", "update", "verdict", "verdictKey", "version") SELECT "acceptances", "author", "branch", "branchPoint", "closedAt", "createdAt", "declarations", "description", "fault", "fork", "generation", "hasPriority", "head", "heads", "id", "isFinished", "isHoldOwed", "labelSpentAt", "landing", "lastCancel", "mergeBase", "needsAsking", "notice", "obstacles", "order", "overlapping", "parents", "pull", "readAt", "refreshes", "refusal", "reported", "repositoryId", "request", "squashedHead", "stage", "state", "subject", "target", "title", "update", "verdict", "verdictKey", "version" FROM "Card";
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
