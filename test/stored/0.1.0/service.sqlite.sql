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
INSERT INTO "Card" VALUES('33f48074-0ae5-4bc1-b5e7-32294dc7609f','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/1',1,'blocked',1,'task-1','main','Do task-1','','admin',0,'3e34c2e4546a686c8248cbf615f9be3621b715ff','[{"commit":"3e34c2e4546a686c8248cbf615f9be3621b715ff","at":1798281312000}]','2026-12-26T10:35:24.000+00:00',NULL,'d97443b9b013c58cc809f111f7e68a7672144a04','d97443b9b013c58cc809f111f7e68a7672144a04','{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","tree":"59f680bd61dbbe05b6842cd3adc710d26a3cf787","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}','f862d1738371fd5a8d43b5a391c0d85c64fb6befd25fb56e287efbc7f28d5076','[]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"9d943d44","rule":"overlap","severity":"warn","path":"notes.txt","message":"#2 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["9d943d44"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}','{"at":1798281312000,"via":"label","actor":{"id":1005,"login":"admin","bot":false},"head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","target":"main"}',NULL,NULL,0,0,0,'{"kind":"paused","by":"admin","reason":"Release day"}','[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:35:12.493+00:00');
INSERT INTO "Card" VALUES('fb59e44c-551d-448e-93bb-0cd28be9ce8f','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/2',1,'blocked',2,'task-2','main','Do task-2','','admin',0,'c3cc9ce73d8f2edc1c15e2f83c78f2526742df48','[{"commit":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","at":1798281312000}]','2026-12-26T10:35:24.000+00:00',NULL,'d97443b9b013c58cc809f111f7e68a7672144a04','d97443b9b013c58cc809f111f7e68a7672144a04','{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","tree":"3e0f67ba8d0554170d1090a3dea99de3c393fd49","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}','f856b5f30ca8c83145af80a6e899c419f26ee93fb3cb0f099d38d3305706d5f5','[]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"1a657adf","rule":"overlap","severity":"warn","path":"notes.txt","message":"#1 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["1a657adf"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}','{"at":1798281315000,"sequence":5000000029,"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","target":"main"}',NULL,NULL,0,0,0,'{"kind":"paused","by":"admin","reason":"Release day"}','[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:35:12.493+00:00');
INSERT INTO "Card" VALUES('13ceaa76-7c90-49ce-a82e-36d4e92f3489','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/3',1,'blocked',3,'task-3','main','Do task-3','```guard
agent: db-agent
intent: Zählen 😀
dependencies: createUser
```','admin',0,'38a0b55c7482e88ef492a87a0dc6d186702f3d0b','[{"commit":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","at":1798281318000}]','2026-12-26T10:35:24.000+00:00',NULL,'d97443b9b013c58cc809f111f7e68a7672144a04','d97443b9b013c58cc809f111f7e68a7672144a04','{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","tree":"c2053e0bf5c8cb263af05104adea12e669e81f8f","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}','84ddd33ca6c0d8ca28aa27d0f95a8c7f777350677c282f3cfd8a6413882a4315','[]','{"described":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"446e7b24","rule":"overlap","severity":"warn","path":"src/db.ts","symbol":"connect","message":"#4 (agent `admin`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["446e7b24"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}',NULL,NULL,NULL,0,0,0,NULL,'[]',NULL,NULL,'{"kind":"paused"}',NULL,NULL,NULL,0,1,4,1,'2026-12-26T10:35:18.493+00:00');
INSERT INTO "Card" VALUES('39103496-9bb6-4d0c-9f52-51f4c98c7d71','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/4',1,'blocked',4,'task-4','main','Do task-4','','admin',0,'8dfb0ea3721ab5919fb5d9eac7d070b56540d241','[{"commit":"5151bcb1b7b353a4cfd46154fb4f3aa8905a6dc1","at":1798281321000},{"commit":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","at":1798281321000}]','2026-12-26T10:35:24.000+00:00',NULL,'d97443b9b013c58cc809f111f7e68a7672144a04','d97443b9b013c58cc809f111f7e68a7672144a04','{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","tree":"24b1254f4488dc1dd0af6e6071bb40c71b6a74f5","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}','f839916746fbbced32e313be468e088aad2152813f297b21f6f5ef3ef515cbe1','[{"finding":"c356ff0d","by":"admin","at":"2026-12-26T10:35:24.000Z","reason":"Agreed with the other agent"}]','{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}','{"findings":[{"id":"a8a7b752","rule":"overlap","severity":"block","path":"src/db.ts","symbol":"connect","message":"#3 (agent `db-agent`, intent `Zählen 😀`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["a8a7b752"],"reliers":[]}','{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}',NULL,NULL,NULL,0,0,0,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,0,2,5,1,'2026-12-26T10:35:21.493+00:00');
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
INSERT INTO "Command" VALUES(1,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/1','delivery/f2a3c683-9747-440b-b20c-a4ca6c9ad8b4','{"key":"delivery/f2a3c683-9747-440b-b20c-a4ca6c9ad8b4","instruction":{"verb":"land"},"via":"label","actor":{"id":1005,"login":"admin","bot":false},"at":1798281312000,"head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","target":"main"}',1,'2026-12-26T10:35:12.493+00:00');
INSERT INTO "Command" VALUES(3,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/2','comment/5000000029/0','{"key":"comment/5000000029/0","instruction":{"verb":"land"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281315000,"sequence":5000000029}',1,'2026-12-26T10:35:15.493+00:00');
INSERT INTO "Command" VALUES(5,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/4','comment/5000000046/0','{"key":"comment/5000000046/0","instruction":{"verb":"accept","finding":"c356ff0d","reason":"Agreed with the other agent"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281324000,"sequence":5000000046}',1,'2026-12-26T10:35:24.493+00:00');
INSERT INTO "Command" VALUES(7,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/3','comment/5000000047/0','{"key":"comment/5000000047/0","instruction":{"verb":"pause","reason":"Release day"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281324000,"sequence":5000000047}',1,'2026-12-26T10:35:24.493+00:00');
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
INSERT INTO "Declaration" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','agent/later','1005','admin','{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]}','2026-12-26T10:35:24.493+00:00','2026-12-26T10:45:24.493+00:00');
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
INSERT INTO "Event" VALUES(1,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641',NULL,'2026-12-26T10:35:12.493+00:00','admin','settings','Set `rules.overlap` from `warn` to `block`: `Fewer conflicts`',NULL);
INSERT INTO "Event" VALUES(2,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','2026-12-26T10:35:12.493+00:00','admin','opened','#1 was first seen at 3e34c2e454, aiming at `main`.','working');
INSERT INTO "Event" VALUES(3,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','2026-12-26T10:35:12.493+00:00','admin','opened','#2 was first seen at c3cc9ce73d, aiming at `main`.','working');
INSERT INTO "Event" VALUES(4,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','2026-12-26T10:35:12.493+00:00','admin','requested','Asked by label to land on `main`.','queued');
INSERT INTO "Event" VALUES(5,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','2026-12-26T10:35:12.493+00:00',NULL,'judged','Judged against d97443b9b0: 1 problem.','blocked');
INSERT INTO "Event" VALUES(6,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','2026-12-26T10:35:12.493+00:00',NULL,'compared','Compared with other work: 1 warning.','blocked');
INSERT INTO "Event" VALUES(7,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','2026-12-26T10:35:12.493+00:00',NULL,'compared','Compared with other work: 1 warning.','working');
INSERT INTO "Event" VALUES(8,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','2026-12-26T10:35:12.493+00:00',NULL,'judged','Judged against d97443b9b0: 1 problem.','blocked');
INSERT INTO "Event" VALUES(9,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','2026-12-26T10:35:15.493+00:00','admin','requested','Asked by comment to land on `main`.','blocked');
INSERT INTO "Event" VALUES(10,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','13ceaa76-7c90-49ce-a82e-36d4e92f3489','2026-12-26T10:35:18.493+00:00','admin','opened','#3 was first seen at 38a0b55c74, aiming at `main`.','working');
INSERT INTO "Event" VALUES(11,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','13ceaa76-7c90-49ce-a82e-36d4e92f3489','2026-12-26T10:35:18.493+00:00',NULL,'judged','Judged against d97443b9b0: 1 problem.','blocked');
INSERT INTO "Event" VALUES(12,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','2026-12-26T10:35:21.493+00:00','admin','opened','#4 was first seen at 5151bcb1b7, aiming at `main`.','working');
INSERT INTO "Event" VALUES(13,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','2026-12-26T10:35:21.493+00:00',NULL,'observed','Seen at 8dfb0ea372, aiming at `main`.','working');
INSERT INTO "Event" VALUES(14,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','13ceaa76-7c90-49ce-a82e-36d4e92f3489','2026-12-26T10:35:21.493+00:00',NULL,'compared','Compared with other work: 1 warning.','blocked');
INSERT INTO "Event" VALUES(15,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','2026-12-26T10:35:21.493+00:00',NULL,'compared','Compared with other work: 1 problem.','working');
INSERT INTO "Event" VALUES(16,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','2026-12-26T10:35:21.493+00:00',NULL,'judged','Judged against d97443b9b0: 1 problem.','blocked');
INSERT INTO "Event" VALUES(17,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','2026-12-26T10:35:24.493+00:00','admin','accepted','Accepted finding c356ff0d: `Agreed with the other agent`','blocked');
INSERT INTO "Event" VALUES(18,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641',NULL,'2026-12-26T10:35:24.493+00:00','admin','paused','Landing was paused: `Release day`',NULL);
INSERT INTO "Event" VALUES(19,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','13ceaa76-7c90-49ce-a82e-36d4e92f3489','2026-12-26T10:35:24.493+00:00','admin','noticed','Answered: paused.','blocked');
INSERT INTO "Event" VALUES(20,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','2026-12-26T10:35:24.493+00:00',NULL,'weighed','Now waiting while landing is paused.','blocked');
INSERT INTO "Event" VALUES(21,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','2026-12-26T10:35:24.493+00:00',NULL,'weighed','Now waiting while landing is paused.','blocked');
CREATE TABLE "FormerTip" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "FormerTip" VALUES(1,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','main','45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e');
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
INSERT INTO "Lease" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641',NULL,1,'2026-12-26T10:35:36.241+00:00');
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
INSERT INTO "Overlap" VALUES('fb59e44c-551d-448e-93bb-0cd28be9ce8f','33f48074-0ae5-4bc1-b5e7-32294dc7609f',4,'2026-12-26T10:35:12.493+00:00','{"id":"33f48074-0ae5-4bc1-b5e7-32294dc7609f","subject":"pull/1","branch":"task-1","pull":1,"agent":"admin","since":1798281312493,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('33f48074-0ae5-4bc1-b5e7-32294dc7609f','fb59e44c-551d-448e-93bb-0cd28be9ce8f',4,'2026-12-26T10:35:12.493+00:00','{"id":"fb59e44c-551d-448e-93bb-0cd28be9ce8f","subject":"pull/2","branch":"task-2","pull":2,"agent":"admin","since":1798281312493,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('39103496-9bb6-4d0c-9f52-51f4c98c7d71','13ceaa76-7c90-49ce-a82e-36d4e92f3489',3,'2026-12-26T10:35:18.493+00:00','{"id":"13ceaa76-7c90-49ce-a82e-36d4e92f3489","subject":"pull/3","branch":"task-3","pull":3,"agent":"db-agent","since":1798281318493,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":"Zählen 😀","isReady":false,"hasRightOfWay":true,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO "Overlap" VALUES('13ceaa76-7c90-49ce-a82e-36d4e92f3489','39103496-9bb6-4d0c-9f52-51f4c98c7d71',3,'2026-12-26T10:35:21.493+00:00','{"id":"39103496-9bb6-4d0c-9f52-51f4c98c7d71","subject":"pull/4","branch":"task-4","pull":4,"agent":"admin","since":1798281321493,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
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
INSERT INTO "Push" VALUES(1,'01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/4','5151bcb1b7b353a4cfd46154fb4f3aa8905a6dc1','8dfb0ea3721ab5919fb5d9eac7d070b56540d241','{"id":1005,"login":"admin","bot":false}','2026-12-26T10:35:21.493+00:00');
CREATE TABLE "Report" (
    "repositoryId" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "posted" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("repositoryId", "subject"),
    CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Report" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/1','{"comment":{"id":5000000021,"digest":"JDncAXaf8zDUKlqHzKDz4X2XxFsCh180eie8mZ_GJRE"},"check":{"id":5000000022,"fixed":"lWU0hi8hD_vjNupY3aXAdcT-Cf64Qdy3o6rHDDRl4cQ","gist":"V15hFBDejsFDno1VM7wiq-D6Ofb39z7jVKUBxvlXYTo","goodUntil":1798281312493,"digest":"-ddXjkpq1NrO5DQ8bf2vb1IfwiEN6Taycx3gZdir7Pw"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}','2026-12-26T10:35:12.493+00:00');
INSERT INTO "Report" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/2','{"comment":{"id":5000000024,"digest":"hL_UidHfLWstqpGrbTa66xZsP2UWERw6O2ZqVby42pw"},"check":{"id":5000000026,"fixed":"29AVP2x5h51UKeTVc5k2vPCAcRVFu9ItXtscRj39GAE","gist":"NeBHx3aY67KMpE-PIIOW1_smHK4HiUhgTnGXhxuSbmk","goodUntil":1798281315493,"digest":"MON1AuSXDZAKJdvsGajAbtyrtQHxpK3PkomLbquAcXM"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}','2026-12-26T10:35:12.493+00:00');
INSERT INTO "Report" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/3','{"comment":{"id":5000000033,"digest":"ezRyn5Qjy-pwYOvCZTyDgjK0ZRA-2IhjJVyNt_POeYw"},"check":{"id":5000000034,"fixed":"Vw3kNjYcIElQ43D8ASSt0aq1CzXxKIyQRUFj7GonETI","gist":"rNyKO3UI27pvlE8xW8zk8y2fOVo3bQv2ErdyXj7AOyE","goodUntil":1798281321493,"digest":"i8aa4GSzQdAwaHp5BFXJ3hf2rREC0PkJf8QZApd4kgs"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}','2026-12-26T10:35:18.493+00:00');
INSERT INTO "Report" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','pull/4','{"comment":{"id":5000000042,"digest":"pPbPwqE6fJaBCkfVlk2qSFQ3L2lGsy7xNCdKZf9B_g0"},"check":{"id":5000000043,"fixed":"wlUuWZ5el4sy7PucDtMXOodbOrn4O9UUiZroHWPXSqc","gist":"HEMHZpVq9dw6_iOu12qvsGG7f4yOJ6KqZdt2rJPigaw","goodUntil":1798281324493,"digest":"AeC5aHCGimaWgkZwRNAyZ0Px7KkVN3di-erwWxBUKW4"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}','2026-12-26T10:35:21.493+00:00');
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
INSERT INTO "Repository" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','github','1008','1009','acme/app','http://127.0.0.1:33813/acme/app.git','main',1,1,'{"mode":"land","auto_land":"off","agents":{"branches":["agent/","agents/","claude/","codex/","copilot/","cursor/","devin/","jules/"],"accounts":[]},"strategy":"merge","land_via":"push","checks":{"required":"auto","timeout_minutes":60},"reviews":{"required":0},"test_merge":false,"rules":{"overlap":"block"},"ignore":[],"delete_branch":false}','{"rules.overlap":"block"}',1,'{"isOn":true,"by":"admin","reason":"Release day","at":1798281324000,"sequence":5000000047}',0,'2026-12-26T10:35:03.493+00:00');
CREATE TABLE "Target" (
    "repositoryId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tip" TEXT,

    PRIMARY KEY ("repositoryId", "name"),
    CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Target" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','main','d97443b9b013c58cc809f111f7e68a7672144a04');
CREATE TABLE "Work" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "repositoryId" TEXT NOT NULL,
    "cardId" TEXT,
    "content" JSONB NOT NULL,
    CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES "Card" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "Work" VALUES('33f48074-0ae5-4bc1-b5e7-32294dc7609f','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','33f48074-0ae5-4bc1-b5e7-32294dc7609f','{"id":"33f48074-0ae5-4bc1-b5e7-32294dc7609f","subject":"pull/1","branch":"task-1","pull":1,"target":"main","since":1798281312493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('fb59e44c-551d-448e-93bb-0cd28be9ce8f','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','fb59e44c-551d-448e-93bb-0cd28be9ce8f','{"id":"fb59e44c-551d-448e-93bb-0cd28be9ce8f","subject":"pull/2","branch":"task-2","pull":2,"target":"main","since":1798281312493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('13ceaa76-7c90-49ce-a82e-36d4e92f3489','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','13ceaa76-7c90-49ce-a82e-36d4e92f3489','{"id":"13ceaa76-7c90-49ce-a82e-36d4e92f3489","subject":"pull/3","branch":"task-3","pull":3,"target":"main","since":1798281318493,"declaration":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","files":["oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["oops.txt"],"ignore":[]},"agent":"db-agent","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('39103496-9bb6-4d0c-9f52-51f4c98c7d71','01a2b1eb-15c5-709f-8ad5-d0f30ad34641','39103496-9bb6-4d0c-9f52-51f4c98c7d71','{"id":"39103496-9bb6-4d0c-9f52-51f4c98c7d71","subject":"pull/4","branch":"task-4","pull":4,"target":"main","since":1798281321493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","files":["more.txt","oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["more.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO "Work" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later','01a2b1eb-15c5-709f-8ad5-d0f30ad34641',NULL,'{"id":"01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later","subject":null,"branch":"agent/later","pull":null,"target":"main","agent":"planner","since":1798281324493,"isReady":false,"isStranger":false,"declaration":{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":null,"conflicted":[]}');
CREATE TABLE "WorkKey" (
    "repositoryId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "workId" TEXT NOT NULL,

    PRIMARY KEY ("repositoryId", "key", "workId"),
    CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES "Work" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:notes.txt','33f48074-0ae5-4bc1-b5e7-32294dc7609f');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:oops.txt','33f48074-0ae5-4bc1-b5e7-32294dc7609f');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:notes.txt','fb59e44c-551d-448e-93bb-0cd28be9ce8f');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:oops.txt','fb59e44c-551d-448e-93bb-0cd28be9ce8f');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:oops.txt','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:src/db.ts','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','needs:createUser','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','touches#connect','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','needs#createUser','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','relies','13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:oops.txt','39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:src/db.ts','39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','touches#connect','39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:more.txt','39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO "WorkKey" VALUES('01a2b1eb-15c5-709f-8ad5-d0f30ad34641','changes:src/users','01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later');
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
