// What every part of the page needs.

import type { Request } from "#parts/host";

export type Send = (request: Request) => void;

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}
