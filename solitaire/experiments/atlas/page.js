const body = document.querySelector("tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll("thead th")];
const names = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const rising = heading.getAttribute("aria-sort") !== "ascending";
  const key = (row) => row.cells[heading.cellIndex].dataset.key;
  const compare = heading.matches(".name") ? names.compare : (one, other) => one - other;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  body.append(...[...rows].sort((one, other) => (rising ? 1 : -1) * compare(key(one), key(other))));
}

for (const heading of headings) {
  heading.querySelector("button")?.addEventListener("click", () => sortBy(heading));
}

const search = document.querySelector("input");
search.hidden = false;
search.addEventListener("input", () => {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows) {
    row.hidden = !row.querySelector("th").textContent.toLowerCase().includes(wanted);
  }
});
