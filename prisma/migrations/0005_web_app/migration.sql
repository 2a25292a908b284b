ALTER TABLE "Repository" ADD COLUMN "pageSettings" JSONB;
ALTER TABLE "Repository" ADD COLUMN "pageVersion" INTEGER NOT NULL DEFAULT 0;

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
INSERT INTO "Event" ("id", "repositoryId", "cardId", "at", "actor", "kind", "why", "state")
SELECT e."id", c."repositoryId", e."cardId", e."at", e."actor", e."kind", e."why", e."state"
FROM "CardEvent" e JOIN "Card" c ON c."id" = e."cardId";
DROP TABLE "CardEvent";

CREATE INDEX "Event_cardId_idx" ON "Event"("cardId");
CREATE INDEX "Event_repositoryId_id_idx" ON "Event"("repositoryId", "id");
