// The sandbox's tools. The game says which there are.
const bench = { seat: null, card: "", tool: "", names: new Map(), line: null };

const edit = (change) => act({ act: "edit", edit: { seat: bench.seat, ...change } });

function cardForm(tools) {
  const name = marked(make("input", ""), {
    id: "sandbox-card",
    list: "card-names",
    value: bench.card,
    required: "",
    placeholder: "Any card of the set",
    "aria-label": "Card",
    autocomplete: "off",
  });
  const [where, names] = [
    marked(make("span", ""), { id: "sandbox-where" }),
    marked(make("datalist", ""), { id: "card-names" }),
  ];
  const offerPlaces = () => {
    const kind = [...bench.names].find(([known]) => known.toLowerCase() === bench.card.trim().toLowerCase())?.[1];
    const fitting = tools.filter(({ kinds }) => !kind || kinds.includes(kind));
    if (!fitting.some(({ id }) => id === bench.tool)) bench.tool = fitting[0]?.id;
    where.replaceChildren(
      picker(
        "Where",
        fitting.map(({ id, label }) => [id, label]),
        bench.tool,
        (id) => (bench.tool = id),
      ),
    );
  };
  name.oninput = () => ((bench.card = name.value), offerPlaces());
  names.append(...[...bench.names].map(([known, kind]) => new Option(kind, known)));
  offerPlaces();
  const form = make(
    "form",
    "row",
    name,
    names,
    where,
    marked(make("button", "", "Put it there"), { id: "sandbox-put" }),
  );
  form.onsubmit = (event) => (event.preventDefault(), edit({ tool: bench.tool, card: bench.card }));
  return form;
}

function numberField({ id, label, number: { now, range } }) {
  const input = marked(make("input", ""), {
    id: `tool-${id}`,
    type: "number",
    value: now,
    min: range.start,
    max: range.end,
    required: "",
  });
  input.onchange = () => input.reportValidity() && edit({ tool: id, number: input.valueAsNumber });
  return make("label", "", `${label} `, input);
}

async function drawSandbox() {
  const { view } = session;
  byId("sandbox").hidden = !view.is_sandbox;
  if (!view.is_sandbox) return;
  if (bench.line !== view.line) {
    bench.line = view.line;
    const names = await consult({ act: "cards" });
    if (names) bench.names = new Map(names);
    else bench.line = null;
    if (session?.view !== view) return;
  }
  if (!(bench.seat < view.seats.length) || bench.seat === null) bench.seat = ownSeat();
  const tools = (isAsked() ? view.tools[bench.seat] : []).filter(({ label }) => label);
  const [forCards, focused] = [tools.filter(({ kinds }) => kinds.length > 0), document.activeElement?.id];
  const players = view.heading.players.map((name, seat) => [`${seat}`, name]);
  byId("sandbox").replaceChildren(
    make(
      "div",
      "row",
      make("b", "", "Sandbox"),
      make(
        "label",
        "",
        "for ",
        picker("Whose side", players, `${bench.seat}`, (seat) => ((bench.seat = Number(seat)), drawSandbox())),
      ),
      make(
        "label",
        "",
        "played by ",
        picker("Who plays it", playerChoices(lobby.bots), view.seats[bench.seat].bot ?? PERSON, (bot) =>
          act({ act: "seat", seat: bench.seat, bot: bot || null }),
        ),
      ),
      forCards.length > 0 && cardForm(forCards),
    ),
    make(
      "div",
      "row",
      ...tools.filter(({ number }) => number).map(numberField),
      ...tools
        .filter(({ number, kinds }) => !number && kinds.length === 0)
        .map(({ id, label }) => button(label, () => edit({ tool: id }))),
      tools.length === 0 &&
        make(
          "span",
          "muted",
          "Every card is face up. Tools appear when a person is to make a turn's move, if the game has any.",
        ),
    ),
  );
  if (focused) byId(focused)?.focus({ preventScroll: true });
}
