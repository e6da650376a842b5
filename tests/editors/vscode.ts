// A user's session in VS Code: code-server on loopback with the packaged extension, in Chromium.
// VS Code's own JavaScript server runs beside Cognate.
// With COGNATE_SCREENSHOT set to a path, it saves a picture of the drift warning there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Locator, type Page } from "playwright-core";

const [extension, editors] = process.argv.slice(2);
const data = join(homedir(), "code-server");
const common = ["--user-data-dir", data, "--extensions-dir", join(data, "extensions")];
// code-server needs the Node.js that was installed with it.
const env = { ...process.env, PATH: editors + delimiter + process.env.PATH };

function which(program: string): string {
  return execFileSync("which", [program], { encoding: "utf8" }).trim();
}

function configure(changes: object = {}): void {
  const settings = {
    "chat.disableAIFeatures": true,
    // Extensions get the PATH of a login shell, not this one.
    "cognate.path": "${workspaceFolder}/../cognate",
    "cognate.fix.testCommand": `grep -q 'low = middle + 1$' "\${workspaceFolder}/python/ranges.py"`,
    "editor.minimap.enabled": false,
    "extensions.autoCheckUpdates": false,
    "extensions.ignoreRecommendations": true,
    "files.autoSave": "off",
    "files.refactoring.autoSave": false,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    ...changes,
  };
  // A server reads the paths of programs from its machine's settings alone.
  for (const scope of ["User", "Machine"]) {
    mkdirSync(join(data, scope), { recursive: true });
    writeFileSync(join(data, scope, "settings.json"), JSON.stringify(settings));
  }
}

function install(): void {
  symlinkSync(which("cognate"), "../cognate");
  configure();
  execFileSync("code-server", [...common, "--install-extension", extension], { env });
}

async function addressIn(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line);
    if (address) return address[1];
  }
  throw new Error("code-server did not start");
}

async function quickOpen(page: Page, text: string, entry: string): Promise<void> {
  await page.locator(".command-center-quick-pick").click();
  await page.locator(".quick-input-box input").fill(text);
  await page.locator(".quick-input-list .monaco-list-row", { hasText: entry }).first().click();
}

async function runCommand(page: Page, title: string): Promise<void> {
  await quickOpen(page, `>${title}`, title);
}

async function actionInMenu(page: Page, title: string): Promise<Locator> {
  const action = page.locator(".action-widget .monaco-list-row", { hasText: title });
  // VS Code drops a request for actions when diagnostics arrive in the meantime.
  for (let tries = 0; tries < 8 && !(await action.isVisible()); ++tries) {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+.");
    await action.waitFor({ timeout: 5000 }).catch(() => undefined);
  }
  assert.ok(await action.isVisible(), `no action "${title}"`);
  // The menu ignores the mouse until it has moved.
  await page.mouse.move(0, 0);
  return action;
}

function notice(page: Page, text: string): Locator {
  return page.locator(".notification-toast", { hasText: text });
}

// They are drawn, and so are not in the page's text.
async function awaitLineNumber(page: Page, number: number): Promise<void> {
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll(".monaco-diff-editor .view-line span")].some(
        (each) => getComputedStyle(each, "::before").content === wanted,
      ),
    `"${number}"`,
  );
}

