"use strict";

// The Back button reloads the page without the rows that were added, so the tab stores what was typed.
const TYPED = "typed-entry";

function keepTyped(form) {
  const values = [...new FormData(form)].filter(([name, value]) => typeof value === "string" && name !== "csrfmiddlewaretoken");
  sessionStorage.setItem(TYPED, JSON.stringify({ path: location.pathname, values }));
}

function fitRows(total, wanted) {
  const prefix = total.name.replace("-TOTAL_FORMS", "");
  const add = document.querySelector(`#${prefix}-group .add-row :is(a, button)`);
  for (let count = Number(total.value); count < wanted; count++) add?.click();
  // Rows that someone else has saved since are kept by the server.
  for (let count = Number(total.value); count > wanted; count--) document.getElementById(`${prefix}-${count - 1}`)?.remove();
}

function restoreTyped(form) {
  const typed = JSON.parse(sessionStorage.getItem(TYPED));
  if (typed?.path !== location.pathname) return false;
  const values = new Map(typed.values);
  for (const total of form.querySelectorAll("[name$=-TOTAL_FORMS]")) fitRows(total, Number(values.get(total.name)));
  for (const field of form.querySelectorAll("input, select, textarea")) {
    if (field.name.includes("__prefix__")) continue;
    if (["checkbox", "radio"].includes(field.type)) field.checked = typed.values.some(([name, value]) => name === field.name && value === field.value);
    else if (field.type !== "file" && values.has(field.name)) field.value = values.get(field.name);
  }
  if (values.get("art") && form.elements.art.value !== values.get("art")) offerWaiting(values.get("art"));
  form.querySelectorAll(".chosen-picture").forEach(showChosen);
  return true;
}

// An upload from a refused save waits on the server, but a fresh page does not list it.
function offerWaiting(key) {
  const chooser = document.getElementById("id_art");
  const label = document.createElement("label");
  label.append(Object.assign(document.createElement("input"), { type: "radio", name: "art", value: key, checked: true }), chooser.dataset.uploaded);
  chooser.prepend(label);
}

function offered() {
  return [...document.querySelectorAll("#id_art img")].map((image) => ({ image, key: image.previousElementSibling.value }));
}

function showChosen(chosen) {
  const key = chosen.querySelector("input").value;
  const image = chosen.querySelector("img");
  const source = key && (key === image.dataset.key ? image : offered().find((each) => each.key === key)?.image);
  if (source) {
    image.src = source.src;
    image.dataset.key = key;
  }
  image.hidden = !source;
  chosen.querySelector(".usual").hidden = Boolean(key);
  chosen.querySelector(".waiting").hidden = Boolean(source || !key);
}

// A stage borrows the pictures of the cycle's own chooser, for as long as it is choosing.
function togglePalette(opener) {
  const wasOpen = opener.getAttribute("aria-expanded") === "true";
  document.querySelector(".palette")?.remove();
  document.querySelector(".chosen-picture [aria-expanded=true]")?.setAttribute("aria-expanded", "false");
  if (wasOpen) return;
  const chosen = opener.closest(".chosen-picture");
  const field = chosen.querySelector("input");
  const palette = Object.assign(document.createElement("div"), { className: "picture-chooser palette" });
  for (const { image, key } of offered()) {
    const button = Object.assign(document.createElement("button"), { type: "button", title: image.alt });
    button.setAttribute("aria-pressed", key === field.value);
    button.append(key ? image.cloneNode() : chosen.querySelector(".usual").textContent);
    button.addEventListener("click", () => {
      field.value = key;
      field.form.elements[field.name.replace(/art$/, "upload")].value = "";
      field.dispatchEvent(new Event("input", { bubbles: true }));
      showChosen(chosen);
      togglePalette(opener);
      opener.focus();
    });
    if (key) palette.append(button);
    else palette.prepend(button);
  }
  opener.setAttribute("aria-expanded", "true");
  opener.closest(".form-row").append(palette);
  palette.scrollIntoView({ block: "nearest" });
}

// The server would refuse the whole request as too large, and what was typed would be lost.
function refuseTooMuch(form, field) {
  const limit = form.querySelector("[data-most-bytes]")?.dataset;
  const row = field.closest(".form-row");
  row.querySelector(".too-much")?.remove();
  const files = [...form.querySelectorAll("[type=file]")].flatMap((each) => [...each.files]);
  if (!limit || files.reduce((sum, file) => sum + file.size, 0) <= limit.mostBytes) return;
  field.value = "";
  const note = Object.assign(document.createElement("p"), { className: "too-much", textContent: limit.tooLarge });
  note.setAttribute("role", "alert");
  row.append(note);
}

document.addEventListener("DOMContentLoaded", () => {
  if (document.querySelector(".messagelist .success")) sessionStorage.removeItem(TYPED);
  const form = document.querySelector(".change-form #content-main > form");
  if (!form) return;

  // Django unfolds a part with an error only if that field has a line to itself.
  for (const error of form.querySelectorAll(".errorlist")) error.closest("details")?.setAttribute("open", "");

  // A link from the list of missing translations may lead into a folded part.
  const linked = document.getElementById(location.hash.slice(1));
  linked?.closest("details")?.setAttribute("open", "");
  linked?.focus();
  linked?.scrollIntoView({ block: "center" });

  // The picture chosen last wins, whether it is a file or one of those shown.
  form.addEventListener("change", ({ target }) => {
    if (target.name === "art") form.elements.upload.value = "";
    if (target.type === "file") refuseTooMuch(form, target);
  });
  form.addEventListener("click", ({ target }) => {
    if (target.matches(".chosen-picture button")) togglePalette(target);
  });

  let isUnsaved = Boolean(form.querySelector(".errornote"));
  form.addEventListener("input", () => { isUnsaved = true; });
  form.addEventListener("submit", ({ submitter }) => {
    if (submitter?.name === "_preview") return;
    isUnsaved = false;
    keepTyped(form);
  });
  window.addEventListener("pagehide", () => {
    if (isUnsaved) keepTyped(form);
  });
  window.addEventListener("pageshow", ({ persisted }) => {
    if (form.querySelector(".errornote")) return;
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
      // After the browser has put back what it remembers.
      setTimeout(() => { isUnsaved = restoreTyped(form) || isUnsaved; });
    } else if (JSON.parse(sessionStorage.getItem(TYPED))?.path === location.pathname) {
      sessionStorage.removeItem(TYPED);
    }
  });
  window.addEventListener("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
  });
});
