ALTER TABLE "Attempt" ADD COLUMN "judgedUnder" JSONB;
