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
INSERT INTO "Card" VALUES('edea00a1-1223-4494-9528-bf8a6679c551','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/1',1,'blocked',1,'task-1','main','Do task-1','','admin',0,'c0fa34e53840b3a78ec242d10d1cb1b6455819a3','[{"commit":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","at":1798279993000}]','2026-12-26T10:13:25.000+00:00',NULL,'4fa267705c10f902a2a99f231db11f9b542fc2eb','4fa267705c10f902a2a99f231db11f9b542fc2eb','{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","tree":"59f680bd61dbbe05b6842cd3adc710d26a3cf787","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}','42d8382dbc62ac4931e02b5600f97c0131e329bab8a5b14c97d1d643c92aa58c','[]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"9d943d44","rule":"overlap","severity":"warn","path":"notes.txt","message":"#2 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["9d943d44"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}','{"at":1798279993000,"via":"label","actor":{"id":1005,"login":"admin","bot":false},"head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","target":"main"}',NULL,NULL,0,0,0,'{"kind":"paused","by":"admin","reason":"Release day"}','[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:13:13.691+00:00');
INSERT INTO "Card" VALUES('4c437870-8c83-4db3-82f9-f5b663eaddae','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/2',1,'blocked',2,'task-2','main','Do task-2','','admin',0,'6e6b4c1ffc13acf3d9d500d555b778292aff7834','[{"commit":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","at":1798279993000}]','2026-12-26T10:13:25.000+00:00',NULL,'4fa267705c10f902a2a99f231db11f9b542fc2eb','4fa267705c10f902a2a99f231db11f9b542fc2eb','{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","tree":"3e0f67ba8d0554170d1090a3dea99de3c393fd49","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}','3d6b5c97ec4fd8c426657638a4f6fd8c50ae9e9ffa6eddf5b1b0f0100d72314e','[]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"1a657adf","rule":"overlap","severity":"warn","path":"notes.txt","message":"#1 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["1a657adf"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}','{"at":1798279996000,"sequence":5000000029,"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","target":"main"}',NULL,NULL,0,0,0,'{"kind":"paused","by":"admin","reason":"Release day"}','[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:13:13.691+00:00');
INSERT INTO "Card" VALUES('211da066-3b95-432b-af4a-238514323998','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/3',1,'blocked',3,'task-3','main','Do task-3','```guard
agent: db-agent
intent: Zählen 😀
dependencies: createUser
```','admin',0,'59849201473f909dea0c2072d3898ec23788018d','[{"commit":"59849201473f909dea0c2072d3898ec23788018d","at":1798279999000}]','2026-12-26T10:13:25.000+00:00',NULL,'4fa267705c10f902a2a99f231db11f9b542fc2eb','4fa267705c10f902a2a99f231db11f9b542fc2eb','{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"59849201473f909dea0c2072d3898ec23788018d","tree":"c2053e0bf5c8cb263af05104adea12e669e81f8f","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}','323a78702f297cbe0bcb9617b7ed463d45d588db20dd707319eabafc9b04c746','[]','{"described":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"446e7b24","rule":"overlap","severity":"warn","path":"src/db.ts","symbol":"connect","message":"#4 (agent `admin`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["446e7b24"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}',NULL,NULL,NULL,0,0,0,NULL,'[]',NULL,NULL,'{"kind":"paused"}',NULL,NULL,NULL,0,1,4,1,'2026-12-26T10:13:19.691+00:00');
INSERT INTO "Card" VALUES('3bcb11b1-0f12-4445-b936-604e0058228c','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/4',1,'blocked',4,'task-4','main','Do task-4','','admin',0,'abf2d8a088a3b7eaea3bc3346e3522baf6a2171e','[{"commit":"09d6ac820bf9fbec6ea7e8c16063ca43c5c0e7c5","at":1798280002000},{"commit":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","at":1798280002000}]','2026-12-26T10:13:25.000+00:00',NULL,'4fa267705c10f902a2a99f231db11f9b542fc2eb','4fa267705c10f902a2a99f231db11f9b542fc2eb','{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","tree":"24b1254f4488dc1dd0af6e6071bb40c71b6a74f5","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}','26c21a4f2184b743fccc8fe42f48f330562d1adc638eee6145e3a6c195d04df1','[{"finding":"9cc31ac2","by":"admin","at":"2026-12-26T10:13:25.000Z","reason":"Agreed with the other agent"}]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"a8a7b752","rule":"overlap","severity":"block","path":"src/db.ts","symbol":"connect","message":"#3 (agent `db-agent`, intent `Zählen 😀`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["a8a7b752"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}',NULL,NULL,NULL,0,0,0,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:13:22.691+00:00');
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
INSERT INTO "Command" VALUES(1,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/1','delivery/2eaee89a-7464-493f-9334-795cfd5d616a','{"key":"delivery/2eaee89a-7464-493f-9334-795cfd5d616a","instruction":{"verb":"land"},"via":"label","actor":{"id":1005,"login":"admin","bot":false},"at":1798279993000,"head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","target":"main"}',1,'2026-12-26T10:13:13.691+00:00');
INSERT INTO "Command" VALUES(3,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/2','comment/5000000029/0','{"key":"comment/5000000029/0","instruction":{"verb":"land"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798279996000,"sequence":5000000029}',1,'2026-12-26T10:13:16.691+00:00');
INSERT INTO "Command" VALUES(5,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/4','comment/5000000046/0','{"key":"comment/5000000046/0","instruction":{"verb":"accept","finding":"9cc31ac2","reason":"Agreed with the other agent"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798280005000,"sequence":5000000046}',1,'2026-12-26T10:13:25.691+00:00');
INSERT INTO "Command" VALUES(7,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/3','comment/5000000047/0','{"key":"comment/5000000047/0","instruction":{"verb":"pause","reason":"Release day"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798280005000,"sequence":5000000047}',1,'2026-12-26T10:13:25.691+00:00');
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
INSERT INTO "Declaration" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','agent/later','1005','admin','{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]}','2026-12-26T10:13:25.691+00:00','2026-12-26T10:23:25.691+00:00');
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
INSERT INTO "Event" VALUES(1,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d',NULL,'2026-12-26T10:13:13.691+00:00','admin','settings','Set `rules.overlap` from `warn` to `block`: `Fewer conflicts`',NULL);
INSERT INTO "Event" VALUES(2,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','2026-12-26T10:13:13.691+00:00','admin','opened','#1 was first seen at c0fa34e538, aiming at `main`.','working');
INSERT INTO "Event" VALUES(3,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','2026-12-26T10:13:13.691+00:00','admin','opened','#2 was first seen at 6e6b4c1ffc, aiming at `main`.','working');
INSERT INTO "Event" VALUES(4,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','2026-12-26T10:13:13.691+00:00','admin','requested','Asked by label to land on `main`.','queued');
INSERT INTO "Event" VALUES(5,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','2026-12-26T10:13:13.691+00:00',NULL,'judged','Judged against 4fa267705c: 1 problem.','blocked');
INSERT INTO "Event" VALUES(6,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','2026-12-26T10:13:13.691+00:00',NULL,'compared','Compared with other work: 1 warning.','blocked');
INSERT INTO "Event" VALUES(7,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','2026-12-26T10:13:13.691+00:00',NULL,'compared','Compared with other work: 1 warning.','working');
INSERT INTO "Event" VALUES(8,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','2026-12-26T10:13:13.691+00:00',NULL,'judged','Judged against 4fa267705c: 1 problem.','blocked');
INSERT INTO "Event" VALUES(9,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','2026-12-26T10:13:16.691+00:00','admin','requested','Asked by comment to land on `main`.','blocked');
INSERT INTO "Event" VALUES(10,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','211da066-3b95-432b-af4a-238514323998','2026-12-26T10:13:19.691+00:00','admin','opened','#3 was first seen at 5984920147, aiming at `main`.','working');
INSERT INTO "Event" VALUES(11,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','211da066-3b95-432b-af4a-238514323998','2026-12-26T10:13:19.691+00:00',NULL,'judged','Judged against 4fa267705c: 1 problem.','blocked');
INSERT INTO "Event" VALUES(12,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','2026-12-26T10:13:22.691+00:00','admin','opened','#4 was first seen at 09d6ac820b, aiming at `main`.','working');
INSERT INTO "Event" VALUES(13,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','2026-12-26T10:13:22.691+00:00',NULL,'observed','Seen at abf2d8a088, aiming at `main`.','working');
INSERT INTO "Event" VALUES(14,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','211da066-3b95-432b-af4a-238514323998','2026-12-26T10:13:22.691+00:00',NULL,'compared','Compared with other work: 1 warning.','blocked');
INSERT INTO "Event" VALUES(15,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','2026-12-26T10:13:22.691+00:00',NULL,'compared','Compared with other work: 1 problem.','working');
INSERT INTO "Event" VALUES(16,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','2026-12-26T10:13:22.691+00:00',NULL,'judged','Judged against 4fa267705c: 1 problem.','blocked');
INSERT INTO "Event" VALUES(17,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','2026-12-26T10:13:25.691+00:00','admin','accepted','Accepted finding 9cc31ac2: `Agreed with the other agent`','blocked');
INSERT INTO "Event" VALUES(18,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d',NULL,'2026-12-26T10:13:25.691+00:00','admin','paused','Landing was paused: `Release day`',NULL);
INSERT INTO "Event" VALUES(19,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','211da066-3b95-432b-af4a-238514323998','2026-12-26T10:13:25.691+00:00','admin','noticed','Answered: paused.','blocked');
INSERT INTO "Event" VALUES(20,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','2026-12-26T10:13:25.691+00:00',NULL,'weighed','Now waiting while landing is paused.','blocked');
INSERT INTO "Event" VALUES(21,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','2026-12-26T10:13:25.691+00:00',NULL,'weighed','Now waiting while landing is paused.','blocked');
CREATE TABLE "FormerTip" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "FormerTip" VALUES(1,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','main','01c148c6a29d767fac25cf2c8474aababd432e7c');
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
INSERT INTO "Lease" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d',NULL,1,'2026-12-26T10:13:29.044+00:00');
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
INSERT INTO "Overlap" VALUES('4c437870-8c83-4db3-82f9-f5b663eaddae','edea00a1-1223-4494-9528-bf8a6679c551',4,'2026-12-26T10:13:13.691+00:00','{"id":"edea00a1-1223-4494-9528-bf8a6679c551","subject":"pull/1","branch":"task-1","pull":1,"agent":"admin","since":1798279993691,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('edea00a1-1223-4494-9528-bf8a6679c551','4c437870-8c83-4db3-82f9-f5b663eaddae',4,'2026-12-26T10:13:13.691+00:00','{"id":"4c437870-8c83-4db3-82f9-f5b663eaddae","subject":"pull/2","branch":"task-2","pull":2,"agent":"admin","since":1798279993691,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('3bcb11b1-0f12-4445-b936-604e0058228c','211da066-3b95-432b-af4a-238514323998',3,'2026-12-26T10:13:19.691+00:00','{"id":"211da066-3b95-432b-af4a-238514323998","subject":"pull/3","branch":"task-3","pull":3,"agent":"db-agent","since":1798279999691,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":"Zählen 😀","isReady":false,"hasRightOfWay":true,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('211da066-3b95-432b-af4a-238514323998','3bcb11b1-0f12-4445-b936-604e0058228c',3,'2026-12-26T10:13:22.691+00:00','{"id":"3bcb11b1-0f12-4445-b936-604e0058228c","subject":"pull/4","branch":"task-4","pull":4,"agent":"admin","since":1798280002691,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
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
INSERT INTO "Push" VALUES(1,'01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/4','09d6ac820bf9fbec6ea7e8c16063ca43c5c0e7c5','abf2d8a088a3b7eaea3bc3346e3522baf6a2171e','{"id":1005,"login":"admin","bot":false}','2026-12-26T10:13:22.691+00:00');
CREATE TABLE "Report" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "posted" JSONB NOT NULL,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Report" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/1','{"comment":{"id":5000000021,"digest":"45X3G-Zzk62jwShRjcHtO2L2kdjX8OWzvC1lNuD72DU"},"check":{"id":5000000022,"fixed":"boAfWSKAWFw_eTlxUwRjN6pEdVTeS7REM8VZrcHM0Rg","gist":"1XqLBoe4bIc8O7upZdAcWPlJoGbDQC_zc3fG9n6iLp0","goodUntil":1798279993691,"digest":"Jxh7VxxHGn_kppQ2blsSrMZOTb8i3xwKoeLMEBoTRuw"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO "Report" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/2','{"comment":{"id":5000000024,"digest":"ymNxyxmlfM2Q0fz_SfGNXge0iafxqokm6k1p0FCMWd4"},"check":{"id":5000000026,"fixed":"uQ19oJuKIB8i0NbmijnH4U3WrBtAFiYCyvu7l7ZrWq8","gist":"Aq0wjV0RhXmiU-9ptWCXc_FDxit0AOhuLWJFwNmMzZU","goodUntil":1798279996691,"digest":"rNuX-q113kiMH9PyByjLVpyZcopwnM9Yf8GUSYngV1k"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO "Report" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/3','{"comment":{"id":5000000033,"digest":"HF1h1HGOVtJz-FEft9Thyvjlkkki72osBrFc4rKNls8"},"check":{"id":5000000034,"fixed":"q7EmBV1i1zAEqQrmCfzVijP03jRYxq6cyM0Gl5aEas0","gist":"shXTUwtE2iuHGlsc1dfAphoK0cMwjUcpUhQNuS2_Ies","goodUntil":1798280002691,"digest":"BdvH21SzICfO6mkmuV4iBVoCKw7Dhq4VQNuA_ECABOY"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO "Report" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','pull/4','{"comment":{"id":5000000042,"digest":"pPbPwqE6fJaBCkfVlk2qSFQ3L2lGsy7xNCdKZf9B_g0"},"check":{"id":5000000043,"fixed":"76uYGQckQfGprCt5ZTcagF8BySt9-Nte2j6Ojd3Ni4Q","gist":"YKO3hfYDMGNTIFLpqagXtdGZqWZ11iQlZq9IDZaSWXU","goodUntil":1798280005691,"digest":"RISqZrSRvXlTqO9gfCWUJ7r96EWsFfgJ0QNurgpucz4"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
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
INSERT INTO "Repository" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','github','1008','1009','acme/app','http://127.0.0.1:32785/acme/app.git','main',1,1,'{"mode":"land","auto_land":"off","agents":{"branches":["agent/","agents/","claude/","codex/","copilot/","cursor/","devin/","jules/"],"accounts":[]},"strategy":"merge","land_via":"push","checks":{"required":"auto","timeout_minutes":60},"reviews":{"required":0},"test_merge":false,"rules":{"overlap":"block"},"ignore":[],"delete_branch":false}','{"rules.overlap":"block"}',1,'{"isOn":true,"by":"admin","reason":"Release day","at":1798280005000,"sequence":5000000047}',0,'2026-12-26T10:13:04.691+00:00');
CREATE TABLE "Target" (
    "repositoryId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tip" TEXT,

    PRIMARY KEY ("repositoryId", "name"),
    CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Target" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','main','4fa267705c10f902a2a99f231db11f9b542fc2eb');
CREATE TABLE "Work" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "cardId" TEXT,
    "content" JSONB NOT NULL,
    CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Work" VALUES('edea00a1-1223-4494-9528-bf8a6679c551','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','edea00a1-1223-4494-9528-bf8a6679c551','{"id":"edea00a1-1223-4494-9528-bf8a6679c551","subject":"pull/1","branch":"task-1","pull":1,"target":"main","since":1798279993691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('4c437870-8c83-4db3-82f9-f5b663eaddae','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','4c437870-8c83-4db3-82f9-f5b663eaddae','{"id":"4c437870-8c83-4db3-82f9-f5b663eaddae","subject":"pull/2","branch":"task-2","pull":2,"target":"main","since":1798279993691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('211da066-3b95-432b-af4a-238514323998','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','211da066-3b95-432b-af4a-238514323998','{"id":"211da066-3b95-432b-af4a-238514323998","subject":"pull/3","branch":"task-3","pull":3,"target":"main","since":1798279999691,"declaration":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"59849201473f909dea0c2072d3898ec23788018d","files":["oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["oops.txt"],"ignore":[]},"agent":"db-agent","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('3bcb11b1-0f12-4445-b936-604e0058228c','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','3bcb11b1-0f12-4445-b936-604e0058228c','{"id":"3bcb11b1-0f12-4445-b936-604e0058228c","subject":"pull/4","branch":"task-4","pull":4,"target":"main","since":1798280002691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","files":["more.txt","oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["more.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d',NULL,'{"id":"01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later","subject":null,"branch":"agent/later","pull":null,"target":"main","agent":"planner","since":1798280005691,"isReady":false,"isStranger":false,"declaration":{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":null,"conflicted":[]}');
CREATE TABLE "WorkKey" (
    "repositoryId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "workId" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "key", "workId"),
    CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:notes.txt','edea00a1-1223-4494-9528-bf8a6679c551');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:oops.txt','edea00a1-1223-4494-9528-bf8a6679c551');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:notes.txt','4c437870-8c83-4db3-82f9-f5b663eaddae');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:oops.txt','4c437870-8c83-4db3-82f9-f5b663eaddae');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:oops.txt','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:src/db.ts','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','needs:createUser','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','touches#connect','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','needs#createUser','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','relies','211da066-3b95-432b-af4a-238514323998');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:oops.txt','3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:src/db.ts','3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','touches#connect','3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:more.txt','3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO "WorkKey" VALUES('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d','changes:src/users','01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later');
CREATE TABLE "Worktree" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "branch" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "isRetired" BOOLEAN NOT NULL DEFAULT false,
    "manifest" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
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
INSERT INTO "sqlite_sequence" VALUES('Event',21);
INSERT INTO "sqlite_sequence" VALUES('Command',8);
INSERT INTO "sqlite_sequence" VALUES('Push',1);
INSERT INTO "sqlite_sequence" VALUES('FormerTip',2);
COMMIT;
