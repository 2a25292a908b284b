-- CreateTable
CREATE TABLE "Worktree" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "branch" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "isRetired" BOOLEAN NOT NULL DEFAULT false,
    "manifest" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "WorktreeClaim" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "subject" TEXT NOT NULL,
    "claim" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "WorktreeRun" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "manifestId" TEXT NOT NULL,
    "run" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateIndex
CREATE INDEX "Worktree_branch_idx" ON "Worktree"("branch");

-- CreateIndex
CREATE INDEX "WorktreeClaim_subject_idx" ON "WorktreeClaim"("subject");

-- CreateIndex
CREATE INDEX "WorktreeRun_manifestId_idx" ON "WorktreeRun"("manifestId");
