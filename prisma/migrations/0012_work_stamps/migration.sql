-- AlterTable
ALTER TABLE "Work" ADD COLUMN "stamp" TEXT;
