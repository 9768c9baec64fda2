"use strict";

// Draws a state of Skirmish: the field, and each team's cards. The names of pieces are those of remarks.rs.
function paint(state, players, page) {
  const { card, changing, marked, before } = page;
  const squadOf = (seat, index, table = state) =>
    table.figures.filter((figure) => figure.seat === seat && figure.card === index);
  const cardName = ({ seat, card: index, name }) => (squadOf(seat, index).length > 1 ? name.replace(/ \d$/, "") : name);
  // A figure bears its card's initial, unless two of the team's cards share one.
  const tag = (figure) => {
    const initials = [0, 1, 2].map((index) => [...squadOf(figure.seat, index)[0].name][0].toUpperCase());
    const member = squadOf(figure.seat, figure.card).length > 1 ? (figure.figure % 3) + 1 : "";
    return (new Set(initials).size === 3 ? initials : "ABC")[figure.card] + member;
  };

  const counters = (seat, index) => {
    const [now, was] = [state, before].map((table) => table?.players[seat].cards?.[index].counters);
    return Object.entries(now ?? {}).map(([name, count]) =>
      make("small", "kind", `${name} counters: `, changing(was?.[name], count)),
    );
  };
  const figureCard = (seat, index) => {
    const squad = squadOf(seat, index);
    const token = (figure) => {
      const isOut = !figure.on_table && state.turn > 0;
      return marked(make("span", `token ${isOut ? "out" : ""}`, tag(figure)), { title: isOut ? "knocked out" : null });
    };
    const node = card(cardName(squad[0]), {
      figure: squad[0],
      tokens: squad.map(token),
      extras: counters(seat, index),
    });
    const moved = state.last_move?.figures[0]?.figure;
    if (squad.some(({ figure }) => figure === moved)) node.append(make("span", "badge", "laid"));
    return node;
  };
  const bar = ({ of, have, need, is_alternative }, was, index) =>
    make(
      "div",
      "progress",
      make("span", "", index > 0 && make("i", "", is_alternative ? "or " : "and "), of),
      make("span", "count", changing(was?.have, have), ` of ${need}`),
      marked(make("progress", ""), { max: need, value: have, "aria-hidden": true }),
    );
  const team = (player, seat) => {
    const standing = (table) => table?.figures.filter((figure) => figure.seat === seat && figure.on_table).length;
    const status = player.out ? "out" : state.active === seat && !page.isOver && "to play";
    const bars = (player.progress ?? []).map((part, index) =>
      bar(part, before?.players[seat].progress?.[index], index),
    );
    return make(
      "div",
      `team seat${seat}`,
      make(
        "p",
        "player",
        make("b", "", players[seat]),
        " ",
        status && make("span", "chip", status),
        " ",
        make(
          "small",
          "",
          changing(standing(before), standing(state)),
          ` of ${state.figures.filter((figure) => figure.seat === seat).length} on the table`,
        ),
      ),
      marked(card(player.base, { win: player.win, extras: [...counters(seat, 3), ...bars] }), {
        "data-piece": `base ${seat}`,
      }),
      make("div", "squads", ...[0, 1, 2].map((index) => figureCard(seat, index))),
    );
  };
  // In the order in which they stand on the field, from the top.
  const teams = state.players
    .map((player, seat) => [player.base_pose.centre[1], team(player, seat)])
    .sort(([a], [b]) => b - a);
  return [
    make(
      "div",
      "skirmish",
      paintField(state, players, { ...page, cardName, tag }),
      make("div", "teams", ...teams.map(([, node]) => node)),
    ),
  ];
}
