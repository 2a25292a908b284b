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
    posted json NOT NULL,
    "createdAt" timestamp(3) without time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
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
INSERT INTO public."Card" VALUES ('13ceaa76-7c90-49ce-a82e-36d4e92f3489', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/3', 1, 'blocked', 3, 'task-3', 'main', 'Do task-3', '```guard
agent: db-agent
intent: Zählen 😀
dependencies: createUser
```', 'admin', false, '38a0b55c7482e88ef492a87a0dc6d186702f3d0b', '[{"commit":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","at":1798281318000}]', '2026-12-26 10:35:24', NULL, 'd97443b9b013c58cc809f111f7e68a7672144a04', 'd97443b9b013c58cc809f111f7e68a7672144a04', '{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","tree":"c2053e0bf5c8cb263af05104adea12e669e81f8f","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}', '84ddd33ca6c0d8ca28aa27d0f95a8c7f777350677c282f3cfd8a6413882a4315', '[]', '{"described":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"446e7b24","rule":"overlap","severity":"warn","path":"src/db.ts","symbol":"connect","message":"#4 (agent `admin`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["446e7b24"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', NULL, NULL, NULL, false, false, false, NULL, '[]', NULL, NULL, '{"kind":"paused"}', NULL, NULL, NULL, false, 1, 4, true, '2026-12-26 10:35:18.493');
INSERT INTO public."Card" VALUES ('33f48074-0ae5-4bc1-b5e7-32294dc7609f', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/1', 1, 'blocked', 1, 'task-1', 'main', 'Do task-1', '', 'admin', false, '3e34c2e4546a686c8248cbf615f9be3621b715ff', '[{"commit":"3e34c2e4546a686c8248cbf615f9be3621b715ff","at":1798281312000}]', '2026-12-26 10:35:24', NULL, 'd97443b9b013c58cc809f111f7e68a7672144a04', 'd97443b9b013c58cc809f111f7e68a7672144a04', '{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","tree":"59f680bd61dbbe05b6842cd3adc710d26a3cf787","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}', 'f862d1738371fd5a8d43b5a391c0d85c64fb6befd25fb56e287efbc7f28d5076', '[]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"9d943d44","rule":"overlap","severity":"warn","path":"notes.txt","message":"#2 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["9d943d44"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', '{"at":1798281312000,"via":"label","actor":{"id":1005,"login":"admin","bot":false},"head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","target":"main"}', NULL, NULL, false, false, false, '{"kind":"paused","by":"admin","reason":"Release day"}', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:35:12.493');
INSERT INTO public."Card" VALUES ('39103496-9bb6-4d0c-9f52-51f4c98c7d71', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/4', 1, 'blocked', 4, 'task-4', 'main', 'Do task-4', '', 'admin', false, '8dfb0ea3721ab5919fb5d9eac7d070b56540d241', '[{"commit":"5151bcb1b7b353a4cfd46154fb4f3aa8905a6dc1","at":1798281321000},{"commit":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","at":1798281321000}]', '2026-12-26 10:35:24', NULL, 'd97443b9b013c58cc809f111f7e68a7672144a04', 'd97443b9b013c58cc809f111f7e68a7672144a04', '{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","tree":"24b1254f4488dc1dd0af6e6071bb40c71b6a74f5","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}', 'f839916746fbbced32e313be468e088aad2152813f297b21f6f5ef3ef515cbe1', '[{"finding":"c356ff0d","by":"admin","at":"2026-12-26T10:35:24.000Z","reason":"Agreed with the other agent"}]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"a8a7b752","rule":"overlap","severity":"block","path":"src/db.ts","symbol":"connect","message":"#3 (agent `db-agent`, intent `Zählen 😀`) also changes `connect`; it also works in `src/db.ts`.","next":"Read that work before you go further. Whichever lands second should merge `main` in and check the two changes together.","causes":[]}],"collisions":["a8a7b752"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', NULL, NULL, NULL, false, false, false, NULL, '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:35:21.493');
INSERT INTO public."Card" VALUES ('fb59e44c-551d-448e-93bb-0cd28be9ce8f', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/2', 1, 'blocked', 2, 'task-2', 'main', 'Do task-2', '', 'admin', false, 'c3cc9ce73d8f2edc1c15e2f83c78f2526742df48', '[{"commit":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","at":1798281312000}]', '2026-12-26 10:35:24', NULL, 'd97443b9b013c58cc809f111f7e68a7672144a04', 'd97443b9b013c58cc809f111f7e68a7672144a04', '{"schema":"verdict/v1","outcome":"blocked","base":"d97443b9b013c58cc809f111f7e68a7672144a04","target":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","tree":"3e0f67ba8d0554170d1090a3dea99de3c393fd49","findings":[{"id":"c356ff0d","rule":"target-rewritten","severity":"block","message":"This branch holds 1 commit that someone removed from `main` (commit 45b9952495). Landing it would bring that work back.","next":"Run `git fetch origin && git rebase --onto origin/main 45b9952495`, check with `git log origin/main..` that your own commits are all there, and replace your branch with `git push --force-with-lease`.","causes":[{"commit":"45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e","title":"Push straight to main"}]}],"unchecked":[]}', 'f856b5f30ca8c83145af80a6e899c419f26ee93fb3cb0f099d38d3305706d5f5', '[]', '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}', '{"findings":[{"id":"1a657adf","rule":"overlap","severity":"warn","path":"notes.txt","message":"#1 (agent `admin`) will conflict with this branch in `notes.txt`.","next":"Whichever lands second should merge `main` in and resolve the conflict. To avoid that, keep clear of those lines.","causes":[]}],"collisions":["1a657adf"],"reliers":[]}', '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}', '{"at":1798281315000,"sequence":5000000029,"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","target":"main"}', NULL, NULL, false, false, false, '{"kind":"paused","by":"admin","reason":"Release day"}', '[]', NULL, NULL, NULL, NULL, NULL, NULL, false, 2, 5, true, '2026-12-26 10:35:12.493');
INSERT INTO public."Command" VALUES (1, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/1', 'delivery/f2a3c683-9747-440b-b20c-a4ca6c9ad8b4', '{"key":"delivery/f2a3c683-9747-440b-b20c-a4ca6c9ad8b4","instruction":{"verb":"land"},"via":"label","actor":{"id":1005,"login":"admin","bot":false},"at":1798281312000,"head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","target":"main"}', true, '2026-12-26 10:35:12.493');
INSERT INTO public."Command" VALUES (3, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/2', 'comment/5000000029/0', '{"key":"comment/5000000029/0","instruction":{"verb":"land"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281315000,"sequence":5000000029}', true, '2026-12-26 10:35:15.493');
INSERT INTO public."Command" VALUES (5, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/4', 'comment/5000000046/0', '{"key":"comment/5000000046/0","instruction":{"verb":"accept","finding":"c356ff0d","reason":"Agreed with the other agent"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281324000,"sequence":5000000046}', true, '2026-12-26 10:35:24.493');
INSERT INTO public."Command" VALUES (7, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/3', 'comment/5000000047/0', '{"key":"comment/5000000047/0","instruction":{"verb":"pause","reason":"Release day"},"via":"comment","actor":{"id":1005,"login":"admin","bot":false},"at":1798281324000,"sequence":5000000047}', true, '2026-12-26 10:35:24.493');
INSERT INTO public."Declaration" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'agent/later', '1005', 'admin', '{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]}', '2026-12-26 10:35:24.493', '2026-12-26 10:45:24.493');
INSERT INTO public."Event" VALUES (1, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', NULL, '2026-12-26 10:35:12.493', 'admin', 'settings', 'Set `rules.overlap` from `warn` to `block`: `Fewer conflicts`', NULL);
INSERT INTO public."Event" VALUES (2, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '2026-12-26 10:35:12.493', 'admin', 'opened', '#1 was first seen at 3e34c2e454, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (3, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '2026-12-26 10:35:12.493', 'admin', 'opened', '#2 was first seen at c3cc9ce73d, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (4, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '2026-12-26 10:35:12.493', 'admin', 'requested', 'Asked by label to land on `main`.', 'queued');
INSERT INTO public."Event" VALUES (5, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '2026-12-26 10:35:12.493', NULL, 'judged', 'Judged against d97443b9b0: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (6, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '2026-12-26 10:35:12.493', NULL, 'compared', 'Compared with other work: 1 warning.', 'blocked');
INSERT INTO public."Event" VALUES (7, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '2026-12-26 10:35:12.493', NULL, 'compared', 'Compared with other work: 1 warning.', 'working');
INSERT INTO public."Event" VALUES (8, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '2026-12-26 10:35:12.493', NULL, 'judged', 'Judged against d97443b9b0: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (9, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '2026-12-26 10:35:15.493', 'admin', 'requested', 'Asked by comment to land on `main`.', 'blocked');
INSERT INTO public."Event" VALUES (10, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', '2026-12-26 10:35:18.493', 'admin', 'opened', '#3 was first seen at 38a0b55c74, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (11, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', '2026-12-26 10:35:18.493', NULL, 'judged', 'Judged against d97443b9b0: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (12, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '2026-12-26 10:35:21.493', 'admin', 'opened', '#4 was first seen at 5151bcb1b7, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (13, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '2026-12-26 10:35:21.493', NULL, 'observed', 'Seen at 8dfb0ea372, aiming at `main`.', 'working');
INSERT INTO public."Event" VALUES (14, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', '2026-12-26 10:35:21.493', NULL, 'compared', 'Compared with other work: 1 warning.', 'blocked');
INSERT INTO public."Event" VALUES (15, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '2026-12-26 10:35:21.493', NULL, 'compared', 'Compared with other work: 1 problem.', 'working');
INSERT INTO public."Event" VALUES (16, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '2026-12-26 10:35:21.493', NULL, 'judged', 'Judged against d97443b9b0: 1 problem.', 'blocked');
INSERT INTO public."Event" VALUES (17, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '2026-12-26 10:35:24.493', 'admin', 'accepted', 'Accepted finding c356ff0d: `Agreed with the other agent`', 'blocked');
INSERT INTO public."Event" VALUES (18, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', NULL, '2026-12-26 10:35:24.493', 'admin', 'paused', 'Landing was paused: `Release day`', NULL);
INSERT INTO public."Event" VALUES (19, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', '2026-12-26 10:35:24.493', 'admin', 'noticed', 'Answered: paused.', 'blocked');
INSERT INTO public."Event" VALUES (20, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '2026-12-26 10:35:24.493', NULL, 'weighed', 'Now waiting while landing is paused.', 'blocked');
INSERT INTO public."Event" VALUES (21, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '2026-12-26 10:35:24.493', NULL, 'weighed', 'Now waiting while landing is paused.', 'blocked');
INSERT INTO public."FormerTip" VALUES (1, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'main', '45b995249513d3b06bbaaeb2ed23ba0dbb1c9f0e');
INSERT INTO public."Lease" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', NULL, 1, '2026-12-26 10:35:36.241');
INSERT INTO public."Overlap" VALUES ('13ceaa76-7c90-49ce-a82e-36d4e92f3489', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', 3, '2026-12-26 10:35:21.493', '{"id":"39103496-9bb6-4d0c-9f52-51f4c98c7d71","subject":"pull/4","branch":"task-4","pull":4,"agent":"admin","since":1798281321493,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('33f48074-0ae5-4bc1-b5e7-32294dc7609f', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', 4, '2026-12-26 10:35:12.493', '{"id":"fb59e44c-551d-448e-93bb-0cd28be9ce8f","subject":"pull/2","branch":"task-2","pull":2,"agent":"admin","since":1798281312493,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('39103496-9bb6-4d0c-9f52-51f4c98c7d71', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', 3, '2026-12-26 10:35:18.493', '{"id":"13ceaa76-7c90-49ce-a82e-36d4e92f3489","subject":"pull/3","branch":"task-3","pull":3,"agent":"db-agent","since":1798281318493,"files":["src/db.ts"],"symbols":["connect"],"willConflict":[],"intent":"Zählen 😀","isReady":false,"hasRightOfWay":true,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Overlap" VALUES ('fb59e44c-551d-448e-93bb-0cd28be9ce8f', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', 4, '2026-12-26 10:35:12.493', '{"id":"33f48074-0ae5-4bc1-b5e7-32294dc7609f","subject":"pull/1","branch":"task-1","pull":1,"agent":"admin","since":1798281312493,"files":["notes.txt"],"symbols":[],"willConflict":["notes.txt"],"intent":null,"isReady":false,"hasRightOfWay":false,"theyRelyOn":[],"youRelyOn":[],"reserved":[]}');
INSERT INTO public."Push" VALUES (1, '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/4', '5151bcb1b7b353a4cfd46154fb4f3aa8905a6dc1', '8dfb0ea3721ab5919fb5d9eac7d070b56540d241', '{"id":1005,"login":"admin","bot":false}', '2026-12-26 10:35:21.493');
INSERT INTO public."Report" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/1', '{"comment":{"id":5000000021,"digest":"JDncAXaf8zDUKlqHzKDz4X2XxFsCh180eie8mZ_GJRE"},"check":{"id":5000000022,"fixed":"lWU0hi8hD_vjNupY3aXAdcT-Cf64Qdy3o6rHDDRl4cQ","gist":"V15hFBDejsFDno1VM7wiq-D6Ofb39z7jVKUBxvlXYTo","goodUntil":1798281312493,"digest":"-ddXjkpq1NrO5DQ8bf2vb1IfwiEN6Taycx3gZdir7Pw"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}', '2026-12-26 10:35:12.493');
INSERT INTO public."Report" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/2', '{"comment":{"id":5000000024,"digest":"hL_UidHfLWstqpGrbTa66xZsP2UWERw6O2ZqVby42pw"},"check":{"id":5000000026,"fixed":"29AVP2x5h51UKeTVc5k2vPCAcRVFu9ItXtscRj39GAE","gist":"NeBHx3aY67KMpE-PIIOW1_smHK4HiUhgTnGXhxuSbmk","goodUntil":1798281315493,"digest":"MON1AuSXDZAKJdvsGajAbtyrtQHxpK3PkomLbquAcXM"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}', '2026-12-26 10:35:12.493');
INSERT INTO public."Report" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/3', '{"comment":{"id":5000000033,"digest":"ezRyn5Qjy-pwYOvCZTyDgjK0ZRA-2IhjJVyNt_POeYw"},"check":{"id":5000000034,"fixed":"Vw3kNjYcIElQ43D8ASSt0aq1CzXxKIyQRUFj7GonETI","gist":"rNyKO3UI27pvlE8xW8zk8y2fOVo3bQv2ErdyXj7AOyE","goodUntil":1798281321493,"digest":"i8aa4GSzQdAwaHp5BFXJ3hf2rREC0PkJf8QZApd4kgs"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}', '2026-12-26 10:35:18.493');
INSERT INTO public."Report" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'pull/4', '{"comment":{"id":5000000042,"digest":"pPbPwqE6fJaBCkfVlk2qSFQ3L2lGsy7xNCdKZf9B_g0"},"check":{"id":5000000043,"fixed":"wlUuWZ5el4sy7PucDtMXOodbOrn4O9UUiZroHWPXSqc","gist":"HEMHZpVq9dw6_iOu12qvsGG7f4yOJ6KqZdt2rJPigaw","goodUntil":1798281324493,"digest":"AeC5aHCGimaWgkZwRNAyZ0Px7KkVN3di-erwWxBUKW4"},"guard:blocked":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"},"guard:overlap":{"digest":"tb6kG2xiP3wJ8b8k3K5Y66s8DN2QrZZrxDpFtEhn4Ss"}}', '2026-12-26 10:35:21.493');
INSERT INTO public."Repository" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'github', '1008', '1009', 'acme/app', 'http://127.0.0.1:33813/acme/app.git', 'main', true, true, '{"mode":"land","auto_land":"off","agents":{"branches":["agent/","agents/","claude/","codex/","copilot/","cursor/","devin/","jules/"],"accounts":[]},"strategy":"merge","land_via":"push","checks":{"required":"auto","timeout_minutes":60},"reviews":{"required":0},"test_merge":false,"rules":{"overlap":"block"},"ignore":[],"delete_branch":false}', '{"rules.overlap":"block"}', 1, '{"isOn":true,"by":"admin","reason":"Release day","at":1798281324000,"sequence":5000000047}', 0, '2026-12-26 10:35:03.493');
INSERT INTO public."Target" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'main', 'd97443b9b013c58cc809f111f7e68a7672144a04');
INSERT INTO public."Work" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', NULL, '{"id":"01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later","subject":null,"branch":"agent/later","pull":null,"target":"main","agent":"planner","since":1798281324493,"isReady":false,"isStranger":false,"declaration":{"agent":"planner","intent":"Split the users","files":["src/users/**"],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":null,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('13ceaa76-7c90-49ce-a82e-36d4e92f3489', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '13ceaa76-7c90-49ce-a82e-36d4e92f3489', '{"id":"13ceaa76-7c90-49ce-a82e-36d4e92f3489","subject":"pull/3","branch":"task-3","pull":3,"target":"main","since":1798281318493,"declaration":{"agent":"db-agent","intent":"Zählen 😀","files":[],"symbols":[],"dependencies":["createUser"],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"38a0b55c7482e88ef492a87a0dc6d186702f3d0b","files":["oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["oops.txt"],"ignore":[]},"agent":"db-agent","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('33f48074-0ae5-4bc1-b5e7-32294dc7609f', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '33f48074-0ae5-4bc1-b5e7-32294dc7609f', '{"id":"33f48074-0ae5-4bc1-b5e7-32294dc7609f","subject":"pull/1","branch":"task-1","pull":1,"target":"main","since":1798281312493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"3e34c2e4546a686c8248cbf615f9be3621b715ff","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('39103496-9bb6-4d0c-9f52-51f4c98c7d71', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', '39103496-9bb6-4d0c-9f52-51f4c98c7d71', '{"id":"39103496-9bb6-4d0c-9f52-51f4c98c7d71","subject":"pull/4","branch":"task-4","pull":4,"target":"main","since":1798281321493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"8dfb0ea3721ab5919fb5d9eac7d070b56540d241","files":["more.txt","oops.txt","src/db.ts"],"symbols":[{"path":"src/db.ts","name":"connect"}],"unread":["more.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."Work" VALUES ('fb59e44c-551d-448e-93bb-0cd28be9ce8f', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f', '{"id":"fb59e44c-551d-448e-93bb-0cd28be9ce8f","subject":"pull/2","branch":"task-2","pull":2,"target":"main","since":1798281312493,"declaration":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"footprint":{"base":"d97443b9b013c58cc809f111f7e68a7672144a04","head":"c3cc9ce73d8f2edc1c15e2f83c78f2526742df48","files":["notes.txt","oops.txt"],"symbols":[],"unread":["notes.txt","oops.txt"],"ignore":[]},"agent":"admin","isReady":false,"isStranger":false,"conflicted":[]}');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:more.txt', '39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:notes.txt', '33f48074-0ae5-4bc1-b5e7-32294dc7609f');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:notes.txt', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:oops.txt', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:oops.txt', '33f48074-0ae5-4bc1-b5e7-32294dc7609f');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:oops.txt', '39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:oops.txt', 'fb59e44c-551d-448e-93bb-0cd28be9ce8f');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:src/db.ts', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:src/db.ts', '39103496-9bb6-4d0c-9f52-51f4c98c7d71');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'changes:src/users', '01a2b1eb-15c5-709f-8ad5-d0f30ad34641:agent/later');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'needs#createUser', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'needs:createUser', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'relies', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'touches#connect', '13ceaa76-7c90-49ce-a82e-36d4e92f3489');
INSERT INTO public."WorkKey" VALUES ('01a2b1eb-15c5-709f-8ad5-d0f30ad34641', 'touches#connect', '39103496-9bb6-4d0c-9f52-51f4c98c7d71');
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
