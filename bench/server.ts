// Measures `cognate serve`, and a peer's language server in the same run:
//
//   node bench/server.ts FOLDER FILE:LINE [--jscpd PROGRAM] [--edits N] [--soak N] [--add-file]
//   node bench/server.ts FOLDER FILE:LINE --comment [--edits N]
//
// FILE must have a finding in both servers, and LINE must start a statement in one of its
// functions. Edits stay in the buffer. Only --add-file writes in FOLDER: one small file, for the
// length of one more warm start. With --comment, LINE names a function that has no comment, and
// only the time to write one is measured.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cognate: { type: "string", default: join(import.meta.dirname, "../build/bin/cognate") },
    jscpd: { type: "string" },
    edits: { type: "string", default: "40" },
    comment: { type: "boolean" },
    "add-file": { type: "boolean" },
    soak: { type: "string", default: "0" },
  },
});
assert.equal(positionals.length, 2, "usage: node bench/server.ts FOLDER FILE:LINE");
const folder = resolve(positionals[0]);
const [file, lineNumber] = positionals[1].split(":");
const uri = pathToFileURL(join(folder, file)).href;
const original = readFileSync(join(folder, file), "utf8");
const line = Number(lineNumber) - 1;
const cache = mkdtempSync(join(tmpdir(), "cognate-bench-"));

const patience = 60_000;
const requests = ["hover", "codeAction", "codeLens", "completion", "diagnostic"]
  .map((name) => `textDocument/${name}`)
  .concat("cognate/findings");

type Row = Record<string, number>;
interface Initialized {
  capabilities: { textDocumentSync: { change?: number } };
}
interface Published {
  uri: string;
  version?: number;
  diagnostics: unknown[];
}

class Server {
  readonly started = performance.now();
  readonly rpc: MessageConnection;
  incremental = false;
  private readonly child: ChildProcess;
  private version = 0;
  private onPublished?: (published: Published) => void;

