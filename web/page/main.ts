// Starts the worker, and shows what it sends.

import type { Terminal } from "@xterm/xterm";

import type { Frame, Reply } from "#parts/host";
import wasm from "#parts/host.gz";
import workerScript from "#parts/worker.txt";
import { element, type Send } from "./dom";
import { listenToKeys } from "./keyboard";
import { listenForMaps } from "./opening";
import { listenToPointer } from "./pointer";
import { copyLink, download, downloadPage } from "./sharing";
import "./style.css";
import { draw, openTerminal } from "./terminal";
import type { Start } from "./worker";

async function start(): Promise<void> {
  const worker = new Worker(URL.createObjectURL(new Blob([workerScript])));
  worker.onerror = (event) => {
    worker.terminate();
    fail(event.message);
  };
  const started = unpack(wasm).then((wasm) => {
    worker.postMessage({ wasm, contents: element("levels").textContent } satisfies Start);
  });
  // A key that comes early waits its turn.
  const send: Send = (request) => void started.then(() => worker.postMessage(request));
  const opening = openTerminal(send);
  worker.onmessage = async ({ data: reply }: MessageEvent<Reply>) => {
    const terminal = await opening;
    if (reply.type === "frame") show(reply, terminal);
    else if (reply.type === "download") download(reply.name, reply.bytes);
    else if (reply.type === "page") downloadPage(reply.html);
    else await copyLink(reply.fragment, send);
  };

  listenToKeys(send);
  listenForMaps(send);
  listenToButtons(send);
  // In a frame it would pull the page around it down to itself.
  if (self === top) element("screen").focus();
  listenToPointer(await opening, send);
  await started;
}

function unpack(gzip: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  const stream = new Blob([gzip]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

function listenToButtons(send: Send): void {
  element("copy-link").onclick = () => send({ type: "makeLink" });
  element("save-page").onclick = () => send({ type: "makePage" });
  element("shelves").hidden = element("levels").dataset.hasLessons !== "true";
  for (const [button, lesson] of shelves()) button.onclick = () => send({ type: "shelf", lesson });
}

function shelves(): [HTMLElement, number | undefined][] {
  const buttons = [...element("shelves").querySelectorAll("button")];
  return buttons.map((it) => [it, it.dataset.lesson ? Number(it.dataset.lesson) : undefined]);
}

function show(frame: Frame, terminal: Terminal): void {
  for (const [name, colour] of Object.entries({ ...frame.colours })) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  draw(terminal, frame);

  // Only what has changed is read out, and nothing until the picture stands still.
  element("words").ariaBusy = String(frame.activity !== "idle");
  for (const { id, text } of frame.texts) {
    if (element(id).textContent !== text) element(id).textContent = text;
  }
  document.title = `${element("title").textContent} · trollpath`;

  // In a puzzle a clicker's keys make the best move, which no one should do unawares.
  const isPuzzle = frame.part === "puzzle";
  const play = frame.activity === "playing" ? "pause" : "play";
  element("play").textContent = isPuzzle ? "hint" : play;
  element("play").dataset.key = isPuzzle ? "h" : "F5";
  element("step").textContent = isPuzzle ? "best ›" : "step ›";
  element("arrows").hidden = frame.part === "watch";
  element("own").hidden = !frame.hasOwnLevels;
  for (const [button, lesson] of shelves()) button.ariaCurrent = String(lesson === frame.lesson);
  onbeforeunload = frame.hasUnsavedEdits ? (event) => event.preventDefault() : null;
}

function fail(cause: unknown): void {
  element("failure").hidden = false;
  element("failure").textContent =
    `trollpath has stopped: ${String(cause)}. A very large map can use up a page's memory, ` +
    "and an old browser may lack what it needs. Load the page again to start afresh.";
}

start().catch(fail);
