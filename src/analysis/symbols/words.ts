/** Whatever could be a name in a text. */
export function wordsIn(text: string): string[] {
  return text.match(/[\p{ID_Continue}$#]+/gu) ?? [];
}
