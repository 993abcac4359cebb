// What both hosts do with a view: swap it for the next one, and pass on clicks.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FOCUSABLE = "[data-click], summary, [tabindex]";

const keyOf = (element) =>
  element.dataset.key ?? element.dataset.click ?? element.parentElement.dataset.key;

// A grid of buttons is one stop for Tab; the arrow keys move within it.
function focusOn(element) {
  const grid = element.closest("[data-columns]");
  for (const cell of grid?.querySelectorAll("[data-click]") ?? []) {
    cell.tabIndex = cell === element ? 0 : -1;
  }
  element.focus({ preventScroll: true });
}

// A drawn chart has listeners of its own, a picture is quicker to replace than to compare, and a
// button must not change its meaning in mid-click.
const alike = (old, fresh) =>
  old.nodeName === fresh.nodeName &&
  old.nodeName !== "svg" &&
  old.getAttribute?.("data-click") === fresh.getAttribute?.("data-click") &&
  !old.hasAttribute?.("data-spec") &&
  !fresh.hasAttribute?.("data-spec");

// Changes only the nodes that differ, which spares the browser most of its layout.
function patch(shown, next) {
  const olds = [...shown.childNodes];
  const freshes = [...next.childNodes];
  for (const old of olds.slice(freshes.length)) old.remove();
  freshes.forEach((fresh, i) => {
    const old = olds[i];
    if (!old) shown.append(fresh);
    else if (!alike(old, fresh)) old.replaceWith(fresh);
    else if (old.attributes) {
      for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const attribute of fresh.attributes) {
        if (old.getAttribute(attribute.name) !== attribute.value) old.setAttributeNode(attribute.cloneNode());
      }
      patch(old, fresh);
    } else if (old.data !== fresh.data) old.data = fresh.data;
  });
}

// Makes `view` show what `next` holds, keeping what the reader opened and where they were.
export function swap(view, next) {
  const stops = [...view.querySelectorAll(FOCUSABLE)];
  const place = stops.indexOf(document.activeElement);
  const key = place < 0 ? undefined : keyOf(stops[place]);
  const folds = (root) => [...root.querySelectorAll("details[data-key]")];
  const open = new Map(folds(view).map((fold) => [fold.dataset.key, fold.open]));
  const scrolled = [...view.querySelectorAll(".pk-scroll")].map((box) => box.scrollLeft);
  for (const fold of folds(next)) fold.open = open.get(fold.dataset.key) ?? fold.open;
  patch(view, next);
  view.querySelectorAll(".pk-scroll").forEach((box, i) => {
    if (scrolled[i]) box.scrollLeft = scrolled[i];
  });
  if (place < 0) return;
  const now = [...view.querySelectorAll(FOCUSABLE)];
  const same = now.find((stop) => key !== undefined && keyOf(stop) === key);
  const target = same ?? now[Math.min(place, now.length - 1)];
  if (target) focusOn(target);
}

export function listen(view, clicked) {
  view.addEventListener("click", (event) => {
    const target = event.target.closest("[data-click]");
    if (target) clicked(target.dataset.click);
  });
  view.addEventListener("keydown", (event) => {
    const grid = event.target.closest("[data-columns]");
    if (!grid || !(event.key in ARROWS)) return;
    const cells = [...grid.querySelectorAll("[data-click]")];
    const [across, down] = ARROWS[event.key];
    const target = cells[cells.indexOf(event.target) + across + down * grid.dataset.columns];
    if (target) focusOn(target);
    event.preventDefault();
    event.stopPropagation(); // the page turns on an arrow key, and a notebook changes cell
  });
}
