/**
 * Where the next run should end: the length of the first of the prefixes that together land the most cards, on average,
 * less what their runs cost. It is 0 where no run is worth its cost.
 *
 * `passChances[n - 1]` is the chance that the first n cards pass. `costs` has the price, in cards, of each free run.
 */
export function firstCut(passChances: number[], costs: number[]): number {
  // By the number of cards that earlier cuts cover: the best that the remaining runs can add, and where they cut first.
  let best = Array.from({ length: passChances.length + 1 }, () => ({ gain: 0, cut: 0 }));
  for (const cost of costs.toReversed()) {
    const later = best;
    best = later.map((_, covered) => {
      let choice = { gain: 0, cut: 0 };
      for (let cut = covered + 1; cut <= passChances.length; cut++) {
        const gain = (cut - covered) * (passChances[cut - 1] ?? 0) - cost + (later[cut]?.gain ?? 0);
        if (gain > choice.gain) choice = { gain, cut };
      }
      return choice;
    });
  }
  return best[0]?.cut ?? 0;
}
