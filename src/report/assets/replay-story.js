const last = replay.steps.length - 1;
const playerName = (seat) => make("b", `who seat${seat}`, replay.players[seat]);
const verdict = () => [make("b", "", replay.result), " ", ...withNames(replay.reason ?? "")];

// For a decision that no sentence tells of.
function decision({ seat, action, events }) {
  if (action?.type === "end_turn") return `${replay.players[seat]} ends the turn.`;
  if (action == null || events.length > 0) return null;
  const words = (value) =>
    value && typeof value === "object"
      ? Object.entries(value)
          .map(
            ([key, part]) => (["type", "name", "card", "target"].includes(key) ? "" : `${spaced(key)} `) + words(part),
          )
          .join(", ")
      : cards.has(value)
        ? value
        : spaced(`${value}`);
  return `${replay.players[seat]} decides: ${words(action)}.`;
}

function story(index) {
  const step = replay.steps[index];
  const line = (text, why) =>
    make(
      "p",
      /^Turn \d/.test(text) ? "turn" : "",
      ...withNames(text),
      why && make("span", "why", ...withNames(why.replaceAll(" = ", "\u00a0=\u00a0"))),
    );
  // One reason will do for several events in a row.
  const reason = (event) => (step.remarks[event]?.why === step.remarks[event - 1]?.why ? "" : step.remarks[event]?.why);
  const told = decision(step);
  return [
    told && line(told),
    ...step.events.map((text, event) => line(text, reason(event))),
    index === last &&
      make("p", `verdict ${replay.winners.length === 1 ? `seat${replay.winners[0]}` : ""}`, ...verdict()),
  ].filter(Boolean);
}

// Its names are left out of the tab order, since any step's can be reached once it is the current one.
function writeLog(show) {
  return replay.steps.map((step, index) => {
    const entry = make("div", `seat${step.seat}`, ...story(index));
    entry.querySelectorAll("[tabindex]").forEach((name) => (name.tabIndex = -1));
    entry.onclick = (event) => event.target.closest("[data-card]") || show(index);
    byId("log").append(entry);
    return entry;
  });
}

function writeGuide() {
  const part = (title, className, nodes, open) =>
    nodes.length > 0 &&
    marked(make("details", "", make("summary", "", title), make("div", className, ...nodes)), { open });
  const bots = replay.bots.map((bot, seat) => [replay.players[seat], `played by ${bot}`]);
  byId("result").append(...verdict());
  byId("guide").append(
    make(
      "div",
      "",
      part(
        "The rules in brief",
        "rules",
        replay.rules.map(([heading, text]) => make("p", "", make("b", "", `${heading}. `), text)),
        "",
      ),
      part(
        "All the cards",
        "row",
        [...cards.keys()].map((name) => card(name)),
      ),
      part(
        "Bots and options",
        "row",
        [...bots, ...Object.entries(replay.options)].map(([name, value]) => make("span", "chip", `${name}: ${value}`)),
      ),
    ),
  );
}
