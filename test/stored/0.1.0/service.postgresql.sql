SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public."Attempt" (
    id text NOT NULL COLLATE pg_catalog."C",
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    tip text NOT NULL COLLATE pg_catalog."C",
    stage text NOT NULL COLLATE pg_catalog."C",
    outcome json,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    way json,
    "judgedUnder" json,
    "isIndivisible" boolean DEFAULT false NOT NULL,
    "testedSince" timestamp(3) without time zone,
    "hasTestBranch" boolean DEFAULT false NOT NULL
);
CREATE TABLE public."AttemptLink" (
    "attemptId" text NOT NULL COLLATE pg_catalog."C",
    "position" integer NOT NULL,
    "cardId" text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    tree text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C",
    verdict json NOT NULL,
    terms text COLLATE pg_catalog."C"
);
CREATE TABLE public."Card" (
    id text NOT NULL COLLATE pg_catalog."C",
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    generation integer NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    pull integer,
    branch text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    title text NOT NULL COLLATE pg_catalog."C",
    description text NOT NULL COLLATE pg_catalog."C",
    author text COLLATE pg_catalog."C",
    fork boolean NOT NULL,
    head text NOT NULL COLLATE pg_catalog."C",
    heads json NOT NULL,
    "readAt" timestamp(3) without time zone NOT NULL,
    "closedAt" timestamp(3) without time zone,
    "branchPoint" text COLLATE pg_catalog."C",
    "mergeBase" text COLLATE pg_catalog."C",
    verdict json,
    "verdictKey" text COLLATE pg_catalog."C",
    acceptances json NOT NULL,
    declarations json,
    company json,
    "order" json,
    request json,
    "lastCancel" json,
    "labelSpentAt" timestamp(3) without time zone,
    "isHoldOwed" boolean DEFAULT false NOT NULL,
    "needsAsking" boolean DEFAULT false NOT NULL,
    "hasPriority" boolean DEFAULT false NOT NULL,
    obstacle json,
    parents json NOT NULL,
    refusal json,
    fault text COLLATE pg_catalog."C",
    notice json,
    stage text COLLATE pg_catalog."C",
    landing json,
    "squashedHead" text COLLATE pg_catalog."C",
    "isFinished" boolean DEFAULT false NOT NULL,
    looks integer DEFAULT 0 NOT NULL,
    version integer DEFAULT 0 NOT NULL,
    reported boolean DEFAULT false NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Command" (
    id integer NOT NULL,
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    command json NOT NULL,
    handled boolean DEFAULT false NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public."Command_id_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Command_id_seq" OWNED BY public."Command".id;
CREATE TABLE public."Declaration" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    branch text NOT NULL COLLATE pg_catalog."C",
    "ownerId" text NOT NULL COLLATE pg_catalog."C",
    owner text NOT NULL COLLATE pg_catalog."C",
    content json NOT NULL,
    "createdAt" timestamp(3) without time zone NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL
);
CREATE TABLE public."Event" (
    id integer NOT NULL,
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    "cardId" text COLLATE pg_catalog."C",
    at timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    actor text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    why text NOT NULL COLLATE pg_catalog."C",
    state text COLLATE pg_catalog."C"
);
CREATE SEQUENCE public."Event_id_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Event_id_seq" OWNED BY public."Event".id;
CREATE TABLE public."FormerTip" (
    id integer NOT NULL,
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    commit text NOT NULL COLLATE pg_catalog."C"
);
CREATE SEQUENCE public."FormerTip_id_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."FormerTip_id_seq" OWNED BY public."FormerTip".id;
CREATE TABLE public."Hint" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    token text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public."Lease" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    holder text COLLATE pg_catalog."C",
    fence integer DEFAULT 0 NOT NULL,
    "expiresAt" timestamp(3) without time zone NOT NULL
);
CREATE TABLE public."Overlap" (
    "workId" text NOT NULL COLLATE pg_catalog."C",
    "otherId" text NOT NULL COLLATE pg_catalog."C",
    rank integer NOT NULL,
    since timestamp(3) without time zone NOT NULL,
    content json NOT NULL
);
CREATE TABLE public."Push" (
    id integer NOT NULL,
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    before text NOT NULL COLLATE pg_catalog."C",
    after text NOT NULL COLLATE pg_catalog."C",
    actor json,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public."Push_id_seq"
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public."Push_id_seq" OWNED BY public."Push".id;
CREATE TABLE public."Report" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    posted json NOT NULL
);
CREATE TABLE public."Repository" (
    id text NOT NULL COLLATE pg_catalog."C",
    host text NOT NULL COLLATE pg_catalog."C",
    "hostId" text NOT NULL COLLATE pg_catalog."C",
    access text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    url text NOT NULL COLLATE pg_catalog."C",
    "defaultBranch" text NOT NULL COLLATE pg_catalog."C",
    active boolean DEFAULT true NOT NULL,
    prepared boolean DEFAULT false NOT NULL,
    settings json,
    "pageSettings" json,
    "pageVersion" integer DEFAULT 0 NOT NULL,
    pause json,
    "accessVersion" integer DEFAULT 0 NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."Target" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    tip text COLLATE pg_catalog."C"
);
CREATE TABLE public."Work" (
    id text NOT NULL COLLATE pg_catalog."C",
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    "cardId" text COLLATE pg_catalog."C",
    content json NOT NULL
);
CREATE TABLE public."WorkKey" (
    "repositoryId" text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    "workId" text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public."Worktree" (
    id text NOT NULL COLLATE pg_catalog."C",
    branch text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    "isRetired" boolean DEFAULT false NOT NULL,
    manifest text NOT NULL COLLATE pg_catalog."C",
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public."WorktreeClaim" (
    id text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    claim text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public."WorktreeRun" (
    id text NOT NULL COLLATE pg_catalog."C",
    "manifestId" text NOT NULL COLLATE pg_catalog."C",
    run text NOT NULL COLLATE pg_catalog."C",
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE public._migration (
    name text NOT NULL
);
ALTER TABLE ONLY public."Command" ALTER COLUMN id SET DEFAULT nextval('public."Command_id_seq"'::regclass);
ALTER TABLE ONLY public."Event" ALTER COLUMN id SET DEFAULT nextval('public."Event_id_seq"'::regclass);
ALTER TABLE ONLY public."FormerTip" ALTER COLUMN id SET DEFAULT nextval('public."FormerTip_id_seq"'::regclass);
ALTER TABLE ONLY public."Push" ALTER COLUMN id SET DEFAULT nextval('public."Push_id_seq"'::regclass);
INSERT INTO public."Card" VALUES ('211da066-3b95-432b-af4a-238514323998', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/3', 1, 'blocked', 3, 'task-3', 'main', 'Do task-3', '```guard
agent: db-agent
intent: Zählen 😀
dependencies: createUser
```', 'admin', false, '59849201473f909dea0c2072d3898ec23788018d', '[{"commit":"59849201473f909dea0c2072d3898ec23788018d","at":1798279999000}]', '2026-12-26 10:13:25', NULL, '4fa267705c10f902a2a99f231db11f9b542fc2eb', '4fa267705c10f902a2a99f231db11f9b542fc2eb', '{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"59849201473f909dea0c2072d3898ec23788018d","tree":"c2053e0bf5c8cb263af05104adea12e669e81f8f","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}', '323a78702f297cbe0bcb9617b7ed463d45d588db20dd707319eabafc9b04c746', '[]', '{"described":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"446e7b24","rule":"overlap","severity":"warn","path":"src/db.ts","symbol":"connect","message":"#4 (agent `admin`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["446e7b24"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', NULL, NULL, NULL, false, false, false, NULL, '[]', NULL, NULL, '{"kind":"paused"}', NULL, NULL, NULL, false, 1, 4, true, '2026-12-26 10:13:19.691');
INSERT INTO public."Card" VALUES ('3bcb11b1-0f12-4445-b936-604e0058228c', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/4', 1, 'blocked', 4, 'task-4', 'main', 'Do task-4', '', 'admin', false, 'abf2d8a088a3b7eaea3bc3346e3522baf6a2171e', '[{"commit":"09d6ac820bf9fbec6ea7e8c16063ca43c5c0e7c5","at":1798280002000},{"commit":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","at":1798280002000}]', '2026-12-26 10:13:25', NULL, '4fa267705c10f902a2a99f231db11f9b542fc2eb', '4fa267705c10f902a2a99f231db11f9b542fc2eb', '{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","tree":"24b1254f4488dc1dd0af6e6071bb40c71b6a74f5","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}', '26c21a4f2184b743fccc8fe42f48f330562d1adc638eee6145e3a6c195d04df1', '[{"finding":"9cc31ac2","by":"admin","at":"2026-12-26T10:13:25.000Z","reason":"Agreed with the other agent"}]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"a8a7b752","rule":"overlap","severity":"block","path":"src/db.ts","symbol":"connect","message":"#3 (agent `db-agent`, intent `Zählen 😀`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["a8a7b752"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', NULL, NULL, NULL, false, false, false, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:13:22.691');
INSERT INTO public."Card" VALUES ('4c437870-8c83-4db3-82f9-f5b663eaddae', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/2', 1, 'blocked', 2, 'task-2', 'main', 'Do task-2', '', 'admin', false, '6e6b4c1ffc13acf3d9d500d555b778292aff7834', '[{"commit":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","at":1798279993000}]', '2026-12-26 10:13:25', NULL, '4fa267705c10f902a2a99f231db11f9b542fc2eb', '4fa267705c10f902a2a99f231db11f9b542fc2eb', '{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","tree":"3e0f67ba8d0554170d1090a3dea99de3c393fd49","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}', '3d6b5c97ec4fd8c426657638a4f6fd8c50ae9e9ffa6eddf5b1b0f0100d72314e', '[]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"1a657adf","rule":"overlap","severity":"warn","path":"notes.txt","message":"#1 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["1a657adf"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', '{"at":1798279996000,"sequence":5000000029,"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","target":"main"}', NULL, NULL, false, false, false, '{"kind":"paused","by":"admin","reason":"Release day"}', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:13:13.691');
INSERT INTO public."Card" VALUES ('edea00a1-1223-4494-9528-bf8a6679c551', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/1', 1, 'blocked', 1, 'task-1', 'main', 'Do task-1', '', 'admin', false, 'c0fa34e53840b3a78ec242d10d1cb1b6455819a3', '[{"commit":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","at":1798279993000}]', '2026-12-26 10:13:25', NULL, '4fa267705c10f902a2a99f231db11f9b542fc2eb', '4fa267705c10f902a2a99f231db11f9b542fc2eb', '{"schema":"verdict/v1","outcome":"blocked","base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","target":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","tree":"59f680bd61dbbe05b6842cd3adc710d26a3cf787","findings":[{"id":"9cc31ac2","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 01c148c6a2). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 01c148c6a2`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"01c148c6a29d767fac25cf2c8474aababd432e7c","title":"Push straight to main"}]}],"unchecked":[]}', '42d8382dbc62ac4931e02b5600f97c0131e329bab8a5b14c97d1d643c92aa58c', '[]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"9d943d44","rule":"overlap","severity":"warn","path":"notes.txt","message":"#2 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["9d943d44"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', '{"at":1798279993000,"via":"label","actor":{"id":1005,"login":"admin","bot":false},"head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","target":"main"}', NULL, NULL, false, false, false, '{"kind":"paused","by":"admin","reason":"Release day"}', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:13:13.691');
INSERT INTO public."Command" VALUES (1, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/1', 'delivery/2eaee89a-7464-493f-9334-795cfd5d616a', '{"key":"delivery/2eaee89a-7464-493f-9334-795cfd5d616a","instruction":{"verb":"land"},"via":"label","actor":{"id":1005,"login":"admin","bot":false},"at":1798279993000,"head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","target":"main"}', true, '2026-12-26 10:13:13.691');
INSERT INTO public."Command" VALUES (3, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/2', 'comment/5000000029/0', '{"key":"comment/5000000029/0","instruction":{"verb":"land"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798279996000,"sequence":5000000029}', true, '2026-12-26 10:13:16.691');
INSERT INTO public."Command" VALUES (5, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/4', 'comment/5000000046/0', '{"key":"comment/5000000046/0","instruction":{"verb":"accept","finding":"9cc31ac2","reason":"Agreed with the other agent"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798280005000,"sequence":5000000046}', true, '2026-12-26 10:13:25.691');
INSERT INTO public."Command" VALUES (7, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/3', 'comment/5000000047/0', '{"key":"comment/5000000047/0","instruction":{"verb":"pause","reason":"Release day"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798280005000,"sequence":5000000047}', true, '2026-12-26 10:13:25.691');
INSERT INTO public."Declaration" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'agent/later', '1005', 'admin', '{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]}', '2026-12-26 10:13:25.691', '2026-12-26 10:23:25.691');
INSERT INTO public."Event" VALUES (1, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', NULL, '2026-12-26 10:13:13.691', 'admin', 'settings', 'Set `rules.overlap` from `warn` to `block`: `Fewer conflicts`', NULL);
INSERT INTO public."Event" VALUES (2, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '2026-12-26 10:13:13.691', 'admin', 'opened', '#1 was first seen at c0fa34e538, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (3, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '2026-12-26 10:13:13.691', 'admin', 'opened', '#2 was first seen at 6e6b4c1ffc, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (4, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '2026-12-26 10:13:13.691', 'admin', 'requested', 'Asked by label to land on `main`.', 'queued');
INSERT INTO public."Event" VALUES (5, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '2026-12-26 10:13:13.691', NULL, 'judged', 'Judged against 4fa267705c: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (6, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '2026-12-26 10:13:13.691', NULL, 'compared', 'Compared with other work: 1 warning.', 'blocked');
INSERT INTO public."Event" VALUES (7, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '2026-12-26 10:13:13.691', NULL, 'compared', 'Compared with other work: 1 warning.', 'working');
INSERT INTO public."Event" VALUES (8, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '2026-12-26 10:13:13.691', NULL, 'judged', 'Judged against 4fa267705c: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (9, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '2026-12-26 10:13:16.691', 'admin', 'requested', 'Asked by comment to land on `main`.', 'blocked');
INSERT INTO public."Event" VALUES (10, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '211da066-3b95-432b-af4a-238514323998', '2026-12-26 10:13:19.691', 'admin', 'opened', '#3 was first seen at 5984920147, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (11, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '211da066-3b95-432b-af4a-238514323998', '2026-12-26 10:13:19.691', NULL, 'judged', 'Judged against 4fa267705c: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (12, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '2026-12-26 10:13:22.691', 'admin', 'opened', '#4 was first seen at 09d6ac820b, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (13, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '2026-12-26 10:13:22.691', NULL, 'observed', 'Seen at abf2d8a088, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (14, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '211da066-3b95-432b-af4a-238514323998', '2026-12-26 10:13:22.691', NULL, 'compared', 'Compared with other work: 1 warning.', 'blocked');
INSERT INTO public."Event" VALUES (15, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '2026-12-26 10:13:22.691', NULL, 'compared', 'Compared with other work: 1 problem.', 'working');
INSERT INTO public."Event" VALUES (16, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '2026-12-26 10:13:22.691', NULL, 'judged', 'Judged against 4fa267705c: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (17, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '2026-12-26 10:13:25.691', 'admin', 'accepted', 'Accepted finding 9cc31ac2: `Agreed with the other agent`', 'blocked');
INSERT INTO public."Event" VALUES (18, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', NULL, '2026-12-26 10:13:25.691', 'admin', 'paused', 'Landing was paused: `Release day`', NULL);
INSERT INTO public."Event" VALUES (19, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '211da066-3b95-432b-af4a-238514323998', '2026-12-26 10:13:25.691', 'admin', 'noticed', 'Answered: paused.', 'blocked');
INSERT INTO public."Event" VALUES (20, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '2026-12-26 10:13:25.691', NULL, 'weighed', 'Now waiting while landing is paused.', 'blocked');
INSERT INTO public."Event" VALUES (21, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '2026-12-26 10:13:25.691', NULL, 'weighed', 'Now waiting while landing is paused.', 'blocked');
INSERT INTO public."FormerTip" VALUES (1, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'main', '01c148c6a29d767fac25cf2c8474aababd432e7c');
INSERT INTO public."Lease" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', NULL, 1, '2026-12-26 10:13:29.044');
INSERT INTO public."Overlap" VALUES ('211da066-3b95-432b-af4a-238514323998', '3bcb11b1-0f12-4445-b936-604e0058228c', 3, '2026-12-26 10:13:22.691', '{"id":"3bcb11b1-0f12-4445-b936-604e0058228c","subject":"pull/4","branch":"task-4","pull":4,"agent":"admin","since":1798280002691,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('3bcb11b1-0f12-4445-b936-604e0058228c', '211da066-3b95-432b-af4a-238514323998', 3, '2026-12-26 10:13:19.691', '{"id":"211da066-3b95-432b-af4a-238514323998","subject":"pull/3","branch":"task-3","pull":3,"agent":"db-agent","since":1798279999691,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":"Zählen 😀","isReady":false,"hasRightOfWay":true,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('4c437870-8c83-4db3-82f9-f5b663eaddae', 'edea00a1-1223-4494-9528-bf8a6679c551', 4, '2026-12-26 10:13:13.691', '{"id":"edea00a1-1223-4494-9528-bf8a6679c551","subject":"pull/1","branch":"task-1","pull":1,"agent":"admin","since":1798279993691,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('edea00a1-1223-4494-9528-bf8a6679c551', '4c437870-8c83-4db3-82f9-f5b663eaddae', 4, '2026-12-26 10:13:13.691', '{"id":"4c437870-8c83-4db3-82f9-f5b663eaddae","subject":"pull/2","branch":"task-2","pull":2,"agent":"admin","since":1798279993691,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Push" VALUES (1, '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/4', '09d6ac820bf9fbec6ea7e8c16063ca43c5c0e7c5', 'abf2d8a088a3b7eaea3bc3346e3522baf6a2171e', '{"id":1005,"login":"admin","bot":false}', '2026-12-26 10:13:22.691');
INSERT INTO public."Report" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/1', '{"comment":{"id":5000000021,"digest":"45X3G-Zzk62jwShRjcHtO2L2kdjX8OWzvC1lNuD72DU"},"check":{"id":5000000022,"fixed":"boAfWSKAWFw_eTlxUwRjN6pEdVTeS7REM8VZrcHM0Rg","gist":"1XqLBoe4bIc8O7upZdAcWPlJoGbDQC_zc3fG9n6iLp0","goodUntil":1798279993691,"digest":"Jxh7VxxHGn_kppQ2blsSrMZOTb8i3xwKoeLMEBoTRuw"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO public."Report" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/2', '{"comment":{"id":5000000024,"digest":"ymNxyxmlfM2Q0fz_SfGNXge0iafxqokm6k1p0FCMWd4"},"check":{"id":5000000026,"fixed":"uQ19oJuKIB8i0NbmijnH4U3WrBtAFiYCyvu7l7ZrWq8","gist":"Aq0wjV0RhXmiU-9ptWCXc_FDxit0AOhuLWJFwNmMzZU","goodUntil":1798279996691,"digest":"rNuX-q113kiMH9PyByjLVpyZcopwnM9Yf8GUSYngV1k"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO public."Report" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/3', '{"comment":{"id":5000000033,"digest":"HF1h1HGOVtJz-FEft9Thyvjlkkki72osBrFc4rKNls8"},"check":{"id":5000000034,"fixed":"q7EmBV1i1zAEqQrmCfzVijP03jRYxq6cyM0Gl5aEas0","gist":"shXTUwtE2iuHGlsc1dfAphoK0cMwjUcpUhQNuS2_Ies","goodUntil":1798280002691,"digest":"BdvH21SzICfO6mkmuV4iBVoCKw7Dhq4VQNuA_ECABOY"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO public."Report" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'pull/4', '{"comment":{"id":5000000042,"digest":"pPbPwqE6fJaBCkfVlk2qSFQ3L2lGsy7xNCdKZf9B_g0"},"check":{"id":5000000043,"fixed":"76uYGQckQfGprCt5ZTcagF8BySt9-Nte2j6Ojd3Ni4Q","gist":"YKO3hfYDMGNTIFLpqagXtdGZqWZ11iQlZq9IDZaSWXU","goodUntil":1798280005691,"digest":"RISqZrSRvXlTqO9gfCWUJ7r96EWsFfgJ0QNurgpucz4"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}');
INSERT INTO public."Repository" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'github', '1008', '1009', 'acme/app', 'http://127.0.0.1:32785/acme/app.git', 'main', true, true, '{"mode":"land","auto_land":"off","agents":{"branches":["agent/","agents/","claude/","codex/","copilot/","cursor/","devin/","jules/"],"accounts":[]},"strategy":"merge","land_via":"push","checks":{"required":"auto","timeout_minutes":60},"reviews":{"required":0},"test_merge":false,"rules":{"overlap":"block"},"ignore":[],"delete_branch":false}', '{"rules.overlap":"block"}', 1, '{"isOn":true,"by":"admin","reason":"Release day","at":1798280005000,"sequence":5000000047}', 0, '2026-12-26 10:13:04.691');
INSERT INTO public."Target" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'main', '4fa267705c10f902a2a99f231db11f9b542fc2eb');
INSERT INTO public."Work" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', NULL, '{"id":"01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later","subject":null,"branch":"agent/later","pull":null,"target":"main","agent":"planner","since":1798280005691,"isReady":false,"isStranger":false,"declaration":{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":null,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('211da066-3b95-432b-af4a-238514323998', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '211da066-3b95-432b-af4a-238514323998', '{"id":"211da066-3b95-432b-af4a-238514323998","subject":"pull/3","branch":"task-3","pull":3,"target":"main","since":1798279999691,"declaration":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"59849201473f909dea0c2072d3898ec23788018d","files":["oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["oops.txt"],"ignore":[]},"agent":"db-agent","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('3bcb11b1-0f12-4445-b936-604e0058228c', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '3bcb11b1-0f12-4445-b936-604e0058228c', '{"id":"3bcb11b1-0f12-4445-b936-604e0058228c","subject":"pull/4","branch":"task-4","pull":4,"target":"main","since":1798280002691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"abf2d8a088a3b7eaea3bc3346e3522baf6a2171e","files":["more.txt","oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["more.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('4c437870-8c83-4db3-82f9-f5b663eaddae', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', '4c437870-8c83-4db3-82f9-f5b663eaddae', '{"id":"4c437870-8c83-4db3-82f9-f5b663eaddae","subject":"pull/2","branch":"task-2","pull":2,"target":"main","since":1798279993691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"6e6b4c1ffc13acf3d9d500d555b778292aff7834","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('edea00a1-1223-4494-9528-bf8a6679c551', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'edea00a1-1223-4494-9528-bf8a6679c551', '{"id":"edea00a1-1223-4494-9528-bf8a6679c551","subject":"pull/1","branch":"task-1","pull":1,"target":"main","since":1798279993691,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"4fa267705c10f902a2a99f231db11f9b542fc2eb","head":"c0fa34e53840b3a78ec242d10d1cb1b6455819a3","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:more.txt', '3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:notes.txt', '4c437870-8c83-4db3-82f9-f5b663eaddae');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:notes.txt', 'edea00a1-1223-4494-9528-bf8a6679c551');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:oops.txt', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:oops.txt', '3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:oops.txt', '4c437870-8c83-4db3-82f9-f5b663eaddae');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:oops.txt', 'edea00a1-1223-4494-9528-bf8a6679c551');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:src/db.ts', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:src/db.ts', '3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'changes:src/users', '01a2b1d6-f633-70ef-b0d0-2ccbce1d226d:agent/later');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'needs#createUser', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'needs:createUser', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'relies', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'touches#connect', '211da066-3b95-432b-af4a-238514323998');
INSERT INTO public."WorkKey" VALUES ('01a2b1d6-f633-70ef-b0d0-2ccbce1d226d', 'touches#connect', '3bcb11b1-0f12-4445-b936-604e0058228c');
INSERT INTO public._migration VALUES ('0001_start');
SELECT pg_catalog.setval('public."Command_id_seq"', 7, true);
SELECT pg_catalog.setval('public."Event_id_seq"', 21, true);
SELECT pg_catalog.setval('public."FormerTip_id_seq"', 1, true);
SELECT pg_catalog.setval('public."Push_id_seq"', 1, true);
ALTER TABLE ONLY public."AttemptLink"
    ADD CONSTRAINT "AttemptLink_pkey" PRIMARY KEY ("attemptId", "position");
ALTER TABLE ONLY public."Attempt"
    ADD CONSTRAINT "Attempt_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Card"
    ADD CONSTRAINT "Card_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Command"
    ADD CONSTRAINT "Command_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Declaration"
    ADD CONSTRAINT "Declaration_pkey" PRIMARY KEY ("repositoryId", branch);
ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."FormerTip"
    ADD CONSTRAINT "FormerTip_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Hint"
    ADD CONSTRAINT "Hint_pkey" PRIMARY KEY ("repositoryId", subject);
ALTER TABLE ONLY public."Lease"
    ADD CONSTRAINT "Lease_pkey" PRIMARY KEY ("repositoryId");
ALTER TABLE ONLY public."Overlap"
    ADD CONSTRAINT "Overlap_pkey" PRIMARY KEY ("workId", "otherId");
ALTER TABLE ONLY public."Push"
    ADD CONSTRAINT "Push_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Report"
    ADD CONSTRAINT "Report_pkey" PRIMARY KEY ("repositoryId", subject);
ALTER TABLE ONLY public."Repository"
    ADD CONSTRAINT "Repository_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Target"
    ADD CONSTRAINT "Target_pkey" PRIMARY KEY ("repositoryId", name);
ALTER TABLE ONLY public."WorkKey"
    ADD CONSTRAINT "WorkKey_pkey" PRIMARY KEY ("repositoryId", key, "workId");
ALTER TABLE ONLY public."Work"
    ADD CONSTRAINT "Work_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."WorktreeClaim"
    ADD CONSTRAINT "WorktreeClaim_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."WorktreeRun"
    ADD CONSTRAINT "WorktreeRun_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public."Worktree"
    ADD CONSTRAINT "Worktree_pkey" PRIMARY KEY (id);
ALTER TABLE ONLY public._migration
    ADD CONSTRAINT _migration_pkey PRIMARY KEY (name);
CREATE INDEX "AttemptLink_cardId_idx" ON public."AttemptLink" USING btree ("cardId");
CREATE INDEX "Attempt_repositoryId_stage_idx" ON public."Attempt" USING btree ("repositoryId", stage);
CREATE INDEX "Attempt_repositoryId_target_idx" ON public."Attempt" USING btree ("repositoryId", target);
CREATE INDEX "Card_repositoryId_branch_idx" ON public."Card" USING btree ("repositoryId", branch);
CREATE INDEX "Card_repositoryId_head_idx" ON public."Card" USING btree ("repositoryId", head);
CREATE INDEX "Card_repositoryId_pull_idx" ON public."Card" USING btree ("repositoryId", pull);
CREATE INDEX "Card_repositoryId_reported_idx" ON public."Card" USING btree ("repositoryId", reported);
CREATE INDEX "Card_repositoryId_state_idx" ON public."Card" USING btree ("repositoryId", state);
CREATE UNIQUE INDEX "Card_repositoryId_subject_generation_key" ON public."Card" USING btree ("repositoryId", subject, generation);
CREATE UNIQUE INDEX "Command_repositoryId_subject_key_key" ON public."Command" USING btree ("repositoryId", subject, key);
CREATE INDEX "Declaration_repositoryId_expiresAt_idx" ON public."Declaration" USING btree ("repositoryId", "expiresAt");
CREATE INDEX "Event_cardId_idx" ON public."Event" USING btree ("cardId");
CREATE INDEX "Event_repositoryId_id_idx" ON public."Event" USING btree ("repositoryId", id);
CREATE UNIQUE INDEX "FormerTip_repositoryId_target_commit_key" ON public."FormerTip" USING btree ("repositoryId", target, commit);
CREATE INDEX "Overlap_otherId_idx" ON public."Overlap" USING btree ("otherId");
CREATE INDEX "Push_repositoryId_subject_idx" ON public."Push" USING btree ("repositoryId", subject);
CREATE UNIQUE INDEX "Repository_host_hostId_key" ON public."Repository" USING btree (host, "hostId");
CREATE INDEX "WorkKey_workId_idx" ON public."WorkKey" USING btree ("workId");
CREATE UNIQUE INDEX "Work_cardId_key" ON public."Work" USING btree ("cardId");
CREATE INDEX "Work_repositoryId_cardId_idx" ON public."Work" USING btree ("repositoryId", "cardId");
CREATE INDEX "WorktreeClaim_subject_idx" ON public."WorktreeClaim" USING btree (subject);
CREATE INDEX "WorktreeRun_manifestId_idx" ON public."WorktreeRun" USING btree ("manifestId");
CREATE INDEX "Worktree_branch_idx" ON public."Worktree" USING btree (branch);
ALTER TABLE ONLY public."AttemptLink"
    ADD CONSTRAINT "AttemptLink_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES public."Attempt"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."AttemptLink"
    ADD CONSTRAINT "AttemptLink_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES public."Card"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Attempt"
    ADD CONSTRAINT "Attempt_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Card"
    ADD CONSTRAINT "Card_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Command"
    ADD CONSTRAINT "Command_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Declaration"
    ADD CONSTRAINT "Declaration_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES public."Card"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Event"
    ADD CONSTRAINT "Event_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."FormerTip"
    ADD CONSTRAINT "FormerTip_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Hint"
    ADD CONSTRAINT "Hint_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Lease"
    ADD CONSTRAINT "Lease_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Overlap"
    ADD CONSTRAINT "Overlap_otherId_fkey" FOREIGN KEY ("otherId") REFERENCES public."Work"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Overlap"
    ADD CONSTRAINT "Overlap_workId_fkey" FOREIGN KEY ("workId") REFERENCES public."Work"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Push"
    ADD CONSTRAINT "Push_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Report"
    ADD CONSTRAINT "Report_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Target"
    ADD CONSTRAINT "Target_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."WorkKey"
    ADD CONSTRAINT "WorkKey_workId_fkey" FOREIGN KEY ("workId") REFERENCES public."Work"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Work"
    ADD CONSTRAINT "Work_cardId_fkey" FOREIGN KEY ("cardId") REFERENCES public."Card"(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY public."Work"
    ADD CONSTRAINT "Work_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES public."Repository"(id) ON UPDATE CASCADE ON DELETE CASCADE;
