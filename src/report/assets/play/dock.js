// The panel that says what is going on, and what can be done about it.
const PACES = [
  ["1800", "slow"],
  ["900", "steady"],
  ["300", "fast"],
];

const playerName = (seat) => make("b", `who seat${seat}`, session.view.heading.players[seat]);
const headline = (...words) => make("p", "headline", ...words);

function whileShowing() {
  const { steps, shown, isPaused, view } = session;
  const pause = () => ((session.isPaused = !isPaused), playOn(), drawDock());
  return {
    seat: steps[shown].seat,
    question: sentences(steps[shown], view.heading.players).slice(-8),
    aids: [
      button("Skip", skip, { id: "skip", class: "main" }),
      button(isPaused ? "Go on" : "Pause", pause, { id: "pause" }),
      isPaused && button("Next", () => show(shown + 1), { id: "next" }),
      picker("Pace", PACES, `${pace}`, (chosen) => (pace = Number(chosen))),
    ],
  };
}

function whenOver() {
  const { heading, seats } = session.view;
  const again = async () => {
    await syncLobby();
    const seed = `${Math.floor(Math.random() * 1e6)}`;
    goToGame(
      (await ask({ ask: "start", version: lobby.version, seats, seed, is_sandbox: session.view.is_sandbox })).game,
      true,
    );
  };
  return {
    seat: heading.winners.length === 1 ? heading.winners[0] : null,
    question: [make("p", "verdict", make("b", "", heading.result), " ", ...withNames(heading.reason ?? ""))],
    answers: [reviewPanel()],
    aids: [
      button("Play again", () => again().catch(telling(say)), { id: "again", class: "main" }),
      marked(make("a", "button", "Replay"), { id: "replay", href: `replay/${session.game}`, target: "_blank" }),
    ],
  };
}

function forABot() {
  const { deciding: seat, seats, bot_error: error } = session.view;
  const bot = seats[seat].bot ?? "the planner";
  const reseat = (bot) => act({ act: "seat", seat, bot });
  const others = picker("Another bot", [["", "Another bot…"], ...lobby.bots.map((bot) => [bot, bot])], "", reseat);
  return {
    seat,
    question: error
      ? [headline(playerName(seat), `'s bot, ${bot}, made no move:`), make("pre", "", error)]
      : [make("p", "headline thinking", playerName(seat), `: ${bot} is thinking`)],
    aids: [
      error && lobby.bots.includes(bot) && button("Try again", () => reseat(bot), { id: "retry" }),
      seats[seat].bot && others,
    ],
  };
}

function atHandOver() {
  const { deciding: seat } = session.view;
  return {
    seat,
    question: [headline("Pass the screen to ", playerName(seat), ".")],
    aids: [button("Show my cards", () => sync(seat), { id: "take-over", class: "main" })],
  };
}

function whenAsked() {
  const { deciding: seat, prompt } = session.view;
  return {
    seat,
    question: [
      headline(playerName(seat), " · ", ...withNames(prompt.question)),
      prompt.detail && !picked && make("p", "muted detail", ...withNames(prompt.detail)),
    ],
    answers: [hintPanel(), ...(picked ? [] : (session.controls?.panel() ?? [])), ...offerButtons()],
    aids: [
      button("Hint", hint, { id: "hint", title: "H" }),
      button("Move for me", () => act({ act: "delegate" }), {
        id: "delegate",
        title: "The planner makes this one move",
      }),
    ],
  };
}

function drawDock() {
  const { view, message } = session;
  const part = isShowing()
    ? whileShowing
    : view.deciding === null
      ? whenOver
      : isAsked()
        ? whenAsked
        : isHandingOver()
          ? atHandOver
          : forABot;
  const { seat, question, answers = [], aids } = part();
  const [focused, hadFocus] = [document.activeElement?.id, byId("dock").contains(document.activeElement)];
  const fill = (id, nodes) => byId(id).replaceChildren(...nodes.filter(Boolean));
  byId("dock").className = `seat${seat}`;
  fill("question", [...question, message && make("p", "refusal", ...withNames(message))]);
  fill("answers", answers);
  fill("aids", [...aids, view.can_undo && button("Undo", undo, { id: "undo", title: "U" })]);
  // Not onto a move, which a key that is still down would then make.
  if (hadFocus)
    ((!focused.startsWith("offer") && byId(focused)) || marked(byId("question"), { tabindex: -1 })).focus({
      preventScroll: true,
    });
  byId("log").scrollTop = byId("log").scrollHeight;
  document.body.style.setProperty("--dock", `${byId("dock").offsetHeight}px`);
}

function say(message) {
  if (!session?.view) return notice("refusal", message);
  session.message = message;
  drawDock();
}

const undo = () => session.view.can_undo && act({ act: "undo" });
const hint = () => isAsked() && consult({ act: "hint" }).then(() => sync());

addEventListener("keydown", (event) => {
  if (!session?.view || event.target.matches("input, select") || event.altKey) return;
  const hasModifier = event.ctrlKey || event.metaKey;
  const escape = () => (peek(null), session.controls?.cancel(), pick(null));
  const action = (hasModifier ? { z: undo } : { u: undo, h: hint, s: skip, Escape: escape })[event.key];
  if (action) action();
  if (action || (!hasModifier && isAsked() && session.controls?.press(event))) event.preventDefault();
});
