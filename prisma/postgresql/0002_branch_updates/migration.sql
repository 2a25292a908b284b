-- AlterTable
ALTER TABLE "Card" ADD COLUMN     "update" JSON;
