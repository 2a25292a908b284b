BEGIN TRANSACTION;
CREATE TABLE "Attempt" (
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
    "hasTestBranch" BOOLEAN NOT NULL DEFAULT false, "judgedUnder" JSONB,
    CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "AttemptLink" (
    "attemptId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "cardId" TEXT NOT NULL,
    "head" TEXT NOT NULL,
    "tree" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "verdict" JSONB NOT NULL, "terms" TEXT,

    PRIMARY KEY ("attemptId", "position"),
    CONSTRAINT "AttemptLink_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "AttemptLink_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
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
CREATE TABLE "Command" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "command" JSONB NOT NULL,
    "handled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Command_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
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
CREATE TABLE "Event" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "cardId" TEXT,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT,
    "kind" TEXT NOT NULL,
    "why" TEXT NOT NULL,
    "state" TEXT,
    CONSTRAINT "Event_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Event_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "FormerTip" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "Hint" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "token" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Hint_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "Lease" (
    "repositoryId" TEXT NOT NULL PRIMARY KEY,
    "holder" TEXT,
    "fence" INTEGER NOT NULL DEFAULT 0,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Lease_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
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
CREATE TABLE "Push" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "before" TEXT NOT NULL,
    "after" TEXT NOT NULL,
    "actor" JSONB,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Push_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "Report" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "posted" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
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
    "pageSettings" JSONB,
    "pageVersion" INTEGER NOT NULL DEFAULT 0,
    "pause" JSONB,
    "accessVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE "Target" (
    "repositoryId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tip" TEXT,

    PRIMARY KEY ("repositoryId", "name"),
    CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "Work" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "cardId" TEXT,
    "content" JSONB NOT NULL,
    CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "WorkKey" (
    "repositoryId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "workId" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "key", "workId"),
    CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE TABLE "Worktree" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "branch" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "isRetired" BOOLEAN NOT NULL DEFAULT false,
    "manifest" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "Worktree" VALUES('e26f9247-8eff-49e0-a582-5b1e3c8a056a','agent/kept','/srv/my app.worktrees/agent-kept',0,'{"schema":"worktree-manifest/v1","id":"e26f9247-8eff-49e0-a582-5b1e3c8a056a","branch":"agent/kept","path":"/srv/my app.worktrees/agent-kept","gitDir":"/srv/my app/.git/worktrees/agent-kept","remote":{"name":"origin","url":"file:///srv/remote"},"base":{"branch":"main","commit":"e9bd6b8e157e2eaa024893759cb073b4ed610e2c","source":"fetched"},"createdBy":"Agent <agent@example.com>","createdAt":"2026-12-26T10:35:49.867Z","stage":"ready","error":null,"overrides":[],"savedRefs":[],"keptFolders":[]}','2026-12-26T10:35:49.890+00:00');
INSERT INTO "Worktree" VALUES('5baedcf6-619c-49c9-a95f-7c253dba7bca','task','/srv/my app.worktrees/task',1,'{"schema":"worktree-manifest/v1","id":"5baedcf6-619c-49c9-a95f-7c253dba7bca","branch":"task","path":"/srv/my app.worktrees/task","gitDir":"/srv/my app/.git/worktrees/task","remote":{"name":"origin","url":"file:///srv/remote"},"base":{"branch":"main","commit":"e9bd6b8e157e2eaa024893759cb073b4ed610e2c","source":"fetched"},"createdBy":"Agent <agent@example.com>","createdAt":"2026-12-26T10:35:50.908Z","stage":"removed","error":null,"overrides":[],"savedRefs":[],"keptFolders":[],"removal":{"movedTo":"/srv/my app.worktrees/task.removed-8a3542a0","keeps":false}}','2026-12-26T10:35:50.930+00:00');
CREATE TABLE "WorktreeClaim" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "subject" TEXT NOT NULL,
    "claim" TEXT NOT NULL
);
CREATE TABLE "WorktreeRun" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "manifestId" TEXT NOT NULL,
    "run" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "WorktreeRun" VALUES('fec1b38c-ee0a-4a01-bd9b-8aa21f64b9cf','e26f9247-8eff-49e0-a582-5b1e3c8a056a','{"id":"fec1b38c-ee0a-4a01-bd9b-8aa21f64b9cf","manifestId":"e26f9247-8eff-49e0-a582-5b1e3c8a056a","claimId":"ccd42ed1-caba-4b34-a538-0aa27073a1a7","program":"true","base":{"branch":"main","commit":"e9bd6b8e157e2eaa024893759cb073b4ed610e2c","source":"fetched"},"launchHead":"e9bd6b8e157e2eaa024893759cb073b4ed610e2c","changedAtLaunch":[],"startedAt":"2026-12-26T10:35:50.401Z","endedAt":"2026-12-26T10:35:50.457Z","exitCode":0}','2026-12-26T10:35:50.407+00:00');
CREATE TABLE _migration (name TEXT PRIMARY KEY);
INSERT INTO "_migration" VALUES('0001_start');
INSERT INTO "_migration" VALUES('0002_worktrees');
INSERT INTO "_migration" VALUES('0003_reservations');
INSERT INTO "_migration" VALUES('0004_landing_ways');
INSERT INTO "_migration" VALUES('0005_web_app');
INSERT INTO "_migration" VALUES('0006_attempt_rules');
INSERT INTO "_migration" VALUES('0007_several_processes');
CREATE UNIQUE INDEX "FormerTip_repositoryId_target_commit_key" ON "FormerTip"("repositoryId", "target", "commit");
CREATE INDEX "AttemptLink_cardId_idx" ON "AttemptLink"("cardId");
CREATE INDEX "Worktree_branch_idx" ON "Worktree"("branch");
CREATE INDEX "WorktreeClaim_subject_idx" ON "WorktreeClaim"("subject");
CREATE INDEX "WorktreeRun_manifestId_idx" ON "WorktreeRun"("manifestId");
CREATE INDEX "Declaration_repositoryId_expiresAt_idx" ON "Declaration"("repositoryId", "expiresAt");
CREATE UNIQUE INDEX "Work_cardId_key" ON "Work"("cardId");
CREATE INDEX "Work_repositoryId_cardId_idx" ON "Work"("repositoryId", "cardId");
CREATE INDEX "WorkKey_workId_idx" ON "WorkKey"("workId");
CREATE INDEX "Overlap_otherId_idx" ON "Overlap"("otherId");
CREATE INDEX "Attempt_repositoryId_stage_idx" ON "Attempt"("repositoryId", "stage");
CREATE INDEX "Attempt_repositoryId_target_idx" ON "Attempt"("repositoryId", "target");
CREATE INDEX "Card_repositoryId_state_idx" ON "Card"("repositoryId", "state");
CREATE INDEX "Card_repositoryId_head_idx" ON "Card"("repositoryId", "head");
CREATE INDEX "Card_repositoryId_branch_idx" ON "Card"("repositoryId", "branch");
CREATE INDEX "Card_repositoryId_pull_idx" ON "Card"("repositoryId", "pull");
CREATE INDEX "Card_repositoryId_reported_idx" ON "Card"("repositoryId", "reported");
CREATE UNIQUE INDEX "Card_repositoryId_subject_generation_key" ON "Card"("repositoryId", "subject", "generation");
CREATE INDEX "Event_cardId_idx" ON "Event"("cardId");
CREATE INDEX "Event_repositoryId_id_idx" ON "Event"("repositoryId", "id");
CREATE UNIQUE INDEX "Command_repositoryId_subject_key_key" ON "Command"("repositoryId", "subject", "key");
CREATE INDEX "Push_repositoryId_subject_idx" ON "Push"("repositoryId", "subject");
CREATE UNIQUE INDEX "Repository_host_hostId_key" ON "Repository"("host", "hostId");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('Event',0);
INSERT INTO "sqlite_sequence" VALUES('Command',0);
INSERT INTO "sqlite_sequence" VALUES('Push',0);
COMMIT;
