-- CreateTable
CREATE TABLE "Declaration" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "branch" TEXT COLLATE "C" NOT NULL,
    "ownerId" TEXT COLLATE "C" NOT NULL,
    "owner" TEXT COLLATE "C" NOT NULL,
    "content" JSON NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Declaration_pkey" PRIMARY KEY ("repositoryId","branch")
);

-- CreateTable
CREATE TABLE "Work" (
    "id" TEXT COLLATE "C" NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "cardId" TEXT COLLATE "C",
    "content" JSON NOT NULL,

    CONSTRAINT "Work_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WorkKey" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "workId" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "WorkKey_pkey" PRIMARY KEY ("repositoryId","key","workId")
);

-- CreateTable
CREATE TABLE "Overlap" (
    "workId" TEXT COLLATE "C" NOT NULL,
    "otherId" TEXT COLLATE "C" NOT NULL,
    "rank" INTEGER NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,
    "content" JSON NOT NULL,

    CONSTRAINT "Overlap_pkey" PRIMARY KEY ("workId","otherId")
);

-- CreateTable
CREATE TABLE "Repository" (
    "id" TEXT COLLATE "C" NOT NULL,
    "host" TEXT COLLATE "C" NOT NULL,
    "hostId" TEXT COLLATE "C" NOT NULL,
    "access" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "url" TEXT COLLATE "C" NOT NULL,
    "defaultBranch" TEXT COLLATE "C" NOT NULL,
    "active" BOOLEAN NOT NULL DEFAULT true,
    "prepared" BOOLEAN NOT NULL DEFAULT false,
    "settings" JSON,
    "pageSettings" JSON,
    "pageVersion" INTEGER NOT NULL DEFAULT 0,
    "pause" JSON,
    "accessVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Repository_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lease" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "holder" TEXT COLLATE "C",
    "fence" INTEGER NOT NULL DEFAULT 0,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Lease_pkey" PRIMARY KEY ("repositoryId")
);

-- CreateTable
CREATE TABLE "Target" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "tip" TEXT COLLATE "C",

    CONSTRAINT "Target_pkey" PRIMARY KEY ("repositoryId","name")
);

-- CreateTable
CREATE TABLE "FormerTip" (
    "id" SERIAL NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "target" TEXT COLLATE "C" NOT NULL,
    "commit" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "FormerTip_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Card" (
    "id" TEXT COLLATE "C" NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "generation" INTEGER NOT NULL,
    "state" TEXT COLLATE "C" NOT NULL,
    "pull" INTEGER,
    "branch" TEXT COLLATE "C" NOT NULL,
    "target" TEXT COLLATE "C" NOT NULL,
    "title" TEXT COLLATE "C" NOT NULL,
    "description" TEXT COLLATE "C" NOT NULL,
    "author" TEXT COLLATE "C",
    "fork" BOOLEAN NOT NULL,
    "head" TEXT COLLATE "C" NOT NULL,
    "heads" JSON NOT NULL,
    "readAt" TIMESTAMP(3) NOT NULL,
    "closedAt" TIMESTAMP(3),
    "branchPoint" TEXT COLLATE "C",
    "mergeBase" TEXT COLLATE "C",
    "verdict" JSON,
    "verdictKey" TEXT COLLATE "C",
    "acceptances" JSON NOT NULL,
    "declarations" JSON,
    "company" JSON,
    "order" JSON,
    "request" JSON,
    "lastCancel" JSON,
    "labelSpentAt" TIMESTAMP(3),
    "isHoldOwed" BOOLEAN NOT NULL DEFAULT false,
    "needsAsking" BOOLEAN NOT NULL DEFAULT false,
    "hasPriority" BOOLEAN NOT NULL DEFAULT false,
    "obstacle" JSON,
    "parents" JSON NOT NULL,
    "refusal" JSON,
    "fault" TEXT COLLATE "C",
    "notice" JSON,
    "stage" TEXT COLLATE "C",
    "landing" JSON,
    "squashedHead" TEXT COLLATE "C",
    "isFinished" BOOLEAN NOT NULL DEFAULT false,
    "looks" INTEGER NOT NULL DEFAULT 0,
    "version" INTEGER NOT NULL DEFAULT 0,
    "reported" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Card_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "id" SERIAL NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "cardId" TEXT COLLATE "C",
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT COLLATE "C",
    "kind" TEXT COLLATE "C" NOT NULL,
    "why" TEXT COLLATE "C" NOT NULL,
    "state" TEXT COLLATE "C",

    CONSTRAINT "Event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" TEXT COLLATE "C" NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "target" TEXT COLLATE "C" NOT NULL,
    "tip" TEXT COLLATE "C" NOT NULL,
    "stage" TEXT COLLATE "C" NOT NULL,
    "outcome" JSON,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "way" JSON,
    "judgedUnder" JSON,
    "isIndivisible" BOOLEAN NOT NULL DEFAULT false,
    "testedSince" TIMESTAMP(3),
    "hasTestBranch" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AttemptLink" (
    "attemptId" TEXT COLLATE "C" NOT NULL,
    "position" INTEGER NOT NULL,
    "cardId" TEXT COLLATE "C" NOT NULL,
    "head" TEXT COLLATE "C" NOT NULL,
    "tree" TEXT COLLATE "C" NOT NULL,
    "commit" TEXT COLLATE "C" NOT NULL,
    "verdict" JSON NOT NULL,
    "terms" TEXT COLLATE "C",

    CONSTRAINT "AttemptLink_pkey" PRIMARY KEY ("attemptId","position")
);

-- CreateTable
CREATE TABLE "Hint" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "token" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Hint_pkey" PRIMARY KEY ("repositoryId","subject")
);

