// The mouse, a pen or a finger, as cells of the screen.

import type { Terminal } from "@xterm/xterm";

import type { Gesture } from "#parts/host";
import { element, type Send } from "./dom";
import { gridBox } from "./terminal";

/** A touchpad scrolls by a few pixels at a time, and so many make one turn of a wheel. */
const PIXELS_A_TURN = 50;

export function listenToPointer(terminal: Terminal, send: Send): void {
  const screen = element("screen");
  let last = "";
  let scrolled = 0;

  function tell(gesture: Gesture, { clientX, clientY }: MouseEvent): void {
    const grid = gridBox();
    const cell = (share: number, cells: number): number =>
      Math.min(Math.max(Math.floor(share * cells), 0), cells - 1);
    const column = cell((clientX - grid.x) / grid.width, terminal.cols);
    const row = cell((clientY - grid.y) / grid.height, terminal.rows);
    // As in a terminal, a drag is a move to another cell.
    if (gesture !== "drag" || last !== `${column},${row}`) {
      send({ type: "mouse", gesture, column, row });
    }
    last = `${column},${row}`;
  }

  screen.onpointerdown = (event) => {
    if (!event.isPrimary || event.button > 2) return;
    screen.setPointerCapture(event.pointerId);
    tell(event.button === 2 ? "pressRight" : "press", event);
  };
  screen.onpointermove = (event) => {
    if (screen.hasPointerCapture(event.pointerId) && event.isPrimary) tell("drag", event);
  };
  screen.onpointerup = screen.onpointercancel = (event) => {
    if (event.isPrimary) tell("release", event);
  };
  screen.oncontextmenu = (event) => event.preventDefault();
  screen.onwheel = (event) => {
    // With Ctrl it zooms, and in a frame that isn't in use it scrolls the page around.
    if (event.ctrlKey || (self !== top && !document.hasFocus())) return;
    event.preventDefault();
    const { deltaX, deltaY } = event;
    scrolled += Math.hypot(deltaX, deltaY);
    if (scrolled < PIXELS_A_TURN) return;
    scrolled = 0;
    if (Math.abs(deltaX) > Math.abs(deltaY)) tell(deltaX < 0 ? "scrollLeft" : "scrollRight", event);
    else tell(deltaY < 0 ? "scrollUp" : "scrollDown", event);
  };
}
