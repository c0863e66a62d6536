// A student who is reading a lesson still hears from their class.

import { follow } from "../tables/live.js";

follow(document.getElementById("whereabouts"));
