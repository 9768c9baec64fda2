const last = replay.steps.length - 1;
const playerName = (seat) => make("b", `who seat${seat}`, replay.players[seat]);
const verdict = () => [make("b", "", replay.result), " ", ...withNames(replay.reason ?? "")];

const story = (index) =>
  [
    ...sentences(replay.steps[index], replay.players),
    index === last &&
      make("p", `verdict ${replay.winners.length === 1 ? `seat${replay.winners[0]}` : ""}`, ...verdict()),
  ].filter(Boolean);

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
  const bots = replay.bots.map((bot, seat) => [replay.players[seat], `played by ${bot}`]);
  byId("result").append(...verdict());
  byId("guide").append(
    make(
      "div",
      "",
      rulesInBrief(replay.rules, ""),
      foldOut(
        "All the cards",
        "row",
        [...cards.keys()].map((name) => card(name)),
      ),
      foldOut(
        "Bots and options",
        "row",
        [...bots, ...Object.entries(replay.options)].map(([name, value]) => make("span", "chip", `${name}: ${value}`)),
      ),
    ),
  );
}
