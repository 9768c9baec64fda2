// Speaks to the program, and says what it refuses.

function button(label, action, attributes = {}) {
  const node = marked(make("button", "", ...[label].flat()), { type: "button", ...attributes });
  node.onclick = action;
  return node;
}

function picker(label, choices, chosen, onChange) {
  const node = marked(make("select", ""), { "aria-label": label });
  node.append(...choices.map(([value, text]) => new Option(text, value, false, value === chosen)));
  node.onchange = () => onChange(node.value);
  return node;
}

// Each kind of notice has one place. It is drawn again only if its `key` differs, so that its buttons stay put.
const notices = new Map();
function notice(kind, key, ...children) {
  if ((notices.get(kind)?.key ?? null) === (key || null)) return;
  notices.get(kind)?.node.remove();
  notices.delete(kind);
  if (!key) return;
  notices.set(kind, { key, node: make("section", `notice ${kind}`, ...(children.length ? children : [key])) });
  byId("notices").append(notices.get(kind).node);
}

function showSetError(error) {
  const words = "The set was saved with an error. Play goes on with the last good cards.";
  notice("set-error", error, make("b", "", words), make("pre", "", error));
}

class Refused extends Error {}

async function ask(request) {
  const response = await fetch("ask", { method: "POST", body: JSON.stringify(request) }).catch(() => null);
  const isLost = !response || response.status === 403;
  const lost = "tiltlab has stopped, and your games are saved. Start it again, and open the address that it prints.";
  notice("lost", isLost && lost);
  if (isLost) throw new Refused(lost);
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

// For a promise whose refusal the player should read.
const telling = (say) => (error) => {
  if (!(error instanceof Refused)) throw error;
  if (!notices.has("lost")) say(error.message);
};
