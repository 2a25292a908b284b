// A worker starts thousands of processes, and each fork copies a table of its memory pages. Huge pages keep that table
// short. Only glibc reads this, and only when a process starts.
const TUNABLES = ["hugetlb=1", "arena_max=1", "mmap_threshold=33554432", "top_pad=16777216"];

export function setup() {
  process.env.GLIBC_TUNABLES = TUNABLES.map((tunable) => `glibc.malloc.${tunable}`).join(":");
}
