// Bundles site/ with the engine into dist/. scripts/site runs it, once the engine is compiled.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
// @ts-expect-error: it comes without types.
import subsetFont from "subset-font";

const FONT = "@fontsource/lxgw-wenkai";
/** The files whose characters are set in it: the pieces, the river, the numerals and the name. */
const SET_IN_FONT = [
  "../lab/src/viewer/pieces.js",
  "../lab/src/viewer/surface.js",
  "site/index.html",
];
const CREDITS = {
  "LXGW WenKai, the characters on the board": `${FONT}/LICENSE`,
  "Lucide, the icons": "lucide-static/LICENSE",
  "lit-html": "lit-html/LICENSE",
  "idb-keyval": "idb-keyval/LICENCE",
};

/** The published name of each file. @type {Record<string, string>} */
const files = {};

/** A name with a hash in it can be cached for ever. @param {string} name @param {string | Uint8Array} contents */
function publish(name, contents, suffix = "") {
  const hash = createHash("sha256").update(contents).digest("hex").slice(0, 10);
  files[name] = name.replace(".", `-${hash}.`) + suffix;
  writeFileSync(`dist/${files[name]}`, contents);
}

/** Not `.gz`, which some hosts have the browser unpack. @param {string} name @param {string} path */
function publishPacked(name, path) {
  publish(name, gzipSync(readFileSync(path), { level: 9 }), ".gzip");
}

/** @param {string} path */
function text(path) {
  return readFileSync(path, "utf8");
}

/** The text with each quoted name of a file as it is published. @param {string} source */
function linked(source) {
  return source.replace(/(?<=["(])[\w.]+(?=[")])/g, (name) =>
    Object.hasOwn(files, name) ? files[name] : name,
  );
}

/** @param {string} entry @param {"esm" | "iife"} format */
function bundle(entry, format = "esm") {
  const { outputFiles } = buildSync({
    entryPoints: [`site/${entry}`],
    absWorkingDir: process.cwd(),
    bundle: true,
    minify: true,
    write: false,
    format,
    charset: "utf8",
    target: ["chrome110", "firefox121", "safari16.4"],
    alias: { "#viewer": "../lab/src/viewer" },
    loader: { ".svg": "text" },
    external: ["*.woff2"],
    define: { FILES: JSON.stringify(files) },
  });
  return outputFiles[0].text;
}

function credits() {
  const others = Object.entries(CREDITS).map(
    ([name, from]) => `${name}\n\n${text(`node_modules/${from}`)}`,
  );
  const parts = [
    `Liangyi\n\n${text("../LICENSE")}`,
    ...others,
    `Rust crates\n\n${text("generated/crates.txt")}`,
  ];
  // The mark tells the encoding where the host does not.
  return `\ufeff${parts.join(`\n${"-".repeat(80)}\n\n`)}`;
}

function font() {
  const characters = SET_IN_FONT.map(text)
    .join("")
    .replace(/\P{Script=Han}/gu, "");
  const source = readFileSync(`node_modules/${FONT}/files/lxgw-wenkai-latin-700-normal.woff`);
  return subsetFont(source, `${characters}0123456789abcdefghi`, { targetFormat: "woff2" });
}

process.chdir(`${import.meta.dirname}/..`);
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

publishPacked("engine.wasm", "generated/liangyi_web_bg.wasm");
for (const game of ["xiangqi", "chess"]) {
  for (const name of ["network.eval", "endings.pack"])
    publishPacked(`${game}-${name}`, `../${game}/models/${name}`);
}
publish("pieces.woff2", await font());
publish("credits.txt", credits());
publish("icon.svg", text("site/icon.svg"));
publish("manifest.json", linked(text("site/manifest.json")));
publish("page.css", linked(bundle("page.css")));
publish("thinker.js", bundle("workers/thinker.js", "iife"));
publish("page.js", bundle("page.js"));
writeFileSync("dist/offline.js", bundle("workers/offline.js", "iife"));
writeFileSync("dist/index.html", linked(text("site/index.html")));
