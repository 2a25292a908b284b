export const LABELS = {
  ready: "guard:ready",
  hold: "guard:hold",
  priority: "guard:priority",
  blocked: "guard:blocked",
  overlap: "guard:overlap",
  landed: "guard:landed",
} as const;
