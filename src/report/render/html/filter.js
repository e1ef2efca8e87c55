// Filters the list of selectors, and opens whatever a link points at.
(() => {
  "use strict";
  const search = document.getElementById("search");
  if (!search) return;
  const groups = document.getElementById("groups");
  const entries = [...document.querySelectorAll(".entry")];
  const rows = document.querySelectorAll("#by-screen tbody tr");
  let texts;

  function filter() {
    texts ??= entries.map((entry) => entry.textContent.toLowerCase());
    const group = groups.querySelector(":checked").value;
    const words = search.value.toLowerCase().split(/\s+/);
    let shown = 0;
    entries.forEach((entry, index) => {
      const isInGroup = !group || entry.dataset.group === group;
      entry.hidden = !(isInGroup && words.every((word) => texts[index].includes(word)));
      if (rows[index]) rows[index].hidden = entry.hidden;
      if (!entry.hidden) shown += 1;
    });
    const count = shown ? `Showing ${shown} of ${entries.length}.` : "No selector fits the filter.";
    document.getElementById("shown").textContent = shown === entries.length ? "" : count;
  }

  function open(hash) {
    const target = document.getElementById(hash.slice(1));
    if (target?.tagName !== "DETAILS") return;
    if (target.hidden) {
      search.value = "";
      groups.querySelector("input").checked = true;
      filter();
    }
    target.open = true;
  }

  search.hidden = groups.disabled = false;
  search.addEventListener("input", filter);
  groups.addEventListener("change", filter);
  document.addEventListener("click", (event) => open(event.target.closest("a")?.hash ?? ""));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
    if (event.target.type === "search") return;
    event.preventDefault();
    search.focus();
  });
  addEventListener("hashchange", () => open(location.hash));
  open(location.hash);
})();
