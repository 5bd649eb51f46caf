// A live preview, on which each seat's region is dragged.
const REFRESH_MS = 250;
const form = document.querySelector("form.regions");
const { kind, name, seat, box } = form.elements;
const picture = document.getElementById("picture");
const image = picture.querySelector("img");
const trouble = document.getElementById("no-picture");
const outlines = [...picture.querySelectorAll(".region")];
const regions = outlines.map((outline) => JSON.parse(outline.dataset.region));

function drawRegions() {
  for (const [index, region] of regions.entries()) {
    const shown = region?.source.kind === kind.value && region.source.name === name.value.trim();
    outlines[index].hidden = !shown;
    if (!shown) continue;
    const [left, top, right, bottom] = region.box.map((share) => 100 * share);
    outlines[index].style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  }
}

async function refresh() {
  // A name is tried once it is finished: half of an address would be somebody else's.
  if (!name.value.trim() || document.hidden || document.activeElement === name) return;
  const options = { method: "POST", body: new FormData(form) };
  const response = await fetch(`/season/camera/preview${location.search}`, options);
  [picture.hidden, trouble.hidden] = [!response.ok, response.ok];
  if (response.ok) {
    const reader = new FileReader();
    reader.onload = () => image.setAttribute("src", reader.result);
    reader.readAsDataURL(await response.blob());
    drawRegions();
  } else {
    trouble.textContent = (await response.json()).error;
  }
}

function keepRefreshing() {
  const again = () => setTimeout(keepRefreshing, REFRESH_MS);
  refresh().then(again, again);
}
keepRefreshing();

function pointOf(event) {
  const { left, top, width, height } = image.getBoundingClientRect();
  const shares = [(event.clientX - left) / width, (event.clientY - top) / height];
  return shares.map((share) => Math.min(Math.max(share, 0), 1));
}

picture.onpointerdown = (down) => {
  const [x, y] = pointOf(down);
  const source = { kind: kind.value, name: name.value.trim() };
  picture.setPointerCapture(down.pointerId);
  picture.onpointermove = (move) => {
    const [toX, toY] = pointOf(move);
    if (Math.abs(toX - x) < 0.02 || Math.abs(toY - y) < 0.02) return;
    const dragged = [Math.min(x, toX), Math.min(y, toY), Math.max(x, toX), Math.max(y, toY)];
    regions[seat.value] = { source, box: dragged };
    box.value = dragged.join(" ");
    drawRegions();
  };
  picture.onpointerup = () => {
    picture.onpointermove = null;
    if (box.value) form.requestSubmit();
    box.value = "";
  };
};

name.onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  name.blur();
};

form.addEventListener("change", ({ target }) => {
  const source = target.name === "seat" && regions[seat.value]?.source;
  if (source) [kind.value, name.value] = [source.kind, source.name];
});
