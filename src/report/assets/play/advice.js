// The hint, and after the game the moves that cost most.
const points = (share) => `${Math.round(100 * share)}`.replace("-", "−");

function advicePanel(advice, title, waiting, contents) {
  if (!advice) return null;
  const body = advice.is_pending
    ? [make("p", "muted thinking", waiting)]
    : advice.error
      ? [advice.error]
      : contents(advice);
  return make("div", "advice", make("b", "", title), ...body);
}

const hintPanel = () =>
  advicePanel(session.view.hint, "Hint", "The planner is trying its best moves", ({ moves, games }) => [
    ...moves.map(({ index, label, action, chance: { value, low, high } }, rank) =>
      button(
        [
          make("span", "label", label),
          make(
            "small",
            "",
            make("b", "", percent(value)),
            ` to win (${points(low)} to ${percent(high)})`,
            rank === 0 && ". The planner's choice",
          ),
        ],
        () => session.controls?.suggest(action) || choose(index),
        { class: "offer hinted" },
      ),
    ),
    make("small", "", `Each from ${games} games that the planner played on from there, knowing what you know.`),
  ]);

function lapseEntry({ step, turn, seat, played, better, chances, cost }) {
  const what = played || session.steps[step].events[0]?.replace(/\.$/, "");
  const size = `${points(cost.value)} points (${points(cost.low)} to ${points(cost.high)})`;
  return make(
    "div",
    `lapse seat${seat}`,
    make(
      "p",
      "",
      marked(make("a", "", turn ? `Turn ${turn}` : "Set-up"), {
        href: `replay/${session.game}#step=${step}`,
        target: "_blank",
      }),
      ": ",
      ...withNames(what),
      ".",
    ),
    make(
      "p",
      "",
      make("b", "", cost.low > 0 ? `It cost ${size}.` : `It may have cost ${size}.`),
      " The planner's move: ",
      ...withNames(better),
      `, for ${percent(chances[1])} against ${percent(chances[0])}.`,
    ),
  );
}

const reviewPanel = () =>
  advicePanel(
    session.view.review,
    "The moves that cost most",
    "The planner is going through the game",
    ({ moves, games, decisions }) => [
      ...moves.map(lapseEntry),
      make(
        "small",
        "",
        moves.length === 0 && `The planner found nothing better than your ${decisions} choices. `,
        `It plays on from the likeliest slips and from its own move, ${games} times each. A cost whose interval takes in 0 may be luck.`,
      ),
    ],
  );
