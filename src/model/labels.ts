export const LABELS = {
  ready: "guard:ready",
  hold: "guard:hold",
  blocked: "guard:blocked",
  landed: "guard:landed",
} as const;
