-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Command" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "command" JSONB NOT NULL,
    "handled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Command_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Command" ("command", "handled", "id", "key", "repositoryId", "subject") SELECT "command", "handled", "id", "key", "repositoryId", "subject" FROM "Command";
DROP TABLE "Command";
ALTER TABLE "new_Command" RENAME TO "Command";
CREATE UNIQUE INDEX "Command_repositoryId_subject_key_key" ON "Command"("repositoryId", "subject", "key");
CREATE TABLE "new_Push" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "actor" JSONB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Push_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Push" ("actor", "after", "before", "id", "repositoryId", "subject") SELECT "actor", "after", "before", "id", "repositoryId", "subject" FROM "Push";
DROP TABLE "Push";
ALTER TABLE "new_Push" RENAME TO "Push";
CREATE INDEX "Push_repositoryId_subject_idx" ON "Push"("repositoryId", "subject");
CREATE TABLE "new_Report" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "posted" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Report" ("posted", "repositoryId", "subject") SELECT "posted", "repositoryId", "subject" FROM "Report";
DROP TABLE "Report";
ALTER TABLE "new_Report" RENAME TO "Report";
CREATE TABLE "new_Repository" (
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
    "pageSettings" JSONB,
    "pageVersion" INTEGER NOT NULL DEFAULT 0,
    "pause" JSONB,
    "accessVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "new_Repository" ("access", "active", "createdAt", "defaultBranch", "host", "hostId", "id", "name", "pageSettings", "pageVersion", "pause", "prepared", "settings", "url") SELECT "access", "active", "createdAt", "defaultBranch", "host", "hostId", "id", "name", "pageSettings", "pageVersion", "pause", "prepared", "settings", "url" FROM "Repository";
DROP TABLE "Repository";
ALTER TABLE "new_Repository" RENAME TO "Repository";
CREATE UNIQUE INDEX "Repository_host_hostId_key" ON "Repository"("host", "hostId");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;
