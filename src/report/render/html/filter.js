// Narrows the list of selectors, and the table of screens, to a group and to a search.
class Filter {
  search = document.getElementById("search");
  groups = document.getElementById("groups");
  entries = [...document.querySelectorAll(".entry")];
  // The folds that a search has opened, and that close again when it ends.
  unfolded = new Set();

  constructor() {
    this.search.hidden = false;
    this.groups.disabled = false;
    this.search.addEventListener("input", () => this.apply());
    this.groups.addEventListener("change", () => this.apply());
    document.addEventListener("keydown", (event) => this.press(event));
  }

  get state() {
    return { group: this.groups.querySelector(":checked").value, text: this.search.value };
  }

  set state({ group, text }) {
    const choices = [...this.groups.elements];
    (choices.find((choice) => choice.value === group) ?? choices[0]).checked = true;
    this.search.value = text;
    this.apply();
  }

  press(event) {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.type === "search") return;
    event.preventDefault();
    this.search.focus();
    this.search.select();
  }

  apply() {
    const { group, text } = this.state;
    const words = text.toLowerCase().match(/\S+/g) ?? [];
    if (words.length) this.texts ??= this.entries.map((entry) => entry.textContent.toLowerCase());
    for (const [index, entry] of this.entries.entries()) {
      const isInGroup = !group || entry.dataset.group === group;
      entry.hidden = !(isInGroup && words.every((word) => this.texts[index].includes(word)));
    }
    for (const link of document.querySelectorAll("#by-screen tbody a")) {
      link.closest("tr").hidden = document.getElementById(link.hash.slice(1)).hidden;
    }
    for (const holder of document.querySelectorAll(".part, .fold")) {
      const count = holder.querySelectorAll(".entry:not([hidden])").length;
      holder.querySelector(".count").textContent = count;
      holder.hidden = count === 0;
    }
    this.unfold(words.length > 0);

    const isNarrowed = Boolean(group || words.length);
    const shown = this.entries.filter((entry) => !entry.hidden).length;
    const count = shown ? `Showing ${shown} of ${this.entries.length}.` : "No selector fits the filter.";
    document.getElementById("shown").textContent = isNarrowed ? count : "";
    document.getElementById("whole-run").hidden = isNarrowed;
  }

  unfold(isSearching) {
    if (isSearching) {
      for (const fold of document.querySelectorAll(".fold:not([open], [hidden])")) this.unfolded.add(fold);
    }
    for (const fold of this.unfolded) fold.open = isSearching;
    if (!isSearching) this.unfolded.clear();
  }
}

// A run that checked no selector has no list.
const filter = document.getElementById("search") && new Filter();

