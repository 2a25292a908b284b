-- Fill in the columns that become required.
UPDATE "Card" SET "declarations" = '{"described":{"agent":null,"intent":null,"files":[],"symbols":[],"dependencies":[],"after":[],"reverts":[]},"problems":[],"direct":null}' WHERE "declarations" IS NULL;
UPDATE "Card" SET "company" = '{"findings":[],"collisions":[],"reliers":[]}' WHERE "company" IS NULL;
UPDATE "Card" SET "order" = '{"predecessors":[],"cycle":[],"waitingSince":null,"isOutOfPatience":false}' WHERE "order" IS NULL;
UPDATE "Card" SET "update" = '{"isAsked":false,"ownHead":null,"commits":[]}' WHERE "update" IS NULL;
UPDATE "Attempt" SET "way" = '{"strategy":"merge","land_via":"push","test_merge":false}' WHERE "way" IS NULL;
UPDATE "Attempt" SET "judgedUnder" = '{}' WHERE "judgedUnder" IS NULL;

-- Rename keys. Inside a JSON string each quote is escaped, so these patterns match keys alone.
UPDATE "Card" SET "company" = (replace("company"::text, '"reliers":', '"dependents":'))::json;
UPDATE "Card" SET "refusal" = (replace("refusal"::text, '"way":', '"method":'))::json;
UPDATE "Card" SET "obstacle" = (replace(replace("obstacle"::text, '"misfits":', '"violations":'), '"ways":', '"methods":'))::json
  WHERE "obstacle"::text LIKE '{"kind":"branch-rules"%';

-- A wait for checks has a deadline, which the next refresh works out. A card has a list of obstacles.
UPDATE "Card" SET "obstacle" = ('{"until":0,' || substr("obstacle"::text, 2))::json
  WHERE "obstacle"::text LIKE '{"kind":"pending-checks"%' AND "obstacle"::text NOT LIKE '%"until":%';
UPDATE "Card" SET "obstacle" = ('[' || "obstacle"::text || ']')::json;

ALTER TABLE "Attempt" RENAME COLUMN "way" TO "method";
ALTER TABLE "Card" RENAME COLUMN "company" TO "overlapping";
ALTER TABLE "Card" RENAME COLUMN "obstacle" TO "obstacles";
ALTER TABLE "Card" RENAME COLUMN "looks" TO "refreshes";

ALTER TABLE "Attempt" ALTER COLUMN "method" SET NOT NULL,
ALTER COLUMN "judgedUnder" SET NOT NULL;

ALTER TABLE "Card" ALTER COLUMN "overlapping" SET NOT NULL,
ALTER COLUMN "declarations" SET NOT NULL,
ALTER COLUMN "order" SET NOT NULL,
ALTER COLUMN "update" SET NOT NULL;
