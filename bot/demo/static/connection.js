// The WebSocket to the demo. Actions are answered one at a time, in the order they were sent.

const socket = new WebSocket(`ws://${location.host}/${location.hash.slice(1)}/socket`);
const opened = new Promise((resolve) => socket.addEventListener("open", resolve));
const unanswered = [];
const error = document.getElementById("error");

export function showError(text) {
  error.textContent = text ?? "";
  error.hidden = !text;
}

/** Calls `listener` with what the page must show, whenever that changes. */
export function onState(listener) {
  socket.addEventListener("message", (event) => {
    const { state, answer } = JSON.parse(event.data);
    listener(state);
    if (answer) unanswered.shift()(answer);
    document.body.ariaBusy = unanswered.length > 0;
  });
}

/** Sends an action, and resolves to its answer. */
export async function request(action) {
  document.body.ariaBusy = true;
  await opened;
  socket.send(JSON.stringify(action));
  return new Promise((resolve) => unanswered.push(resolve));
}

socket.addEventListener("close", () => {
  showError("The demo is not running at this address. Run pelman demo and open the link it prints.");
  document.body.inert = true;
});
