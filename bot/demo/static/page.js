// Shows the channel, and turns taps in it into actions.

import { act, parse } from "./actions.js";
import { fill } from "./composer.js";
import { onState } from "./connection.js";
import { morphChildren } from "./morph.js";
import { openSheet } from "./sheet.js";
import { setClock, writeTimes } from "./times.js";

const view = document.getElementById("view");
let shown = {};

onState((state) => {
  setClock(state.now);
  const wanted = parse(state.html);
  writeTimes(wanted);
  morphChildren(view, wanted);
  if (state.form) {
    openSheet(parse(state.form).querySelector("form"), (_, values) => act({ do: "submit", values }));
  }
  if (state.member !== shown.member || state.channel !== shown.channel) {
    const { member, channel } = (shown = state);
    document.getElementById("member").value = member;
    document.getElementById("channel").value = channel;
    // Kept in the address, so that a reload keeps them and each tab has its own.
    history.replaceState(null, "", `?${new URLSearchParams({ member, channel })}${location.hash}`);
  }
});

// What a tap does, by the data attribute of the element that was tapped.
const TAPS = {
  press: (control, message) => act({ do: "press", message, control }),
  dismiss: (_, message) => act({ do: "dismiss", message }),
  command: (text) => act({ do: "send", text }),
  act: (action) => act({ do: action }),
  fill,
  member: (member) => act({ do: "view", member }),
  channel: (channel) => act({ do: "view", channel }),
  menu(control, message, button) {
    const entries = button.nextElementSibling.cloneNode(true);
    openSheet(entries, (value) => act({ do: "choose", message, control, value }));
  },
  edit(text, message) {
    const form = document.getElementById("edit-form").content.firstElementChild.cloneNode(true);
    form.elements.text.value = text;
    openSheet(form, (_, { text }) => act({ do: "edit", message, text }));
  },
};

view.addEventListener("click", (event) => {
  const target = event.target.closest("a, button");
  if (!target || target.download) return;
  event.preventDefault();
  const name = Object.keys(TAPS).find((name) => name in target.dataset);
  const channel = target.href?.match(/^https:\/\/discord\.com\/channels\/\d+\/(\d+)/)?.[1];
  if (name) TAPS[name](target.dataset[name], target.closest("article")?.dataset.message, target);
  else if (channel) TAPS.channel(channel);
  else open(target.href, "_blank", "noopener");
});

view.addEventListener("change", ({ target }) => act({ do: "view", [target.id]: target.value }));

act({ ...Object.fromEntries(new URLSearchParams(location.search)), do: "view" });
