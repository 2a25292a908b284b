// Matching for characters with `*` and for segments with `**` alike. A glob library would build a regular expression,
// which backtracks for hours on `*a*a*a*a*a*a*a*a*b`, and anyone who can open a pull request can declare that.

type Items = ArrayLike<string> & Pick<string[], "indexOf" | "lastIndexOf">;
type Agreement = (a: string, b: string) => boolean;

/** Whether `plain` is an instance of `pattern`, in which `star` stands for any run of items. */
export function fits(pattern: Items, plain: Items, star: string, agree: Agreement): boolean {
  let [at, lastStar, resumeAt] = [0, -1, 0];
  for (let index = 0; index < plain.length; ) {
    const item = pattern[at];
    if (item === star) {
      lastStar = at++;
      resumeAt = index;
    } else if (item !== undefined && agree(item, plain[index] ?? "")) {
      at++;
      index++;
    } else if (lastStar >= 0) {
      // Only the last star has to match more, because it can match whatever an earlier star could.
      at = lastStar + 1;
      index = ++resumeAt;
    } else return false;
  }
  while (pattern[at] === star) at++;
  return at === pattern.length;
}

/** Whether two patterns have an instance in common. */
export function meet(a: Items, b: Items, star: string, agree: Agreement): boolean {
  const [first, otherFirst] = [a.indexOf(star), b.indexOf(star)];
  if (otherFirst < 0) return fits(a, b, star, agree);
  if (first < 0) return fits(b, a, star, agree);
  // Each pattern's stars can match the other's middle, so only their starts and ends must agree.
  for (let index = 0; index < Math.min(first, otherFirst); index++) {
    if (!agree(a[index] ?? "", b[index] ?? "")) return false;
  }
  const tail = Math.min(a.length - a.lastIndexOf(star), b.length - b.lastIndexOf(star));
  for (let back = 1; back < tail; back++) {
    if (!agree(a[a.length - back] ?? "", b[b.length - back] ?? "")) return false;
  }
  return true;
}
