import { newId } from "../shared/ids.js";

const KEPT = "tenbo-form";

/** After a save the page is loaded again. It comes back as it was, with the other forms' typing. */
function reload(saved) {
  const open = [...document.querySelectorAll("details[open]")].map((details) => details.id);
  const typed = [...document.querySelectorAll("[data-typed]")]
    .filter((field) => field.form !== saved)
    .map((field) => [placeOf(field), field.value]);
  sessionStorage.setItem(KEPT, JSON.stringify({ open, typed }));
  location.reload();
}

function placeOf(field) {
  const { form, name } = field;
  const alike = [...form.elements].filter((other) => other.name === name);
  return JSON.stringify([form.dataset.route, form.elements.was?.value, name, alike.indexOf(field)]);
}

function comeBack({ open, typed }) {
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  const values = new Map(typed);
  for (const field of document.querySelectorAll("input[name], textarea, select")) {
    if (values.has(placeOf(field))) {
      field.value = values.get(placeOf(field));
      field.dataset.typed = "";
    }
  }
  const saved = document.getElementById("saved");
  saved.hidden = false;
  setTimeout(() => saved.remove(), 2000);
}

async function send(form, submitter) {
  const fields = new FormData(form, submitter);
  // One id until it is answered, so that trying again after a lost answer books nothing twice.
  form.dataset.id ??= newId();
  fields.set("id", form.dataset.id);
  form.setAttribute("aria-busy", "true");
  const answer = await fetch(form.dataset.route + location.search, { method: "POST", body: fields })
    .then((response) => response.json())
    .then((answered) => delete form.dataset.id && answered)
    .catch(() => ({ error: document.body.dataset.offline }));
  const refusal = form.querySelector(":scope > .refusal");
  refusal.textContent = answer.error ?? "";
  refusal.hidden = !answer.error;
  const said = form.querySelector(":scope > .said");
  said.textContent = answer.said ?? "";
  said.hidden = !answer.said;
  if (answer.error) refusal.scrollIntoView({ block: "nearest" });
  else if (answer.html) form.querySelector(".preview").innerHTML = answer.html;
  else if (!answer.said) return answer.next ? location.assign(answer.next) : reload(form);
  form.removeAttribute("aria-busy");
}

addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const question = submitter?.dataset.sure ?? form.dataset.sure;
  if (!form.hasAttribute("aria-busy") && (!question || confirm(question))) send(form, submitter);
});

addEventListener("change", ({ target }) => {
  const { form } = target;
  if (target.type === "color" && form.elements.coloured) form.elements.coloured.checked = true;
  if (!["file", "checkbox", "radio", "password"].includes(target.type)) target.dataset.typed = "";
  if (form.matches(".previews")) {
    if (target.type === "file") form.querySelector(".preview").replaceChildren();
    send(form, null);
  }
});

const kept = sessionStorage.getItem(KEPT);
sessionStorage.removeItem(KEPT);
if (kept) comeBack(JSON.parse(kept));
