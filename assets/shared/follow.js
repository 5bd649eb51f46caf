import { morph, watch } from "./socket.js";

const offline = document.getElementById("offline");
const socket = watch(morph);
socket.on("connect", () => {
  offline.hidden = true;
});
socket.on("disconnect", () => {
  offline.hidden = false;
});