  constructor(program: string, argument: string) {
    const env = { ...process.env, XDG_CACHE_HOME: cache };
    const child = spawn(program, [argument], {
      cwd: folder,
      env,
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.child = child;
    this.rpc = createMessageConnection(child.stdout, child.stdin);
    this.rpc.onRequest(() => null);
    this.rpc.onNotification("textDocument/publishDiagnostics", (published: Published) => {
      const current = (published.version ?? this.version) === this.version;
      if (published.uri === uri && current) this.onPublished?.(published);
    });
    this.rpc.listen();
  }

  async initialize(encoding = "utf-16"): Promise<void> {
    const rootUri = pathToFileURL(folder).href;
    const { capabilities } = await this.rpc.sendRequest<Initialized>("initialize", {
      processId: process.pid,
      rootUri,
      workspaceFolders: [{ uri: rootUri, name: "bench" }],
      capabilities: {
        general: { positionEncodings: [encoding] },
        textDocument: {
          codeAction: {
            codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
            dataSupport: true,
            resolveSupport: { properties: ["edit"] },
          },
        },
      },
    });
    this.incremental = capabilities.textDocumentSync.change === 2;
    await this.rpc.sendNotification("initialized", {});
  }

  // This and `edit` resolve with the diagnostics of the version that they send.
  open(text: string): Promise<unknown[]> {
    const textDocument = { uri, languageId: extname(file).slice(1), version: ++this.version, text };
    return this.send("textDocument/didOpen", { textDocument });
  }

  edit(change: object): Promise<unknown[]> {
    return this.send("textDocument/didChange", {
      textDocument: { uri, version: ++this.version },
      contentChanges: [change],
    });
  }

  mebibytes(field: "VmHWM" | "VmRSS"): number {
    const status = readFileSync(`/proc/${this.child.pid}/status`, "utf8");
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
  }

  [Symbol.dispose](): void {
    this.rpc.dispose();
    this.child.kill("SIGKILL");
  }

  private send(method: string, params: object): Promise<unknown[]> {
    void this.rpc.sendNotification(method, params);
    return new Promise((done, fail) => {
      this.onPublished = ({ diagnostics }) => done(diagnostics);
      const silence = new Error(`${this.child.spawnfile} published nothing for ${file}`);
      setTimeout(fail, patience, silence).unref();
    });
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1];
}

async function measure(program: string, argument: string, edits: number): Promise<Row> {
  using server = new Server(program, argument);
  const row: Row = {};
  await server.initialize();
  row["initialize, ms"] = performance.now() - server.started;

  let indexing = true;
  const first = server.open(original).then((diagnostics) => {
    assert.notEqual(diagnostics.length, 0, `${program} has no finding in ${file}`);
    row["first diagnostics, ms"] = performance.now() - server.started;
    indexing = false;
  });
  const position = { line, character: 0 };
  const range = { start: position, end: position };
  const params = { textDocument: { uri }, position, range, context: { diagnostics: [] } };
  const answers: number[] = [];
  while (indexing) {
    // jscpd publishes nothing for a file without findings.
    assert.ok(performance.now() - server.started < patience, `${program} says nothing of ${file}`);
    for (const method of ["textDocument/hover", "textDocument/codeAction"]) {
      answers.push(await timed(() => server.rpc.sendRequest(method, params).catch(() => null)));
    }
    await sleep(50);
  }
  await first;
  row["hover, actions while indexing: p95, ms"] = percentile(answers, 0.95);

  const times: number[] = [];
  for (let count = 0; count < edits; ++count) {
    await sleep(100);
    // Each edit moves the lines below, and makes a function that the server has never seen.
    const text = `total = ${count};\n` + (count % 2 === 0 ? "" : "\n");
    const added = count === 0 ? 0 : 2 - (count % 2);
    const whole = original
      .split(/(?<=\n)/)
      .toSpliced(line, 0, text)
      .join("");
    const change = server.incremental
      ? { range: { start: position, end: { line: line + added, character: 0 } }, text }
      : { text: whole };
    times.push(await timed(() => server.edit(change)));
  }
  row["edit to diagnostics: median, ms"] = percentile(times, 0.5);
  row["edit to diagnostics: p95, ms"] = percentile(times, 0.95);
  row["edit to diagnostics: worst, ms"] = Math.max(...times);
  for (const method of requests) {
    const send = (): Promise<unknown> => server.rpc.sendRequest(method, params);
    // A peer need not know every request.
    const time = await timed(send).catch(() => undefined);
    if (time !== undefined) row[`${method}, ms`] = time;
  }
  row["peak memory, MiB"] = server.mebibytes("VmHWM");
  return row;
}

// jscpd falls silent once an edit has removed its last finding in the file.
function measurePeer(program: string, edits: number): Promise<Row> {
  return measure(program, "--lsp", edits).catch((error: Error) => {
    console.error(error.message);
    return {};
  });
}

// Each is for a version of the file that the server has not seen, and includes the list of actions.
async function measureComment(edits: number): Promise<Row> {
  using server = new Server(options.cognate, "serve");
  await server.initialize();
  await server.open(original);
  const position = { line, character: 0 };
  const range = { start: position, end: position };
  const write = async (): Promise<void> => {
    const params = { textDocument: { uri }, range, context: { diagnostics: [] } };
    const actions = await server.rpc.sendRequest<{ title: string }[]>(
      "textDocument/codeAction",
      params,
    );
    const action = actions.find(({ title }) => title.startsWith("Write a comment"));
    assert.ok(action, `no comment is offered at ${positionals[1]}`);
    await server.rpc.sendRequest("codeAction/resolve", action);
  };
  const first = await timed(write);
  const times: number[] = [];
  for (let count = 1; count <= edits; ++count) {
    await server.edit({ text: original + "\n".repeat(count) });
    times.push(await timed(write));
  }
  return {
    "first comment, ms": first,
    "comment: median, ms": percentile(times, 0.5),
    "comment: p95, ms": percentile(times, 0.95),
  };
}

async function measureWithNewFile(edits: number): Promise<Row> {
  const added = join(folder, "cognate_bench.py");
  writeFileSync(added, "def added():\n    pass\n", { flag: "wx" });
  return measure(options.cognate, "serve", edits).finally(() => rmSync(added));
}

// Random edits with emoji and CRLF: the results must be those of a fresh open, in flat memory.
async function soak(encoding: string, edits: number): Promise<Row> {
  using server = new Server(options.cognate, "serve");
  await server.initialize(encoding);
  const clean = original.replaceAll(/\r?\n/g, "\r\n").split("\r\n");
  const lines = [...clean];
  let diagnostics = server.open(lines.join("\r\n"));
  await diagnostics;

  let seed = 1;
  const random = (below: number): number => (seed = (seed * 48271) % 2147483647) % below;
  const units = (text: string): number =>
    encoding === "utf-8" ? Buffer.byteLength(text) : text.length;
  const pieces = ["😀", "é", "/* 😀 */", "1", " ", "x", "{"];
  const row: Row = {};
  let edited = 0;
  for (let count = 1; count <= edits; ++count) {
    // Most lines are put back, so that the file stays code.
    const restore = lines[edited] !== clean[edited] && random(200) > 0;
    if (!restore) edited = random(lines.length - 1);
    const characters = [...lines[edited]];
    const kept = restore ? "" : characters.slice(0, random(characters.length + 1)).join("");
    const rest = restore
      ? clean[edited]
      : pieces[random(pieces.length)] + lines[edited].slice(kept.length);
    lines[edited] = kept + rest;
    const start = { line: edited, character: units(kept) };
    const end = { line: edited + 1, character: 0 };
    diagnostics = server.edit({ range: { start, end }, text: rest + "\r\n" });
    if (count % 25 === 0) await diagnostics;
    if (count % (edits / 4) === 0) row[`MiB after ${count}`] = server.mebibytes("VmRSS");
  }
  const afterEdits = await diagnostics;
  using fresh = new Server(options.cognate, "serve");
  await fresh.initialize(encoding);
  assert.deepEqual(afterEdits, await fresh.open(lines.join("\r\n")));
  return { ...row, "diagnostics, equal to a fresh open": afterEdits.length };
}

function print(columns: Record<string, Row>): void {
  const table: Record<string, Row> = {};
  for (const [column, row] of Object.entries(columns)) {
    for (const [name, value] of Object.entries(row)) {
      (table[name] ??= {})[column] = Number(value.toPrecision(3));
    }
  }
  console.table(table);
}

try {
  console.log(`${cpus().length} x ${cpus()[0].model}, load ${loadavg()[0]}`);
  const edits = Number(options.edits);
  if (options.comment) {
    print({ cognate: await measureComment(edits) });
  } else {
    print({
      "cognate, cold": await measure(options.cognate, "serve", edits),
      "cognate, warm": await measure(options.cognate, "serve", edits),
      ...(options["add-file"] && { "cognate, one new file": await measureWithNewFile(edits) }),
      ...(options.jscpd && { jscpd: await measurePeer(options.jscpd, edits) }),
    });
  }
  const count = Number(options.soak);
  if (count > 0)
    print({ "utf-16": await soak("utf-16", count), "utf-8": await soak("utf-8", count) });
} finally {
  rmSync(cache, { recursive: true });
}
