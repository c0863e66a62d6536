// A page that is pushed never reloads, so the notices that it came with would outlive their cause.

/** Take them away once `part`, which says where things stand, says something else. */
export function clearNoticesOnChange(part) {
  const notices = document.querySelectorAll(":is(#content, main) > .notice[role=status]");
  if (!notices.length) return;
  const words = () => part.textContent.replace(/\s/g, "");
  const atFirst = words();
  const watcher = new MutationObserver(() => {
    if (words() === atFirst) return;
    watcher.disconnect();
    for (const notice of notices) notice.remove();
  });
  watcher.observe(part, { childList: true, subtree: true });
}
