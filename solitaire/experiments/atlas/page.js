const body = document.querySelector("tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll("thead th")];
const search = document.querySelector("input");
const names = new Intl.Collator(undefined, { numeric: true });

// Without case, accents, spaces or punctuation, "4 winds" finds 4_winds.
const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// The address holds the search and the order, so that Back and Reload return to them.
const asked = () => new URLSearchParams(location.hash.slice(1));

function show() {
  const state = asked();
  const heading = headings[state.get("sort")] ?? headings[0];
  const falling = state.get("order") === "descending";
  const key = (row) => row.cells[heading.cellIndex].dataset.key;
  const compare = heading.matches(".name") ? names.compare : (one, other) => one - other;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", falling ? "descending" : "ascending");
  body.append(...[...rows].sort((a, b) => (falling ? -1 : 1) * compare(key(a), key(b))));
  search.value = state.get("find") ?? "";
  filter();
}

function filter() {
  const words = search.value.split(/\s+/).map(plain);
  for (const row of rows) {
    const text = plain(row.querySelector("th").textContent);
    row.hidden = !words.every((word) => text.includes(word));
  }
}

function remember(changes) {
  const state = new URLSearchParams({ ...Object.fromEntries(asked()), ...changes });
  history.replaceState(null, "", `#${state}`);
}

for (const heading of headings) {
  heading.querySelector("button")?.addEventListener("click", () => {
    const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
    remember({ sort: heading.cellIndex, order });
    show();
  });
}
search.hidden = false;
search.addEventListener("input", () => {
  filter();
  remember({ find: search.value });
});
addEventListener("hashchange", show);
show();