async function useIt(page: Page): Promise<void> {
  await page.locator(".explorer-item", { hasText: "python" }).click();
  await page.locator(".explorer-item", { hasText: "ranges.py" }).click();
  await page.locator(".codelens-decoration", { hasText: "Twins: C++" }).first().waitFor();
  const status = page.locator(".statusbar-item", { hasText: "Cognate" });
  assert.match((await status.getAttribute("aria-label")) ?? "", /3 files indexed/);

  await status.click();
  const twin = page.getByRole("treeitem").filter({ hasText: "go/ranges.go:3" });
  await twin.hover();
  await twin.getByLabel("Compare with Twin").click();
  await page.locator(".monaco-diff-editor .view-line", { hasText: "FindInsertSlot" }).waitFor();
  await awaitLineNumber(page, 15);
  await runCommand(page, "View: Close Editor");
  await runCommand(page, "Cognate: Show What This File's Ports Lack");
  await notice(page, "Go has 2 of 2").waitFor();
  await runCommand(page, "Notifications: Clear All Notifications");

  await page.locator(".view-line", { hasText: "< key" }).click();
  await page.keyboard.press("End");
  for (let step = 0; step < " key:".length; ++step) await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("=");
  await runCommand(page, "View: Focus Problems");
  const problem = (text: string): Promise<void> =>
    page.locator(".markers-panel .marker-message", { hasText: text }).first().waitFor();
  await problem("Changed here, but not in cpp/ranges.cpp:9 or go/ranges.go:8");
  await problem("Left behind by the change in python/ranges.py:6");

  await runCommand(page, "View: Focus Active Editor Group");
  await (await actionInMenu(page, "Preview this change in 2 twins")).click();
  await page.locator(".view-line", { hasText: "sortedKeys[middle] <= key" }).first().waitFor();
  await runCommand(page, "View: Close Editor");
  await runCommand(page, "View: Focus Active Editor Group");
  const apply = await actionInMenu(page, "Apply this change to all 2 twins");
  const path = process.env.COGNATE_SCREENSHOT;
  if (path) await page.screenshot({ path });
  await apply.click();
  for (const twin of ["ranges.cpp", "ranges.go"]) {
    await page.locator(".tab", { hasText: twin }).click();
    await page.locator(".view-line", { hasText: "[middle] <= key" }).waitFor();
  }
  await fixALine(page);
  await keepTypingThroughATestSearch(page);
  await completeADocstring(page);
  await cancelATestSearch(page);
  await completeBesideTheJavaScriptServer(page);
  await surviveBadSettings(page, status);
}

async function fixALine(page: Page): Promise<void> {
  await page.locator(".tab", { hasText: "ranges.py" }).click();
  await page.locator(".view-line", { hasText: "high = middle" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  const suggest = await actionInMenu(page, "Suggest a fix");
  await suggest.click();
  const patch = page.locator(".quick-input-list .monaco-list-row", { hasText: "`high = middle`" });
  // On a slow machine, even this menu is late.
  const opener = page.getByRole("button", { name: "Show Patches" });
  await patch.or(opener).waitFor();
  if (await opener.isVisible()) await opener.click();
  await patch.locator(".quick-input-list-label-meta", { hasText: "not tested" }).waitFor();
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".view-line span")].some(
      (each) => getComputedStyle(each).textDecorationLine === "line-through",
    ),
  );
  await patch.click();
  await page.locator(".view-line", { hasText: "high = middle" }).waitFor();
}

async function keepTypingThroughATestSearch(page: Page): Promise<void> {
  const line = (text: string): Locator => page.locator(".view-line", { hasText: text });
  await line("low = middle + 1").click();
  await page.keyboard.press("End");
  for (let step = 0; step < " + 1".length; ++step) await page.keyboard.press("Backspace");
  await (await actionInMenu(page, "Find a fix")).click();
  await page.locator(".tab", { hasText: "ranges.go" }).click();
  await line("sortedKeys[middle]").click();
  await page.keyboard.press("End");

  const opener = page.getByRole("button", { name: "Show Patches" });
  await opener.waitFor();
  await page.keyboard.press("Enter");
  await page.keyboard.type("// still mine");
  await line("// still mine").waitFor();

  await page.locator(".tab", { hasText: "ranges.py" }).click();
  await line("high = middle").waitFor();
  assert.equal(await line("low = middle + 1").count(), 0);
  await opener.click();
  await page
    .locator(".quick-input-list .monaco-list-row", { hasText: "passes the tests" })
    .first()
    .click();
  await line("low = middle + 1").waitFor();
}

