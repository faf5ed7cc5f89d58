// Things going out: files, links, and copies of the page.

import { element, type Send } from "./dom";

/** The page as its file has it, before any of the script has changed it. */
const ORIGINAL = document.documentElement.cloneNode(true) as HTMLElement;

export function download(name: string, data: BlobPart): void {
  // With no type of its own, a browser would add `.txt` to the name.
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** `html` comes from the host, which has escaped all that a level says. */
export function downloadPage(html: string): void {
  const copy = ORIGINAL.cloneNode(true) as HTMLElement;
  copy.querySelectorAll("#contents").forEach((contents) => (contents.innerHTML = html));
  download("trollpath.html", `<!doctype html>\n${copy.outerHTML}`);
}

export async function copyLink(fragment: string, send: Send): Promise<void> {
  const link = Object.assign(new URL(location.href), { hash: fragment }).href;
  try {
    history.replaceState(null, "", link);
    await navigator.clipboard.writeText(link);
  } catch {
    const field = element<HTMLInputElement>("link");
    field.value = link;
    const dialog = element<HTMLDialogElement>("link-dialog");
    // A form would need no script, but a sandboxed frame may not submit one.
    element("close").onclick = () => dialog.close();
    dialog.showModal();
    return field.select();
  }
  const isLocal = location.protocol === "file:";
  const reach = isLocal ? " It works on this computer; for others, put the page on a site." : "";
  send({ type: "tell", text: `Copied a link to this moment.${reach}`, isError: false });
}
