// The panel that holds an open menu or a form. It stays open while the channel changes behind it.

const sheet = document.getElementById("sheet");

/** Shows `form`. Calls `onSubmit` with the value of the pressed button, and the fields. */
export function openSheet(form, onSubmit) {
  form.hidden = false;
  form.addEventListener("submit", ({ submitter }) => {
    onSubmit(submitter.value, Object.fromEntries(new FormData(form)));
  });
  sheet.replaceChildren(form);
  sheet.showModal();
}

sheet.addEventListener("click", ({ target }) => {
  // A stray tap beside a form must not lose what was typed in it.
  const besideMenu = target === sheet && !sheet.querySelector("input, textarea");
  if (besideMenu || target.matches("[data-cancel]")) sheet.close();
});
