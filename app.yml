# The GitHub App's manifest. docs/install.md gives the reason for each permission.
name: Integration Guard
description: Lands coding agents' branches, and refuses the ones that would break the target.
public: false

default_permissions:
  checks: write
  contents: write
  issues: write
  metadata: read
  pull_requests: write
  statuses: read
  workflows: write

default_events:
  - check_run
  - check_suite
  - issue_comment
  - pull_request
  - push
  - status
