# The GitHub App's manifest. docs/install.md gives the reason for each permission.
name: Integration Guard
description: Lands coding agents' branches, and refuses the ones that would break the target.
public: false

default_permissions:
  actions: read
  administration: read
  checks: write
  contents: write
  issues: write
  members: read
  merge_queues: read
  metadata: read
  pull_requests: write
  statuses: read
  workflows: write

default_events:
  - branch_protection_rule
  - check_run
  - check_suite
  - issue_comment
  - merge_group
  - pull_request
  - pull_request_review
  - pull_request_review_thread
  - push
  - repository
  - repository_ruleset
  - status
