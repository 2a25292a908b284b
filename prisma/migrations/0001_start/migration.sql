-- CreateTable
CREATE TABLE "Repository" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "host" TEXT NOT NULL,
    "hostId" TEXT NOT NULL,
    "access" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "defaultBranch" TEXT NOT NULL,
    "active" BOOLEAN NOT NULL DEFAULT true,
    "prepared" BOOLEAN NOT NULL DEFAULT false,
    "settings" JSONB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Lease" (
    "repositoryId" TEXT NOT NULL PRIMARY KEY,
    "holder" TEXT,
    "fence" INTEGER NOT NULL DEFAULT 0,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Lease_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Target" (
    "repositoryId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tip" TEXT,

    PRIMARY KEY ("repositoryId", "name"),
    CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FormerTip" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Card" (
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
    "request" JSONB,
    "lastCancel" JSONB,
    "labelSpentAt" DATETIME,
    "obstacle" JSONB,
    "parents" JSONB NOT NULL,
    "refusal" TEXT,
    "fault" TEXT,
    "notice" JSONB,
    "stage" TEXT,
    "landing" JSONB,
    "squashedHead" TEXT,
    "looks" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER NOT NULL DEFAULT 0,
    "reported" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Card_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CardEvent" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "cardId" TEXT NOT NULL,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT,
    "kind" TEXT NOT NULL,
    "why" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    CONSTRAINT "CardEvent_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "tip" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "outcome" JSONB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AttemptLink" (
    "attemptId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "cardId" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "tree" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "verdict" JSONB NOT NULL,

    PRIMARY KEY ("attemptId", "position"),
    CONSTRAINT "AttemptLink_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AttemptLink_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Hint" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "token" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Hint_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Command" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "command" JSONB NOT NULL,
    "handled" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Command_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Push" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "actor" JSONB,
    CONSTRAINT "Push_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Report" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "posted" JSONB NOT NULL,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "Repository_host_hostId_key" ON "Repository"("host", "hostId");

-- CreateIndex
CREATE UNIQUE INDEX "FormerTip_repositoryId_target_commit_key" ON "FormerTip"("repositoryId", "target", "commit");

-- CreateIndex
CREATE INDEX "Card_repositoryId_state_idx" ON "Card"("repositoryId", "state");

-- CreateIndex
CREATE INDEX "Card_repositoryId_head_idx" ON "Card"("repositoryId", "head");

-- CreateIndex
CREATE INDEX "Card_repositoryId_reported_idx" ON "Card"("repositoryId", "reported");

-- CreateIndex
CREATE UNIQUE INDEX "Card_repositoryId_subject_generation_key" ON "Card"("repositoryId", "subject", "generation");

-- CreateIndex
CREATE INDEX "CardEvent_cardId_idx" ON "CardEvent"("cardId");

-- CreateIndex
CREATE INDEX "Attempt_repositoryId_stage_idx" ON "Attempt"("repositoryId", "stage");

-- CreateIndex
CREATE INDEX "AttemptLink_cardId_idx" ON "AttemptLink"("cardId");

-- CreateIndex
CREATE UNIQUE INDEX "Command_repositoryId_subject_key_key" ON "Command"("repositoryId", "subject", "key");

-- CreateIndex
CREATE INDEX "Push_repositoryId_subject_idx" ON "Push"("repositoryId", "subject");
