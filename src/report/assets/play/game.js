// Keeps the page in step with one game, and shows the bots' moves one at a time.
const [BUSY_POLL, IDLE_POLL] = [60, 700];
let pace = 900;
// All about the game on show. It is null at the start page.
let session = null;
let isFresh = false;

const isShowing = () => session.shown < session.steps.length - 1;
const isAsked = () => Boolean(session?.view?.prompt) && !isShowing();
const isPerson = (seat) => session.view.seats[seat].bot === null;
const ownSeat = () =>
  session.view.viewer ??
  Math.max(
    0,
    session.view.seats.findIndex(({ bot }) => bot === null),
  );

function isHandingOver() {
  const { deciding, viewer, is_thinking: isThinking } = session.view;
  return (
    !isShowing() && deciding !== null && viewer !== null && deciding !== viewer && isPerson(deciding) && !isThinking
  );
}

// A question about the position on show. If that has passed, there is no answer.
function consult(question) {
  const { game, view, isActing } = session;
  if (isActing) return Promise.resolve(null);
  const answer = ask({ ask: "act", game, version: view.version, ...question }).catch(telling(() => {}));
  session.consulting = Promise.all([session.consulting, answer]);
  return answer;
}

// One at a time, so that a double click is one move.
async function act(deed) {
  const own = session;
  if (own.isActing) return;
  own.isActing = true;
  byId("game").ariaBusy = "true";
  const version = own.view.version;
  await own.consulting;
  const answer = await ask({ ask: "act", game: own.game, version, ...deed }).catch(telling(say));
  own.isActing = false;
  if (own === session) await sync();
  byId("game").ariaBusy = "false";
  return answer;
}

function drawTable() {
  const { view, steps, shown, controls: own } = session;
  if (isHandingOver()) return byId("table").replaceChildren(make("p", "curtain", "The cards are face down."));
  paintStep(view.has_own_picture ? paint : plainPainter, steps[shown], view.heading.players, {
    options: view.heading.options ?? {},
    steps: steps.filter(({ state }) => state),
    redraw: drawTable,
    before: steps[shown - 1]?.state ?? undefined,
    isOver: view.deciding === null && !isShowing(),
    viewer: ownSeat(),
    goals: new Set(offers().map(({ to }) => to)),
    focus: isAsked() ? own?.focus() : undefined,
  });
  markOffers();
  if (isAsked()) own?.attach(byId("table"));
}

// The game's own controls last for one decision.
function makeControls() {
  const { view, steps } = session;
  if (typeof controls !== "function" || !view.prompt) return null;
  return controls({
    ...helpers,
    button,
    previewNodes,
    state: steps.at(-1).state,
    seat: view.deciding,
    aids: view.prompt.aids,
    tools: view.tools ?? [],
    fit: (wish) => consult({ act: "fit", wish }),
    play: (action) => act({ act: "free", action }),
    edit: (change) => act({ act: "edit", edit: change }),
    redraw: () => session?.view.version === view.version && drawTable(),
    redrawPanel: () => session?.view.version === view.version && say(null),
  });
}

function extendLog() {
  const { steps, shown, view } = session;
  const log = byId("log");
  for (const step of steps.slice(log.children.length, shown + 1)) {
    const entry = log.appendChild(make("div", `seat${step.seat}`, ...sentences(step, view.heading.players)));
    entry.querySelectorAll("[tabindex]").forEach((name) => (name.tabIndex = -1));
  }
  log.scrollTop = log.scrollHeight;
}

function show(index) {
  const hasMoved = session.shown !== index;
  [session.shown, session.shownAt] = [index, hasMoved ? performance.now() : session.shownAt];
  if (isHandingOver() && !session.view.has_secrets) return void sync(session.view.deciding);
  peek(null);
  drawTable();
  drawDock();
  drawSandbox();
  extendLog();
  if (hasMoved && isDocked()) follow(isAsked() ? ".can, .goal[role], .field" : ".acts, .target");
  playOn();
}

function playOn() {
  const own = session;
  clearTimeout(own.timer);
  if (!isShowing()) return void (own.isSkipping &&= own.view.is_thinking);
  if (own.isSkipping) return show(own.steps.length - 1);
  const { seat } = own.steps[own.shown + 1];
  if (seat === null || isPerson(seat)) return show(own.shown + 1);
  const wait = own.shownAt + pace - performance.now();
  if (!own.isPaused) own.timer = setTimeout(() => own === session && show(own.shown + 1), wait);
}

function skip() {
  session.isSkipping = true;
  playOn();
}

