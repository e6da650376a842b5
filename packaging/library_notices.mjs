// Usage: library_notices.mjs PREFIX FOLDER LIBRARY...
// Copies into FOLDER the licences of the conda packages that own these libraries, and the grammars'.
import fs from "node:fs";
import path from "node:path";

const [prefix, folder, ...libraries] = process.argv.slice(2);
// These are compiled into the program, so no library stands for them.
const compiledIn = [
  "cli11",
  "libboost-headers",
  "libtree-sitter",
  "nlohmann_json",
  "tomlplusplus",
  "xxhash",
];
const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const lines = [];

const records = path.join(prefix, "conda-meta");
for (const file of fs.readdirSync(records).filter((name) => name.endsWith(".json"))) {
  const { name, version, license, files, extracted_package_dir } = readJson(
    path.join(records, file),
  );
  if (!compiledIn.includes(name) && !libraries.some((one) => files.includes(`lib/${one}`)))
    continue;
  lines.push(`${name} ${version}: ${license}`);
  const texts = path.join(extracted_package_dir, "info", "licenses");
  if (fs.existsSync(texts)) fs.cpSync(texts, path.join(folder, name), { recursive: true });
}

for (const [place, { version, license }] of Object.entries(
  readJson("third_party/package-lock.json").packages,
)) {
  const source = path.join("third_party", place);
  if (!place.includes("tree-sitter") || !fs.existsSync(source)) continue;
  const name = path.basename(place);
  lines.push(`${name} ${version}: ${license}`);
  for (const text of fs.readdirSync(source).filter((one) => /^licen[cs]e/i.test(one)))
    fs.cpSync(path.join(source, text), path.join(folder, name, text));
}
fs.writeFileSync(path.join(folder, "INDEX.txt"), lines.join("\n") + "\n");
