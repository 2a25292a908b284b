export const LABELS = {
  ready: "guard:ready",
  hold: "guard:hold",
  blocked: "guard:blocked",
  overlap: "guard:overlap",
  landed: "guard:landed",
} as const;