async function completeADocstring(page: Page): Promise<void> {
  await page.locator(".tab", { hasText: "ranges.py" }).click();
  await page.locator(".view-line", { hasText: "def longest_rising_run" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Enter");
  await page.keyboard.type('"""');
  await page.locator(".suggest-widget .monaco-list-row", { hasText: '"""' }).waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".view-line", { hasText: "samples: TODO" }).waitFor();
  // The first tab stop is the summary.
  await page.keyboard.type("Mine.");
  await page.locator(".view-line", { hasText: '"""Mine.' }).waitFor();
}

async function cancelATestSearch(page: Page): Promise<void> {
  // The lenses show when the server has the new settings.
  const lens = page.locator(".codelens-decoration:visible", { hasText: "Twins" }).first();
  await lens.waitFor();
  configure({ "cognate.fix.testCommand": "cat python/*; sleep 100", "cognate.codeLens": false });
  await lens.waitFor({ state: "hidden" });
  await page.keyboard.press("Escape");
  await page.locator(".view-line", { hasText: "def longest_rising_run" }).click();
  await (await actionInMenu(page, "Find a fix")).click();
  const progress = notice(page, "Finding a fix for ranges.py");
  await progress.getByRole("button", { name: "Cancel" }).click();
  await progress.waitFor({ state: "hidden" });

  configure({ "cognate.fix.testCommand": "grpe low python/*" });
  await lens.waitFor();
  await page.locator(".view-line", { hasText: "def longest_rising_run" }).click();
  await (await actionInMenu(page, "Find a fix")).click();
  await notice(page, "grpe: not found").or(notice(page, "grpe: command not found")).waitFor();
  await runCommand(page, "Notifications: Clear All Notifications");
}

async function completeBesideTheJavaScriptServer(page: Page): Promise<void> {
  writeFileSync("tidy.js", "// @ts-check\n\nexport function parseText(text) {\n  return txt;\n}\n");
  await page.locator(".explorer-item", { hasText: "tidy.js" }).click();
  await page.locator(".markers-panel .marker-message", { hasText: "Cannot find name" }).waitFor();
  await page.locator(".view-line", { hasText: "return txt" }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await (await actionInMenu(page, "Change to `return text;`")).click();
  await page.locator(".view-line", { hasText: "return text;" }).waitFor();

  await page.locator(".view-line", { hasText: "@ts-check" }).click();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.type("/**");
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "/** */" }).waitFor();
  await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "Parses" }).waitFor();
  await page.keyboard.press("Escape");
}

async function surviveBadSettings(page: Page, status: Locator): Promise<void> {
  const says = (text: string): Promise<void> =>
    status.and(page.locator(`[aria-label*="${text}"]`)).waitFor();
  writeFileSync(".cognate.toml", "\n[diagnostics]\ntwin = 'loud'\n");
  await says("go to the mistake");
  await status.click();
  await page.locator(".statusbar-item", { hasText: "Ln 3, Col 1" }).waitFor();
  writeFileSync(".cognate.toml", "");
  await says("files indexed");

  configure({ "cognate.path": "no-such-cognate" });
  await page.locator(".welcome-view", { hasText: "Cognate is not running" }).waitFor();
  writeFileSync("../hung", '#!/bin/sh\n[ "$1" = --version ] || exec sleep 100\n', { mode: 0o755 });
  configure({ "cognate.path": "~/hung" });
  await says("Starting");
  configure({ "cognate.diagnostics.drift": "wraning" });
  await says("files indexed");
  await runCommand(page, "Notifications: Show Notifications");
  const notices = page.locator(".notifications-center .notification-list-item-message");
  await notices.filter({ hasText: "is not a severity" }).waitFor();
  for (const text of await notices.allInnerTexts())
    assert.doesNotMatch(text, /client|connection|\bat /i);
}

install();
const flags = ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry"];
const server = spawn(
  "code-server",
  [...common, ...flags, "--disable-update-check", "--disable-workspace-trust"],
  // Without a gallery, it asks no marketplace for anything.
  {
    env: { ...env, EXTENSIONS_GALLERY: "{}" },
    stdio: ["ignore", "pipe", "inherit"],
    detached: true,
  },
);
try {
  const address = await addressIn(server.stdout);
  server.stdout.resume();
  await using browser = await chromium.launch({
    executablePath: which("chromium"),
  });
  const page = await browser.newPage({ viewport: { width: 1200, height: 680 } });
  page.setDefaultTimeout(90_000);
  await page.goto(`${address}/?folder=${encodeURIComponent(process.cwd())}`);
  await useIt(page).catch(async (error: unknown) => {
    await page.screenshot({ path: `${extension}.failure.png` });
    throw error;
  });
} finally {
  // The whole process group, since code-server starts through a shell script.
  if (server.pid) process.kill(-server.pid, "SIGKILL");
}
