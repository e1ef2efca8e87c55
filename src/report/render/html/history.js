// Keeps the view in the browser's history, so that Back and a reload bring it back as it was.
const FOCUSABLE = "a, button, input, summary, [tabindex]";
// In milliseconds. Browsers limit how often a page may write to its history.
const SAVE_DELAY = 150;
// Another report can be written over this one, and has other entries under the same anchors.
const edition = document.querySelector("time").textContent + document.title;
let pendingSave;

// An element, as the nearest id at or above it and its place below that.
function addressOf(element) {
  const holder = element?.closest("[id]") ?? document.body;
  return { id: holder.id, index: [holder, ...holder.querySelectorAll(FOCUSABLE)].indexOf(element) };
}

function elementAt({ id, index }) {
  const holder = id ? document.getElementById(id) : document.body;
  return holder && [holder, ...holder.querySelectorAll(FOCUSABLE)][index];
}

function save() {
  clearTimeout(pendingSave);
  const view = {
    edition,
    filter: filter?.state,
    unfolded: [...(filter?.unfolded ?? [])].map((fold) => fold.id),
    open: [...document.querySelectorAll("details[id][open]")].map((details) => details.id),
    nodes: [...explorers].map(([screen, { nodes, current }]) => [screen.id, nodes.indexOf(current)]),
    focus: addressOf(document.activeElement),
  };
  history.replaceState(view, "");
}

function saveSoon() {
  clearTimeout(pendingSave);
  pendingSave = setTimeout(save, SAVE_DELAY);
}

function restore(view) {
  if (filter) {
    filter.state = view.filter;
    filter.unfolded = new Set(view.unfolded.flatMap((id) => document.getElementById(id) ?? []));
  }
  const open = new Set(view.open);
  for (const details of document.querySelectorAll("details[id]")) details.open = open.has(details.id);
  for (const [id, index] of view.nodes) {
    const screen = document.getElementById(id);
    if (screen) explorerOf(screen).go(explorerOf(screen).nodes[index]);
  }
  focusSoon(elementAt(view.focus));
}

// The browser first gives the focus to the anchor in the address, as it draws the next frame.
function focusSoon(element) {
  element?.focus({ preventScroll: true });
  requestAnimationFrame(() => setTimeout(() => {
    if (document.activeElement === document.body) element?.focus({ preventScroll: true });
  }));
}

// Opens what an anchor names, and drops a filter that would hide it.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  if (target.closest("[hidden]")) filter.state = { group: "", text: "" };
  for (let at = target.closest("details"); at; at = at.parentElement.closest("details")) at.open = true;
  target.scrollIntoView();
  focusSoon(target.querySelector(":scope > summary"));
}

function arrive() {
  if (history.state?.edition === edition) restore(history.state);
  else reveal(location.hash);
  saveSoon();
}

// Before a click leads anywhere, so that the view is kept with the place that it leaves.
document.addEventListener("click", save, { capture: true });
// A link to where the page is already adds nothing to the history, and the browser may not say.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a:not([data-node])");
  if (link?.hash === location.hash) setTimeout(() => reveal(link.hash));
});
for (const type of ["click", "input", "keydown", "focusin", "toggle"]) {
  document.addEventListener(type, saveSoon, { capture: true });
}
addEventListener("beforeunload", save);
addEventListener("popstate", arrive);
arrive();
