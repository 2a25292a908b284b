/** A guarded repository. It is known by its host's id, which survives a rename. */
export interface Repository {
  id: string;
  host: string;
  hostId: string;
  /** What the host needs to reach it, such as an installation's id. */
  access: string;
  name: string;
  url: string;
  defaultBranch: string;
  active: boolean;
  /** Whether the host has done its one-time set-up, such as creating labels. */
  prepared: boolean;
  /** Grows when its rules or our permissions change. */
  accessVersion: number;
}

export type RepositorySnapshot = Omit<Repository, "id" | "active" | "prepared" | "accessVersion">;

export function matchesSnapshot(repository: Repository, listed: RepositorySnapshot): boolean {
  return (
    repository.active && Object.entries(listed).every(([key, value]) => repository[key as keyof Repository] === value)
  );
}
