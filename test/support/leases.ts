import { createClient } from "@libsql/client/sqlite3";

/** Spares a test the wait for a killed process's lease to run out. The dead holder's name stays on it. */
export async function expireLeases(url: string) {
  const client = createClient({ url });
  await client.execute("UPDATE Lease SET expiresAt = '2000-01-01T00:00:00.000+00:00'");
  client.close();
}
