// The line to the demo's process, which mends itself. No request is ever sent twice.

const RETRY_MS = 1000;
const MISSES_UNTIL_STOPPED = 8; // tries, not seconds: a phone's sleep must not count
const SLOW_RETRY_MS = 3000;
const PING_MS = 3000;
const PATIENCE_MS = 4000;
const DEMO_ENDED = 4000; // the close code that server.py sends

const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
const address = new URL("socket", location.href.replace(/^http/, "ws"));
const waiting = new Map();
let listener;
let socket;
let deadline;
let misses = 0;
let lastId = 0;

/** `place` is the first player and channel. `onState` hears "connected", "reconnecting" or "stopped". */
export function connect(place, { onView, onState }) {
  address.search = new URLSearchParams({ tab, ...place });
  listener = { onView, onState };
  open();
  setInterval(ping, PING_MS);
  document.addEventListener("visibilitychange", ping);
}

/** Resolves to the result. That has an `error` if the request failed, and `unsent` if it never arrived. */
export async function ask(action, details) {
  if (!isOpen()) return { unsent: true };
  send({ id: ++lastId, do: action, ...details });
  return new Promise((resolve) => waiting.set(lastId, resolve));
}

const isOpen = () => socket?.readyState === WebSocket.OPEN;
const send = (request) => socket.send(JSON.stringify(request));

function open() {
  socket = Object.assign(new WebSocket(address), { onopen, onmessage, onclose });
  expectAnswer();
}

function onopen() {
  misses = 0;
  listener.onState("connected");
  for (const id of waiting.keys()) send({ id, do: "recall" });
}

function onmessage({ data }) {
  stopExpecting();
  const { view, id, ...result } = JSON.parse(data);
  if (view) listener.onView(view);
  waiting.get(id)?.(result);
  waiting.delete(id);
}

function onclose({ code } = {}) {
  stopExpecting();
  Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  if (code === DEMO_ENDED) return giveUp();
  if (misses) return retry();
  misses = 1;
  listener.onState("reconnecting");
  look();
}

/** A line that died while the device slept still looks open. */
function ping() {
  if (!isOpen()) return;
  send({ do: "ping" });
  expectAnswer();
}

function expectAnswer() {
  deadline ??= setTimeout(onclose, PATIENCE_MS);
}

function stopExpecting() {
  clearTimeout(deadline);
  deadline = undefined;
}

/** By a plain request, since a WebSocket does not tell why it failed. */
async function look() {
  const asking = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch("./", asking).catch((error) => error);
  if (answer.ok) return open();
  if (answer.status === 404) return giveUp(); // a new demo, with another secret
  // A timeout says nothing about the demo. Nor does a failure without a network, or in the background.
  const refused = answer.name !== "TimeoutError" && navigator.onLine && !document.hidden;
  if (refused && ++misses === MISSES_UNTIL_STOPPED) listener.onState("stopped");
  retry();
}

const retry = () => setTimeout(look, misses < MISSES_UNTIL_STOPPED ? RETRY_MS : SLOW_RETRY_MS);

function giveUp() {
  listener.onState("stopped");
  for (const resolve of waiting.values()) resolve({ unsent: true });
}
