const replay = { cards: [], options: {}, rules: [], bots: [], ...JSON.parse(byId("data").textContent) };
{
  // Undoes `difference` in replay_data.rs.
  const patched = (old, diff) => {
    if (diff === undefined) return old;
    if (diff === null || typeof diff !== "object") return diff;
    if (Array.isArray(diff)) {
      return diff.length === 1 ? diff[0] : [...old.slice(0, diff[0]), ...diff[2], ...old.slice(diff[0] + diff[1])];
    }
    const part = (value, key) => patched(value, Object.hasOwn(diff, key) ? diff[key] : undefined);
    if (Array.isArray(old)) return old.map(part);
    return Object.fromEntries(Object.entries(old).map(([key, value]) => [key, part(value, key)]));
  };
  let [state, turn] = [null, 0];
  // A game that opens with a choice, such as a mulligan, is first judged after it.
  const firstChances = replay.steps.find((step) => step.chances)?.chances;
  for (const step of replay.steps) {
    step.state = state = patched(state, step.diff);
    step.remarks ??= [];
    step.chances ??= firstChances;
    // A step belongs to the turn in which it was decided, though the next may begin within it.
    step.decidedIn = turn;
    turn = step.turn ?? state?.turn ?? turn;
  }
}
