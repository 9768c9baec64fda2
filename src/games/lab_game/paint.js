"use strict";

// Draws the state of a game that has no painter of its own. The replay page supplies `make`.
function paint(state) {
  return [make("pre", "", JSON.stringify(state, null, 2))];
}
