// When a question is replaced by its answer, or by the next one, keyboard focus follows.
// On the practice page so does the address, or a reload or a change of language would go back.

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!target.matches(".question, #paper")) return;
  target.querySelector(".asked").focus({ preventScroll: true });
  if (target.closest("#practice")) {
    history.replaceState(null, "", target.dataset.address);
    document.querySelector(".language [name=next]").value = target.dataset.address;
  }
});
