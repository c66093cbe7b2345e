// The message box, and the suggestions above it.

import { act, encoded } from "./actions.js";
import { request, showError } from "./connection.js";

const [composer, box, list, picker] = ["composer", "box", "suggestions", "file"].map((id) =>
  document.getElementById(id),
);
let file = null; // for a command's `file:` option

composer.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value.trim();
  if (!text) return;
  // Emptied at once, so that the next move can be typed before this one is answered.
  box.value = "";
  list.replaceChildren();
  if (await act({ do: "send", text, file })) file = null;
  else box.value ||= text;
});

box.addEventListener("input", suggest);

composer.addEventListener("keydown", (event) => {
  const stops = [...list.children, box];
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!list.children.length) return;
  if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
  else if (event.key === "Tab" && !event.shiftKey && event.target === box) stops[0].click();
  else if (event.key === "Escape") closeList();
  else return;
  event.preventDefault();
});

document.getElementById("view").addEventListener("click", () => list.replaceChildren());

picker.addEventListener("change", async () => {
  const [chosen] = picker.files;
  picker.value = "";
  if (chosen.size > 10 * 2 ** 20) return showError("Discord takes files of up to 10 MB.");
  file = await encoded(chosen);
  fill(`${box.value}${chosen.name} `);
});

function closeList() {
  list.replaceChildren();
  box.focus();
}

/** Puts `text` in the message box, ready to be sent. */
export function fill(text) {
  box.value = text;
  closeList();
  suggest();
}

async function suggest() {
  showError(null);
  const text = box.value;
  const { suggestions = [] } = /^\/|[@#]/.test(text) ? await request({ do: "suggest", text }) : {};
  if (box.value === text) list.replaceChildren(...suggestions.map(entry));
}

function entry({ label, description, text, needs_file: needsFile }) {
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const button = element("button", { type: "button", className: "entry" });
  button.append(element("span", { textContent: label }), " ");
  button.append(element("small", { textContent: description }));
  button.addEventListener("click", () => {
    fill(text);
    if (needsFile) picker.click();
  });
  return button;
}
