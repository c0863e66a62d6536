// Uncovers a cycle's diagram in the order of its captions.

const captions = [...document.querySelectorAll("[data-caption]")];
const last = captions.length - 1;
// A presenter's remote sends Page Up and Page Down.
const KEYS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const [back, forward, all, place] = ["back", "forward", "all", "place"].map((id) => document.getElementById(id));
let step = 0;

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  captions.forEach((caption, index) => {
    caption.classList.toggle("current", index === step);
    for (const part of document.querySelectorAll(`[data-part="${caption.dataset.caption}"]`)) {
      part.classList.toggle("shown", index <= step);
    }
  });
  // Not `disabled`: a button that had the focus would then swallow the arrow keys.
  back.setAttribute("aria-disabled", step === 0);
  for (const button of [forward, all]) button.setAttribute("aria-disabled", step === last);
  place.textContent = `${step} / ${last}`;
}

if (captions.length) {
  back.addEventListener("click", () => show(step - 1));
  forward.addEventListener("click", () => show(step + 1));
  all.addEventListener("click", () => show(last));
  document.querySelector("figure").addEventListener("click", () => show(step + 1));
  document.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (location.search === "?return" && step + KEYS[event.key] > last) history.back(); // A remote has no Back.
    else show(step + KEYS[event.key]);
  });
  show(0);
  forward.focus({ preventScroll: true }); // Inside the projector's frame, the keys must come here.
}
