// Sends what the user does, and shows the answer.

import { request, showError } from "./connection.js";

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const newestMessage = () => document.querySelector("#messages > :last-child")?.id;

/** Resolves to whether the action was accepted. */
export async function act(action) {
  const before = newestMessage();
  const { error } = await request(action);
  showError(error);
  // The scroller runs from the bottom up, so 0 is the newest message.
  if (action.do === "send" || (action.do !== "dismiss" && newestMessage() !== before)) {
    document.getElementById("scroller").scrollTop = 0;
  }
  return !error;
}

/** A file, as an action carries it. */
export function encoded(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve) => {
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(",").at(-1) });
  });
}
