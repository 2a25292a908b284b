-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "hasPassed" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "testedUntil" TIMESTAMP(3);

-- AlterTable
ALTER TABLE "AttemptLink" ADD COLUMN     "retries" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Card" ADD COLUMN     "redTarget" JSON,
ADD COLUMN     "retries" INTEGER NOT NULL DEFAULT 0;
