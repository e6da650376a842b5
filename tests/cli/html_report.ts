// Opens the HTML report of the README's example in Chromium and uses it.
// Usage: node html_report.ts PROGRAM [SCREENSHOT]
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [program, screenshot] = process.argv.slice(2);
const MARKUP = "</script><img src=x onerror=alert(1)><!--";
const ODD_NAME = "<img src=x onerror=alert(2)> & {co}.py";

using folder = mkdtempDisposableSync(join(tmpdir(), "cognate-report-"));
cpSync(join(import.meta.dirname, "../../examples/shipping"), folder.path, { recursive: true });
const reports = readFileSync(join(folder.path, "python/reports.py"), "utf8");
writeFileSync(join(folder.path, ODD_NAME), reports.replaceAll("continue", `log("${MARKUP}")`));
const go = join(folder.path, "go/rates.go");
writeFileSync(go, readFileSync(go, "utf8").replace("digit > 9", "digit >= 9"));
const report = join(folder.path, "report.html");
writeFileSync(
  report,
  execFileSync(resolve(program), ["scan", "--format=html", "--no-cache"], { cwd: folder.path }),
);

await using browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
const incidents: string[] = [];
page.on("pageerror", (error) => incidents.push(error.message));
page.on("console", (message) => incidents.push(message.text()));
await page.goto(pathToFileURL(report).href);
page.on("request", (request) => incidents.push(request.url()));
const groups = page.locator(".group");
assert.equal(await groups.count(), 4);
assert.match(await page.locator("#audit .left").first().innerText(), /digit >= 9/);

// Source text and file names stay text.
await page.getByLabel("Kind").selectOption("near-miss");
assert.equal(await groups.count(), 1);
assert.ok((await page.locator(".group .diff").innerText()).includes(MARKUP));
assert.ok((await page.locator(".members").innerText()).includes(ODD_NAME));
assert.equal(await page.locator("img").count(), 0);

// The diff marks the words that differ.
await page.getByLabel("Member to show").first().selectOption({ index: 2 });
assert.ok((await page.locator(".right mark").allInnerTexts()).includes("country"));
assert.ok(!(await page.locator("mark").allInnerTexts()).includes("delivered"));
if (screenshot) await page.screenshot({ path: screenshot });

// The matrix, the search and the map each narrow the list.
await page.getByTitle("Go and Python").click();
assert.equal(await groups.count(), 3);
assert.match(await page.locator(".group .diff").innerText(), /func .*def /s);
await page.getByLabel("Path or name").fill("deliveryday");
assert.equal(await groups.count(), 1);
await page.getByRole("button", { name: "Clear" }).click();
await page.getByText("4 of 4 groups").waitFor();
await page.locator("#map").getByText("java/").click();
assert.equal(await groups.count(), 3);
assert.match(await page.locator("#map").innerText(), /Rates\.java/);

assert.deepEqual(incidents, []);
