-- CreateTable
CREATE TABLE "Measure" (
    "id" SERIAL NOT NULL,
    "repositoryId" TEXT COLLATE "C" NOT NULL,
    "at" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "kind" TEXT COLLATE "C" NOT NULL,
    "name" TEXT COLLATE "C",
    "cardId" TEXT COLLATE "C",
    "seconds" INTEGER,

    CONSTRAINT "Measure_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Measure_repositoryId_at_id_idx" ON "Measure"("repositoryId", "at", "id");

-- AddForeignKey
ALTER TABLE "Measure" ADD CONSTRAINT "Measure_repositoryId_fkey" FOREIGN KEY ("repositoryId") REFERENCES "Repository"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- The landings in the audit log count too, though their waits were not stored.
INSERT INTO "Measure" ("repositoryId", "at", "kind", "cardId")
SELECT "repositoryId", "at", 'landing', "cardId" FROM "Event" WHERE "kind" = 'landed' ORDER BY "id";
