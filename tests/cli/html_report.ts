// Opens HTML reports of the README's example in Chromium and uses them.
// Usage: node html_report.ts PROGRAM
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Locator } from "playwright-core";
import { align } from "../../report/page/align.js";

const program = resolve(process.argv[2]);
const MARKUP = "</script><img src=x onerror=alert(1)><!--";
const ODD_NAME = "<img src=x onerror=alert(2)> & {co}.py";
const DEEP = "tools/old/nightly/batch/";

using scratch = mkdtempDisposableSync(join(tmpdir(), "cognate-report-"));
const project = join(scratch.path, "project");
cpSync(join(import.meta.dirname, "../../examples/shipping"), project, { recursive: true });
const env = { ...process.env, XDG_CACHE_HOME: scratch.path };

await using browser = await chromium.launch({
  executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
page.setDefaultTimeout(20_000);
const incidents: string[] = [];
page.on("pageerror", (error) => incidents.push(error.message));
page.on("console", (message) => incidents.push(message.text()));
page.on("request", (request) => request.isNavigationRequest() || incidents.push(request.url()));
const rows = page.locator("#list > .entry");
const search = page.getByLabel("Path or name");

function read(name: string): string {
  return readFileSync(join(project, name), "utf8");
}

function write(name: string, text: string): void {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), text);
}

function run(command: string, ...args: string[]): Buffer {
  return execFileSync(command, args, { cwd: project, env, stdio: "pipe", maxBuffer: 1e8 });
}

let reports = 0;
async function openReport(...args: string[]): Promise<void> {
  const report = join(scratch.path, `report${++reports}.html`);
  writeFileSync(report, run(program, "scan", "--format=html", ...args));
  await page.goto(pathToFileURL(report).href);
}

function tab(title: string): Locator {
  return page.locator("#tabs button", { hasText: title });
}

function textOf(selector: string): Promise<string> {
  return page.locator(selector).first().innerText();
}

function focused(): Promise<string> {
  return page.evaluate(() => document.activeElement?.tagName ?? "");
}

async function comparesAPort(): Promise<void> {
  await page.getByTitle("Python and Go").click();
  assert.match(await textOf("#heading"), /Go has \d+\.\d% of Python/);
  assert.ok(await page.evaluate(() => scrollY > 0));
  assert.match(await rows.first().innerText(), /4 of 5\s*rates\.py\s*1 differs/);
  assert.match(await textOf(".twins .left.differs"), /digit > 9/);
  assert.match(await textOf(".twins .right.differs"), /digit >= 9/);
  await rows.filter({ hasText: "reports.py" }).click();
  await page.locator(".kind.missing").first().waitFor();
  await page.getByText("VOLUME_DIVISOR").first().waitFor();

  await tab("Differences").click();
  assert.equal(await page.locator(".spot").count(), 2);
  assert.match(await textOf(".spot.odd"), /digit >= 9/);
  await page.getByLabel("Second language").selectOption("java");
  assert.equal(await rows.count(), 0);
}

async function keepsTextAsText(): Promise<void> {
  await tab("Groups").click();
  await page.getByRole("button", { name: "Clear" }).click();
  await search.fill("onerror");
  assert.ok((await textOf(".diff")).includes(MARKUP));
  assert.ok((await textOf(".members")).includes(ODD_NAME));
  assert.equal(await page.locator("img").count(), 0);
  await page.getByLabel("Member to show").last().selectOption({ index: 3 });
  assert.ok((await page.locator(".right mark").allInnerTexts()).includes("country"));
  assert.ok(!(await page.locator("mark").allInnerTexts()).includes("delivered"));
}

async function keepsItsStateInTheAddress(): Promise<void> {
  const before = await textOf("#results");
  await page.reload();
  assert.equal(await textOf("#results"), before);
  await page.getByRole("button", { name: "Clear" }).click();
  await rows.last().locator("summary").click();
  await page.waitForURL(/open=.*open=/);
  await page.reload();
  assert.equal(await page.locator("#list > [open]").count(), 2);
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("input")?.value === "onerror");
  assert.equal(await textOf("#results"), before);
}

async function findsAndOpensWhatWasAskedFor(): Promise<void> {
  for (const words of ["deliveryday ", "./go/rates.go:45:2", "rates.go:45 DeliveryDay"]) {
    await search.fill(words);
    assert.equal(await rows.count(), 1, words);
    assert.match(await textOf(".head.left"), /go\/rates\.go/);
  }
  await search.fill("");
  await page.locator("#map").getByText("typescript/").click();
  assert.match(await textOf(".head.left"), /typescript\/rates\.ts/);
  assert.match(await textOf("#folder"), /typescript/);
  assert.equal(await focused(), "BUTTON");
  await page.getByRole("button", { name: "all files" }).click();
}

