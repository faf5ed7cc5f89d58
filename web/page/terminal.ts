// The grid of cells, fitted to the window. xterm.js only draws its letters: keys and the mouse don't go through it.

import regular from "@fontsource/dejavu-mono/files/dejavu-mono-latin-400-normal.woff2";
import bold from "@fontsource/dejavu-mono/files/dejavu-mono-latin-700-normal.woff2";
import { Terminal } from "@xterm/xterm";

import type { Frame } from "#parts/host";
import { element, type Send } from "./dom";

const FONT = "trollpath mono";
/** The width of one of its characters, in ems. */
const ADVANCE = 1233 / 2048;

/** The widths of a cell, in CSS pixels, between which each size of grid is tried for. */
const LADDER = [
  { columns: 80, rows: 24, widest: 10, narrowest: 7 },
  { columns: 40, rows: 14, widest: 7, narrowest: 3 },
];

export async function openTerminal(send: Send): Promise<Terminal> {
  for (const [weight, face] of Object.entries({ normal: regular, bold })) {
    document.fonts.add(await new FontFace(FONT, face, { weight }).load());
  }
  const terminal = new Terminal({
    fontFamily: `"${FONT}", monospace`,
    disableStdin: true,
    scrollback: 0,
  });
  terminal.open(element("terminal"));
  fit(terminal, send);
  new ResizeObserver(() => fit(terminal, send)).observe(element("screen"));
  return terminal;
}

export function draw(terminal: Terminal, { columns, rows, ansi, paper }: Frame): void {
  const canvas = element<HTMLCanvasElement>("paper");
  const image = new ImageData(new Uint8ClampedArray(paper.buffer), 2 * columns);
  // The terminal reads in its own time, so the size and the image wait their turn too.
  terminal.write("", () => terminal.resize(columns, rows));
  terminal.write(ansi, () => {
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  });
}

/** The rectangle that the cells take. */
export function gridBox(): DOMRect {
  return (document.querySelector(".xterm-screen") ?? element("screen")).getBoundingClientRect();
}

function fit(terminal: Terminal, send: Send): void {
  const { width, height } = element("screen").getBoundingClientRect();
  const widths = LADDER.map(({ columns, rows, widest, narrowest }) => {
    const room = Math.min(width / columns, height / rows / 2, widest);
    return room >= narrowest ? room : 0;
  });
  // A whole number of the device's pixels, so that tiles come out equal.
  const pixels = Math.max(3, Math.floor(Math.max(...widths) * devicePixelRatio));
  terminal.options.fontSize = pixels / devicePixelRatio / ADVANCE;

  const grid = gridBox();
  const columns = Math.max(2, Math.floor((width / grid.width) * terminal.cols) || 0);
  const rows = Math.max(1, Math.floor((height / grid.height) * terminal.rows) || 0);
  send({ type: "resize", columns, rows });
}
