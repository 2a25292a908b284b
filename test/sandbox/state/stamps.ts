let lastOwnerId = 1000;
let lastRecordId = 5_000_000_000;

/** An id for an account, App, installation or repository. */
export function nextOwnerId(): number {
  return ++lastOwnerId;
}

/** An id for anything inside a repository. On GitHub, those of comments and checks have outgrown 32 bits. */
export function nextRecordId(): number {
  return ++lastRecordId;
}

export function nodeId(kind: string, id: number): string {
  return `${kind}_${Buffer.from(String(id)).toString("base64url")}`;
}

/** GitHub's times have no fraction, so two events in one second cannot be ordered by them. */
export function timestamp(milliseconds = Date.now()): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, "Z");
}
