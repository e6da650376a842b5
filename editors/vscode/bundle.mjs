// Bundles the extension, and puts beside it its licence and those of the packages in the bundle.
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  outdir: "dist",
  logLevel: "warning",
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap(
  (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const notices = [...new Set(folders)].sort().map((folder) => {
  const read = (file) => fs.readFileSync(path.join(folder, file), "utf8");
  const { name, version } = JSON.parse(read("package.json"));
  const licence = fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${read(licence).trim()}\n`;
});
fs.writeFileSync("ThirdPartyNotices.txt", notices.join(`\n${"-".repeat(80)}\n\n`));
fs.copyFileSync("../../LICENSE", "LICENSE");
