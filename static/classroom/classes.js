import "./copying.js";

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-print]")) window.print();
});

// Choosing a column's meaning redraws the preview, which must not scroll that column out of sight.
document.addEventListener("htmx:beforeSwap", () => {
  const columns = () => document.querySelector(".sheet-columns");
  const left = columns()?.scrollLeft;
  const top = columns()?.getBoundingClientRect().top;
  const putBack = () => {
    columns()?.scrollTo({ left });
    if (columns()) scrollBy({ top: columns().getBoundingClientRect().top - top, behavior: "instant" });
  };
  document.addEventListener("htmx:afterSwap", putBack, { once: true });
});
