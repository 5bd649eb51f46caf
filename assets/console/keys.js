const NAMED = ["Enter", "Escape", "Backspace", "Delete", "Tab", "ArrowUp", "ArrowDown"];

/**
 * The name that buttons know a key by, such as "r", "Shift+s" or "Enter".
 * With an IME on, `key` is "Process" or a kana, so the physical key is read instead.
 */
export function keyName(event) {
  if (event.altKey) return null;
  const physical = /^(?:Key|Digit|Numpad)(.|Enter)$/.exec(event.code)?.[1] ?? event.code;
  const spelt = /^[!-~]$/.test(event.key) || NAMED.includes(event.key) ? event.key : physical;
  const name = spelt === "Space" ? "Tab" : spelt;
  if (name.length > 1 && !NAMED.includes(name)) return null;
  const plain = name.length === 1 ? name.toLowerCase() : name;
  if (event.ctrlKey || event.metaKey) return `Ctrl+${plain}`;
  return event.shiftKey && /^([a-z]|Enter)$/.test(plain) ? `Shift+${plain}` : plain;
}

let started = "";

/** What a key does on the page as it is now drawn: a button's act, typing, or nothing yet. */
export function actOf(name) {
  const keys = started + name;
  const wasStarted = started !== "";
  started = "";
  const typing = document.querySelector("[data-typing]");
  if (!wasStarted && typing && name.length === 1) {
    if (JSON.parse(typing.dataset.typing).accepts.includes(name)) return { type: name };
  }
  const buttons = [...document.querySelectorAll("button[data-key]")];
  const button = buttons.find((each) => each.dataset.key === keys);
  if (button) return button.disabled ? { unavailable: name } : JSON.parse(button.dataset.act);
  if (keys.length === 1 && buttons.some((each) => each.dataset.key.startsWith(keys)))
    started = keys;
  return wasStarted && name.length > 1 ? actOf(name) : null;
}
