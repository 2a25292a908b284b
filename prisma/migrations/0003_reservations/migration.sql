-- AlterTable
ALTER TABLE "AttemptLink" ADD COLUMN "terms" TEXT;

-- AlterTable
ALTER TABLE "Card" ADD COLUMN "company" JSONB;
ALTER TABLE "Card" ADD COLUMN "declarations" JSONB;
ALTER TABLE "Card" ADD COLUMN "order" JSONB;

-- CreateTable
CREATE TABLE "Declaration" (
    "repositoryId" TEXT NOT NULL,
    "branch" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "owner" TEXT NOT NULL,
    "content" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("repositoryId", "branch"),
    CONSTRAINT "Declaration_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Work" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "cardId" TEXT,
    "content" JSONB NOT NULL,
    CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "WorkKey" (
    "repositoryId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "workId" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "key", "workId"),
    CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Overlap" (
    "workId" TEXT NOT NULL,
    "otherId" TEXT NOT NULL,
    "rank" INTEGER NOT NULL,
    "since" DATETIME NOT NULL,
    "content" JSONB NOT NULL,

    PRIMARY KEY ("workId", "otherId"),
    CONSTRAINT "Overlap_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Overlap_otherId_fkey" FOREIGN KEY ("otherId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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
CREATE INDEX "Card_repositoryId_branch_idx" ON "Card"("repositoryId", "branch");

-- CreateIndex
CREATE INDEX "Card_repositoryId_pull_idx" ON "Card"("repositoryId", "pull");
