import { morph, watch } from "../shared/socket.js";

const stage = document.getElementById("stage");

function fit() {
  stage.style.transform = `scale(${Math.min(innerWidth / 1920, innerHeight / 1080)})`;
}
fit();
addEventListener("resize", fit);

watch((graphic, html) => {
  graphic.classList.toggle("on", html !== "");
  morph(graphic, html);
});
