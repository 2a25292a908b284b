/** Each `<name>_url` of a reply, as a path under the resource's own URL. */
export function links(url: string, paths: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(paths).map(([name, path]) => [`${name}_url`, `${url}/${path}`]));
}

/** For links whose path is their name. */
function plain(names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name, name]));
}

export const ACCOUNT_PATHS = {
  ...plain("followers received_events repos subscriptions"),
  events: "events{/privacy}",
  following: "following{/other_user}",
  gists: "gists{/gist_id}",
  organizations: "orgs",
  starred: "starred{/owner}{/repo}",
};

export const ORGANIZATION_PATHS = plain("avatar events hooks issues members public_members repos");

export const REPOSITORY_PATHS = {
  ...plain("contributors deployments downloads events forks hooks languages merges notifications"),
  ...plain("stargazers subscribers subscription tags teams"),
  archive: "{archive_format}{/ref}",
  assignees: "assignees{/user}",
  blobs: "git/blobs{/sha}",
  branches: "branches{/branch}",
  collaborators: "collaborators{/collaborator}",
  comments: "comments{/number}",
  commits: "commits{/sha}",
  compare: "compare/{base}...{head}",
  contents: "contents/{+path}",
  git_commits: "git/commits{/sha}",
  git_refs: "git/refs{/sha}",
  git_tags: "git/tags{/sha}",
  issue_comment: "issues/comments{/number}",
  issue_events: "issues/events{/number}",
  issues: "issues{/number}",
  keys: "keys{/key_id}",
  labels: "labels{/name}",
  milestones: "milestones{/number}",
  pulls: "pulls{/number}",
  releases: "releases{/id}",
  statuses: "statuses/{sha}",
  trees: "git/trees{/sha}",
};
