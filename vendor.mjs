// Writes what the pages need from the npm packages into the folder given as the argument.
import { mkdirSync, writeFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import * as art from "riichi-mahjong-tiles";

const out = process.argv[2];

const copies = {
  "socket.io-client/dist/socket.io.esm.min.js": "socket.io.js",
  "socket.io-client/LICENSE": "socket.io.LICENSE",
  "idiomorph/dist/idiomorph.esm.js": "idiomorph.js",
  "@fontsource-variable/noto-sans-jp/wght.css": "font/font.css",
  "@fontsource-variable/noto-sans-jp/files": "font/files",
  "@fontsource-variable/noto-sans-jp/LICENSE": "font/LICENSE",
};
for (const [from, to] of Object.entries(copies)) {
  // On Windows, cpSync loses a folder or crashes when its path is not ASCII.
  await cp(join("node_modules", from), join(out, to), { recursive: true });
}

const components = new Map(Object.entries(art));
const faces = {};
for (const suit of ["Man", "Pin", "Sou"]) {
  const letter = suit[0].toLowerCase();
  faces[`0${letter}`] = `${suit}5Dora`;
  for (let rank = 1; rank <= 9; rank++) faces[`${rank}${letter}`] = `${suit}${rank}`;
}
for (const [index, honour] of ["Ton", "Nan", "Shaa", "Pei", "Haku", "Hatsu", "Chun"].entries()) {
  faces[`${index + 1}z`] = honour;
}
mkdirSync(join(out, "tiles"));
for (const [tile, face] of Object.entries(faces)) {
  const svg = renderToStaticMarkup(createElement(components.get(`Regular${face}`)));
  writeFileSync(join(out, "tiles", `${tile}.svg`), svg);
}
