// A card's code must not stay in the address bar, nor in a page that Back brings up again.

if (/^\/card\/./.test(location.pathname) || /[?&]code=/.test(location.search)) history.replaceState(null, "", "/join/");

addEventListener("pagehide", () => {
  for (const box of document.querySelectorAll("[data-secret] [name=code]")) box.value = "";
});
