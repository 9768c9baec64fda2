"use strict";

// Draws the state of a game that has no painter of its own: each field by its name, with cards as cards.
function paint(state, players, page) {
  const isObject = (value) => value !== null && typeof value === "object";
  const plain = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? "none"}`);
  const shown = (value, was) => {
    if (page.cards.has(value)) return page.card(value);
    if (!isObject(value))
      return make("span", "", page.changing(was === undefined || isObject(was) ? undefined : plain(was), plain(value)));
    if (!Array.isArray(value)) return fields(value, was);
    const items = value.map((item, index) => shown(item, was?.length === value.length ? was[index] : undefined));
    return make("div", "row list", ...items, items.length === 0 && make("small", "", "none"));
  };
  const fields = (object, was) =>
    make(
      "dl",
      "fields",
      ...Object.entries(object).flatMap(([key, value]) => [
        make("dt", "muted", key.replaceAll("_", " ")),
        make("dd", "", shown(value, was?.[key])),
      ]),
    );

  if (!Array.isArray(state?.players) || state.players.length !== players.length) return [shown(state, page.before)];
  const { players: sides, ...rest } = state;
  const side = (value, seat) =>
    make("div", `side player seat${seat}`, make("b", "", players[seat]), shown(value, page.before?.players?.[seat]));
  return [fields(rest, page.before), ...sides.map(side)];
}

paint.style = `
.side { margin-top: .7rem; padding-left: .6rem; border-left: 4px solid var(--tone); }
.fields { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .2rem .8rem; margin: 0; overflow-wrap: anywhere; }
.fields dd, .list { margin: 0; }
.list > :is(span, dl) { min-width: 2rem; padding: 0 .4rem; border: 1px solid var(--rule); border-radius: 4px; text-align: center; }
`;