-- CreateTable
CREATE TABLE "Command" (
    "id" SERIAL NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "command" JSON NOT NULL,
    "handled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Command_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Push" (
    "id" SERIAL NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "before" TEXT COLLATE "C" NOT NULL,
    "after" TEXT COLLATE "C" NOT NULL,
    "actor" JSON,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Push_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Report" (
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "posted" JSON NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Report_pkey" PRIMARY KEY ("repositoryId","subject")
);

-- CreateTable
CREATE TABLE "Worktree" (
    "id" TEXT COLLATE "C" NOT NULL,
    "branch" TEXT COLLATE "C" NOT NULL,
    "path" TEXT COLLATE "C" NOT NULL,
    "isRetired" BOOLEAN NOT NULL DEFAULT false,
    "manifest" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Worktree_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WorktreeClaim" (
    "id" TEXT COLLATE "C" NOT NULL,
    "subject" TEXT COLLATE "C" NOT NULL,
    "claim" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "WorktreeClaim_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WorktreeRun" (
    "id" TEXT COLLATE "C" NOT NULL,
    "manifestId" TEXT COLLATE "C" NOT NULL,
    "run" TEXT COLLATE "C" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WorktreeRun_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Declaration_repositoryId_expiresAt_idx" ON "Declaration"("repositoryId", "expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Work_cardId_key" ON "Work"("cardId");

-- CreateIndex
CREATE INDEX "Work_repositoryId_cardId_idx" ON "Work"("repositoryId", "cardId");

-- CreateIndex
CREATE INDEX "WorkKey_workId_idx" ON "WorkKey"("workId");

-- CreateIndex
CREATE INDEX "Overlap_otherId_idx" ON "Overlap"("otherId");

-- CreateIndex
CREATE UNIQUE INDEX "Repository_host_hostId_key" ON "Repository"("host", "hostId");

-- CreateIndex
CREATE UNIQUE INDEX "FormerTip_repositoryId_target_commit_key" ON "FormerTip"("repositoryId", "target", "commit");

-- CreateIndex
CREATE INDEX "Card_repositoryId_state_idx" ON "Card"("repositoryId", "state");

-- CreateIndex
CREATE INDEX "Card_repositoryId_head_idx" ON "Card"("repositoryId", "head");

-- CreateIndex
CREATE INDEX "Card_repositoryId_branch_idx" ON "Card"("repositoryId", "branch");

-- CreateIndex
CREATE INDEX "Card_repositoryId_pull_idx" ON "Card"("repositoryId", "pull");

-- CreateIndex
CREATE INDEX "Card_repositoryId_reported_idx" ON "Card"("repositoryId", "reported");

-- CreateIndex
CREATE UNIQUE INDEX "Card_repositoryId_subject_generation_key" ON "Card"("repositoryId", "subject", "generation");

-- CreateIndex
CREATE INDEX "Event_cardId_idx" ON "Event"("cardId");

-- CreateIndex
CREATE INDEX "Event_repositoryId_id_idx" ON "Event"("repositoryId", "id");

-- CreateIndex
CREATE INDEX "Attempt_repositoryId_stage_idx" ON "Attempt"("repositoryId", "stage");

-- CreateIndex
CREATE INDEX "Attempt_repositoryId_target_idx" ON "Attempt"("repositoryId", "target");

-- CreateIndex
CREATE INDEX "AttemptLink_cardId_idx" ON "AttemptLink"("cardId");

-- CreateIndex
CREATE UNIQUE INDEX "Command_repositoryId_subject_key_key" ON "Command"("repositoryId", "subject", "key");

-- CreateIndex
CREATE INDEX "Push_repositoryId_subject_idx" ON "Push"("repositoryId", "subject");

-- CreateIndex
CREATE INDEX "Worktree_branch_idx" ON "Worktree"("branch");

-- CreateIndex
CREATE INDEX "WorktreeClaim_subject_idx" ON "WorktreeClaim"("subject");

-- CreateIndex
CREATE INDEX "WorktreeRun_manifestId_idx" ON "WorktreeRun"("manifestId");

-- AddForeignKey
ALTER TABLE "Declaration" ADD CONSTRAINT "Declaration_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Work" ADD CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Work" ADD CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WorkKey" ADD CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Overlap" ADD CONSTRAINT "Overlap_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Overlap" ADD CONSTRAINT "Overlap_otherId_fkey" FOREIGN KEY ("otherId") REFERENCES "Work"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lease" ADD CONSTRAINT "Lease_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Target" ADD CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FormerTip" ADD CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Card" ADD CONSTRAINT "Card_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Event" ADD CONSTRAINT "Event_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AttemptLink" ADD CONSTRAINT "AttemptLink_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AttemptLink" ADD CONSTRAINT "AttemptLink_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Hint" ADD CONSTRAINT "Hint_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Command" ADD CONSTRAINT "Command_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Push" ADD CONSTRAINT "Push_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;
