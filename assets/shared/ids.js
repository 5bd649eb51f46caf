/** `crypto.randomUUID` is missing over plain HTTP on a LAN. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