function drawSurroundings() {
  const { heading, seats, seed, is_sandbox: isSandbox } = session.view;
  const open = () =>
    confirm("The sandbox turns every card face up for the rest of this game.") && act({ act: "open_sandbox" });
  byId("game-menu").replaceChildren(
    make(
      "span",
      "",
      ...seats.flatMap(({ bot }, seat) => [seat > 0 && " v ", playerName(seat), ` (${bot ?? "a person"})`]),
      `, seed ${seed}`,
    ),
    isSandbox ? "" : button("Sandbox", open, { id: "open-sandbox" }),
    marked(make("a", "button", "New or saved game"), { href: "#" }),
  );
  const keys = "Tab and Enter choose · Esc puts back · H hint · U undo · S skip the bot's moves";
  byId("guide").replaceChildren(
    make("p", "muted", keys),
    make("p", "muted", "Saved as ", make("code", "", session.file), "."),
    rulesInBrief(heading.rules ?? []) || "",
  );
}

function showNewerSet(isNewer) {
  const refresh = async () => {
    const answer = await act({ act: "refresh" });
    if (!answer) return;
    const { game, moves_kept: kept, moves } = answer;
    goToGame(
      game,
      false,
      kept < moves &&
        `Only the first ${kept} of ${moves} moves are legal with the new cards. The old game is still saved.`,
    );
  };
  notice(
    "newer",
    isNewer && "newer",
    "The set has changed, and this game keeps the cards that it began with. ",
    button("Play the same moves with the new cards", refresh, { id: "refresh" }),
  );
}

// Ten hidden cards that are dealt make one line.
function countRepeats(step) {
  const runs = [];
  step.events.forEach((text, at) => {
    const remark = step.remarks?.[at] ?? {};
    if (runs.at(-1)?.text === text && !remark.change) runs.at(-1).count += 1;
    else runs.push({ text, remark, count: 1 });
  });
  step.events = runs.map(({ text, count }) => (count > 1 ? `${text} (× ${count})` : text));
  step.remarks = runs.map(({ remark }) => remark);
}

function takeIn(view) {
  const [old, wasShowing] = [session.view, session.view && isShowing()];
  learnCards(view.cards);
  view.steps.forEach(countRepeats);
  session.steps = [...session.steps.slice(0, view.first), ...view.steps];
  session.view = view;
  if (old?.version !== view.version || old.viewer !== view.viewer) {
    forgetOffers();
    session.message = null;
    session.controls = makeControls();
  }
  if (view.deciding === null && view.can_undo && !view.review) consult({ act: "review" });
  if (view.first > 0)
    return wasShowing || isShowing() ? (playOn(), isShowing() && !wasShowing && drawDock()) : show(session.shown);
  byId("log").replaceChildren();
  drawSurroundings();
  show(!old && session.isFresh ? 0 : session.steps.length - 1);
}

async function syncGame(own, seat) {
  if (own !== session || own.isActing) return;
  const { line, stamp, viewer } = own.view ?? {};
  // What is known of one seat's view is no use for another's.
  const known = seat === undefined ? { seat: viewer, line, stamp } : { seat };
  const news = await ask({
    ask: "view",
    game: own.game,
    ...known,
    steps: own.steps.length,
    from_the_start: own.isFresh && !own.view,
  });
  if (own !== session) return;
  own.file = news.file;
  showSetError(news.set_error);
  showNewerSet(news.has_newer_set);
  if (!news.steps) return;
  notice("save-error", news.save_error);
  takeIn(news);
}

let syncing = Promise.resolve();
let pollTimer;
// Each waits for the last, so that steps arrive in order.
function sync(seat) {
  const own = session;
  const step = async () => {
    if (!own || !lobby) await syncLobby();
    if (own) await syncGame(own, seat);
  };
  syncing = syncing
    .then(step)
    .catch(telling((why) => notice("refusal", why)))
    .finally(() => {
      const { is_thinking: isThinking, hint, review } = session?.view ?? {};
      clearTimeout(pollTimer);
      if (notices.has("lost") || (session && !session.view && own === session)) return;
      pollTimer = setTimeout(
        () => sync(),
        isThinking || hint?.is_pending || review?.is_pending ? BUSY_POLL : IDLE_POLL,
      );
    });
  return syncing;
}

let arrivalNotice = null;
function goToGame(game, isNew, words) {
  [isFresh, arrivalNotice] = [isNew, words];
  location.hash = `game=${game}`;
}

function followAddress() {
  const game = Number(/^#game=(\d{1,9})$/.exec(location.hash)?.[1]);
  session = game ? { game, isFresh, steps: [], shown: 0, shownAt: performance.now() } : null;
  notice("newer", null);
  notice("refusal", arrivalNotice);
  [isFresh, arrivalNotice, bench.seat] = [false, null, null];
  ["table", "log", "question", "answers", "aids", "game-menu"].forEach((id) => byId(id).replaceChildren());
  byId("lobby").hidden = Boolean(session);
  byId("game").hidden = byId("game-menu").hidden = !session;
  if (!session) enterLobby();
  sync();
}

const styles = [plainPainter.style, paint.style, typeof controls === "function" && controls.style];
document.head.append(make("style", "", styles.filter(Boolean).join("\n")));
addEventListener("hashchange", followAddress);
followAddress();
