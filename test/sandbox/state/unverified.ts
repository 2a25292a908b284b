/** What GitHub does not document. A test may flip each one on `sandbox.unverified`. */
export const UNVERIFIED = {
  /** One push that merges several approved pull requests meets a pull request rule. */
  batchesMeetPullRule: false,
  /** So does a merge whose content differs from GitHub's own, unless stale or last-push approvals are policed. */
  editedMergesMeetPullRule: false,
  /** A pushed merge of a green pull request that is behind meets required checks that are not strict. */
  behindMergesMeetLooseChecks: false,
  /** A classic bypass list waives required checks too. */
  classicBypassWaivesChecks: false,
  /** Under required signatures, a squash needs the pull request's own commits signed as well. */
  squashNeedsSignedHead: true,
  /** An App without Workflows may push a workflow file that another branch already has. */
  knownWorkflowsAreExempt: false,
  /** An installation is told its `current_user_can_bypass`. */
  appsSeeTheirBypass: true,
  /** The address of a bot's picture holds the id of its App. */
  avatarsNameTheirApp: true,
  /** Reading one ruleset needs Administration, not just Metadata. */
  rulesetsNeedAdministration: false,
  /** `reviewDecision` follows rulesets. Otherwise only classic protection keeps it from being null. */
  reviewDecisionSeesRulesets: true,
  /** A later review that only comments withdraws its author's verdict. */
  commentsWithdrawVerdicts: false,
  /** Dismissing a review revives its author's earlier verdict. */
  dismissalRevivesVerdicts: false,
  /** A push marks a pull request merged whatever its base, not only on the default branch. */
  pushesMergeOnAnyBase: true,
};

export type Unverified = typeof UNVERIFIED;
