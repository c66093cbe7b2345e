// The panel that holds an open menu or a form. It stays open while the channel changes behind it.

import { encoded } from "./actions.js";

const sheet = document.getElementById("sheet");

/** Shows `form`. Calls `onSubmit` with the value of the pressed button, and the fields. */
export function openSheet(form, onSubmit) {
  form.hidden = false;
  form.addEventListener("submit", async ({ submitter }) => {
    const values = Object.fromEntries(new FormData(form));
    for (const { name, files } of form.querySelectorAll("[type=file]")) {
      if (files.length) values[name] = await Promise.all([...files].map(encoded));
      else delete values[name];
    }
    onSubmit(submitter.value, values);
  });
  sheet.replaceChildren(form);
  sheet.showModal();
}

sheet.addEventListener("click", ({ target }) => {
  // A stray tap beside a form must not lose what was typed in it.
  const besideMenu = target === sheet && !sheet.querySelector("input, textarea");
  if (besideMenu || target.matches("[data-cancel]")) sheet.close();
});
