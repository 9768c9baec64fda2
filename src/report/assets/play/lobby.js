// The start page: who plays what, and the saved games.
const PERSON = "";
const plan = { seats: [], is_sandbox: false };
let lobby = null;

const playerChoices = (bots) => [[PERSON, "a person"], ...bots.map((bot) => [bot, bot])];

function fitPlan(count) {
  const { decks, bots } = lobby;
  plan.seats = Array.from({ length: count }, (_, seat) => {
    const { deck, bot = seat ? bots[0] : null } = plan.seats[seat] ?? {};
    return { deck: decks.includes(deck) ? deck : decks[seat % decks.length], bot };
  });
}

function drawForm() {
  const { decks, bots, player_counts: counts } = lobby;
  const field = (words, control) => make("label", "", make("span", "muted", words), control);
  const seatRow = (chosen, seat) =>
    make(
      "div",
      `seat seat${seat}`,
      make("b", "who", `Seat ${seat + 1}`),
      field(
        "Player",
        picker(`Player in seat ${seat + 1}`, playerChoices(bots), chosen.bot ?? PERSON, (bot) => {
          chosen.bot = bot || null;
        }),
      ),
      field(
        "Deck",
        picker(
          `Deck in seat ${seat + 1}`,
          decks.map((deck) => [deck, deck]),
          chosen.deck,
          (deck) => (chosen.deck = deck),
        ),
      ),
    );
  const countPicker = picker(
    "Players",
    counts.toSorted().map((count) => [`${count}`, `${count}`]),
    `${plan.seats.length}`,
    (count) => (fitPlan(Number(count)), drawForm()),
  );
  const seed = marked(make("input", ""), { id: "seed", value: plan.seed, inputmode: "numeric", size: 10 });
  seed.oninput = () => (plan.seed = seed.value);
  const sandbox = marked(make("input", ""), { type: "checkbox", id: "as-sandbox", checked: plan.is_sandbox || null });
  sandbox.onchange = () => (plan.is_sandbox = sandbox.checked);
  byId("new-game").replaceChildren(
    make(
      "div",
      "",
      counts.length > 1 && make("div", "seat", field("Players", countPicker)),
      ...plan.seats.map(seatRow),
      make(
        "div",
        "seat",
        button("Move everyone a seat on", () => (plan.seats.unshift(plan.seats.pop()), drawForm())),
        field("Seed", seed),
      ),
      make(
        "p",
        "muted",
        "Choose two people to share this screen, or only bots to watch. A seed gives the same deal again.",
      ),
      make("p", "", make("label", "", sandbox, " Sandbox: see every card, and put any card of the set into the game")),
      marked(make("button", "main", "Start"), { id: "start" }),
    ),
  );
}

function drawSaved() {
  const entry = ({ game, listing: { players, bots, result, step_count: steps } }) =>
    marked(
      make(
        "a",
        "saved",
        make("b", "", `${game}. ${players.map((name, seat) => `${name} (${bots[seat]})`).join(" v ")}`),
        make("span", "muted", `${result} ${steps - 1} ${steps === 2 ? "move" : "moves"}.`),
      ),
      { href: `#game=${game}` },
    );
  byId("saved").hidden = lobby.saved.length === 0;
  byId("saved").replaceChildren(make("h2", "", "Saved games"), ...lobby.saved.map(entry));
}

async function syncLobby() {
  const [old, news] = [lobby, await ask({ ask: "lobby" })];
  const differs = (...keys) => keys.some((key) => JSON.stringify(old?.[key]) !== JSON.stringify(news[key]));
  lobby = news;
  showSetError(news.set_error);
  if (differs("decks", "player_counts")) {
    fitPlan(news.player_counts.includes(plan.seats.length) ? plan.seats.length : news.player_counts[0]);
    drawForm();
  }
  if (differs("saved")) drawSaved();
}

function enterLobby() {
  plan.seed = `${Math.floor(Math.random() * 1e6)}`;
  lobby = null;
}

byId("new-game").onsubmit = (event) => {
  event.preventDefault();
  ask({ ask: "start", version: lobby.version, ...plan })
    .then(({ game }) => goToGame(game, true))
    .catch(telling((why) => session || notice("refusal", why)));
};
