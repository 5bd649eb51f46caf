// Motion is only ever drawn over the final state, which is in the page from the first moment.
// So a page that gets no animation frames is still right.
const ARRIVAL_MS = 2600;
const SLIDE_MS = 600;
const COUNT_MS = 700;
const BEAT_MS = 160; // as --beat in stage.css

const timers = new WeakMap();

/** Set `data-moving-NAME` for a while, and then call `after`. A later call cancels an earlier one. */
export function flag(element, name, ms, after) {
  if (!timers.has(element)) timers.set(element, {});
  const end = () => {
    element.removeAttribute(`data-moving-${name}`);
    after?.();
  };
  clearTimeout(timers.get(element)[name]);
  if (!ms) return end();
  element.setAttribute(`data-moving-${name}`, "");
  timers.get(element)[name] = setTimeout(end, ms);
}

function byId(root, selector, read) {
  return new Map([...root.querySelectorAll(selector)].map((each) => [each.id, read(each)]));
}

/** Make the change. If it is `lively`, figures count, rows slide, and what is new arrives. */
export function withMotion(graphic, lively, change) {
  const figures = byId(graphic, "[data-count]", (each) => Number(each.dataset.count));
  const tops = byId(graphic, "[data-slides]", (each) => each.offsetTop);
  const present = byId(graphic, "[data-arrives]", () => true);
  change();

  for (const figure of graphic.querySelectorAll("[data-count]")) {
    const from = figures.get(figure.id);
    if (from === undefined || from === Number(figure.dataset.count)) continue;
    const wait = Number(figure.closest("[data-wait]").dataset.wait) * BEAT_MS;
    const ms = lively ? wait + COUNT_MS : 0;
    flag(figure, "count", ms);
    flag(graphic, "count", ms);
    if (lively) count(figure, from, performance.now() + wait);
  }
  if (!lively) return;
  for (const row of graphic.querySelectorAll("[data-slides]")) {
    const rise = (tops.get(row.id) ?? row.offsetTop) - row.offsetTop;
    const from = { transform: `translateY(${rise}px)`, offset: 0 };
    if (rise) row.animate(from, { duration: SLIDE_MS, easing: "ease-in-out" });
  }
  for (const part of graphic.querySelectorAll("[data-arrives]")) {
    if (!present.has(part.id)) flag(part, "arrival", ARRIVAL_MS);
  }
}

function count(figure, from, start) {
  const to = figure.dataset.count;
  const step = () => {
    if (figure.dataset.count !== to || !figure.hasAttribute("data-moving-count")) return;
    const done = Math.min(Math.max((performance.now() - start) / COUNT_MS, 0), 1);
    const shown = Math.round((to - (to - from) * (1 - done) ** 2) / 100) * 100;
    const sign = shown < 0 ? document.body.dataset.minus : "";
    figure.dataset.movingCount = sign + Math.abs(shown).toLocaleString("en");
    requestAnimationFrame(step);
  };
  step();
}
