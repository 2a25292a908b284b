-- CreateTable
CREATE TABLE "Measure" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "repositoryId" TEXT NOT NULL,
    "at" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kind" TEXT NOT NULL,
    "name" TEXT,
    "cardId" TEXT,
    "seconds" INTEGER,
    CONSTRAINT "Measure_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Measure_repositoryId_at_id_idx" ON "Measure"("repositoryId", "at", "id");

-- The landings in the audit log count too, though their waits were not stored.
INSERT INTO "Measure" ("repositoryId", "at", "kind", "cardId")
SELECT "repositoryId", "at", 'landing', "cardId" FROM "Event" WHERE "kind" = 'landed' ORDER BY "id";