async function marksEveryDifferenceOfACopy(): Promise<void> {
  await page.locator("#map").getByTitle(DEEP).click();
  // The first member of a group is as copied as the second.
  assert.equal((await textOf("#map")).match(/100\.0%/g)?.length, 2);
  const marked = await page.locator(".copies .right.differs").allInnerTexts();
  assert.deepEqual(
    marked.map((line) => parseInt(line)),
    [4, 5, 12],
  );
  assert.equal(await page.locator(".row:not(:has(mark)) .differs").count(), 0);
}

async function fitsANarrowScreen(): Promise<void> {
  await page.setViewportSize({ width: 400, height: 800 });
  const pickers = await page.locator(".sides option:checked").allInnerTexts();
  assert.notEqual(pickers[0].slice(0, 12), pickers[1].slice(0, 12));
  await page.getByRole("button", { name: "Clear" }).click();
  for (const title of ["Port", "Differences", "Groups"]) {
    await tab(title).click();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400, title);
  }
}

async function saysWhatItLeavesOut(): Promise<void> {
  const headline = (await textOf("#summary")).trim();
  await openReport("--top=1");
  assert.ok((await textOf("#summary")).startsWith(`${headline} --top lists only 1 of`));
  run(program, "scan", "--update-baseline");
  await openReport();
  const share = /\((.*%) of lines/.exec(headline)?.[1];
  assert.match(await textOf("#summary"), new RegExp(`known groups.*copies are ${share}`));
  assert.match(await tab("Differences").innerText(), /\(1\)/);

  await openReport("go", "python");
  await tab("Differences").click();
  assert.equal(await page.locator(".spot").count(), 2);
  assert.equal(await page.locator(".spot.odd").count(), 0);
}

async function showsWhatIsLeftToPort(): Promise<void> {
  run("git", "init");
  run("git", "add", "--all");
  run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
  write("python/rates.py", read("python/rates.py").replace("remaining > 0", "remaining >= 0"));
  await openReport("--since=HEAD");
  assert.match(await textOf(".patch .right"), /remaining >= 0/);
  assert.match(await textOf(".twins .right.differs"), /remaining > 0/);
  run(program, "drift", "--later", "--reason=after the release");
  await openReport();
  await tab("To port").click();
  assert.match(await rows.first().innerText(), /put off.*after the release/s);
}

async function showsMoreOfALongList(): Promise<void> {
  for (let number = 0; number < 60; ++number)
    write(`python/more${number}.py`, `def only${number}():\n    pass\n`);
  await openReport("go", "python");
  await page.getByTitle("Python and Go").click();
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal(await focused(), "SUMMARY");
  await page.reload();
  assert.equal(await rows.count(), 62);
}

// Long lists are compared only near the diagonal.
function alignsEveryItemOnceAndInOrder(): void {
  let seed = 1;
  const random = (below: number): number => (seed = (seed * 48271) % 2147483647) % below;
  for (const [size, kept] of [
    [0, 1],
    [1, 0],
    [40, 0.5],
    [3000, 0.9],
    [3000, 0.001],
    [20000, 0.99],
  ]) {
    const whole = Array.from({ length: size }, (_, index) => index);
    const part = whole.filter(() => random(1000) < 1000 * kept);
    for (const [left, right] of [
      [whole, part],
      [part, whole],
    ]) {
      const pairs: number[][] = align(left.length, right.length, (i: number, j: number) =>
        left[i] === right[j] ? 1 : -1,
      );
      const side = (at: number): number[] =>
        pairs.map((pair) => pair[at]).filter((index) => index >= 0);
      assert.deepEqual([side(0), side(1)], [[...left.keys()], [...right.keys()]]);
      assert.equal(pairs.length, size);
    }
  }
}

const batch = `def send_batch(queue, server, limit):
    sent = 0
    failures = []
    server.greet("hello there")
    server.announce(${"queue.name, ".repeat(40)}first)
    while queue.pending() and sent < limit:
        message = queue.take(timeout=limit * 2)
        if server.deliver(message, retries=3):
            sent += message.size
        else:
            failures.append((message.key, server.error()))
            queue.restore(message)
    server.close(flush=len(failures) == 0)
    return sent, failures
`;
write(`${DEEP}first.py`, `\ufeff${batch.replaceAll("\n", "\r\n")}`);
write(
  `${DEEP}second.py`,
  batch
    .replace("o t", "o  t")
    .replace("first", "last")
    .replace("    queue.restore", "queue.restore"),
);
write(ODD_NAME, read("python/reports.py").replaceAll("continue", `log("${MARKUP}")`));
write("go/rates.go", read("go/rates.go").replace("digit > 9", "digit >= 9"));

alignsEveryItemOnceAndInOrder();
await openReport();
await comparesAPort();
await keepsTextAsText();
await keepsItsStateInTheAddress();
await findsAndOpensWhatWasAskedFor();
await marksEveryDifferenceOfACopy();
await fitsANarrowScreen();
await saysWhatItLeavesOut();
await showsWhatIsLeftToPort();
await showsMoreOfALongList();
assert.deepEqual(incidents, []);
