// The teams' debrief, by a presenter's remote: each missed fact in turn, then another game.

import { listen } from "./teams.remote.js";

const debrief = document.querySelector(".team-debrief");
listen(() => [...debrief.querySelectorAll(".button:not(form a)")]);
debrief.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && target.closest("li")?.scrollIntoView({ block: "nearest" }));
