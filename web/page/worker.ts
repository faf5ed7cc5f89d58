// Runs the host off the page's thread, so that no work of its can freeze the page.

import { Host, initSync, type Request } from "#parts/host";

/** The first message. All the others are requests. */
export interface Start {
  wasm: ArrayBuffer;
  contents: string;
}

onmessage = ({ data: { wasm, contents } }: MessageEvent<Start>) => {
  initSync({ module: wasm });
  const host = new Host(contents);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;

  function turn(): void {
    clearTimeout(timer);
    const wait = host.work();
    host.replies().forEach((reply) => postMessage(reply));
    isBusy = wait === 0;
    timer = setTimeout(turn, wait);
  }

  onmessage = ({ data }: MessageEvent<Request>) => {
    host.handle(data);
    // While it is busy a turn is due anyway, and one for each key would let keys pile up.
    if (!isBusy) turn();
  };
};
