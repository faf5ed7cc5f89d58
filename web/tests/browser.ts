// Headless Chromium, and a page in it as a user has it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { type BrowserContextOptions, chromium, type Frame, type Page } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE_FILE = path.join(ROOT, "target/web/trollpath.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

const folder = mkdtempSync(path.join(tmpdir(), "trollpath-"));
const faults: string[] = [];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = names.flatMap((name) => folders.map((it) => path.join(it, name))).find(existsSync);
  return process.env.CHROMIUM ?? onPath ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-background-networking"],
});

afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Any error or request to a network fails the test. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!/^(file|blob|data):/.test(request.url())) faults.push(`fetched ${request.url()}`);
  });
  return page;
}

export async function open(
  address: string = PAGE,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const page = await newPage(options);
  await page.goto(address);
  await still(page);
  return page;
}

/** Waits until it is neither working nor playing. */
export async function still(page: Page | Frame): Promise<void> {
  await page.waitForSelector("#words[aria-busy=false]", { state: "attached" });
}

/** Waits until the element of that id says something that matches, and gives all that it says. */
export async function says(
  page: Page | Frame,
  id: string,
  wanted: RegExp | string,
): Promise<string> {
  const element = page.locator(`#${id}`);
  await element
    .filter({ hasText: wanted })
    .waitFor({ state: "attached" })
    .catch(async () => assert.fail(`#${id} never said ${wanted}: ${await element.textContent()}`));
  return (await element.textContent()) ?? "";
}

/** Waits until the cells show that text. They are drawn a little after the words change. */
export async function shows(page: Page, text: string): Promise<void> {
  await page.locator(".xterm-rows", { hasText: text }).waitFor();
}

export function words(page: Page): Promise<string[]> {
  return page.locator("#title, #moment, #narration, #reason").allTextContents();
}

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((files) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(files)) data.items.add(new File([text], name));
    return data;
  }, files);
  await page.dispatchEvent("#screen", "drop", { dataTransfer });
}

/** The name and the text of the file that `act` downloads. */
export async function downloaded(page: Page, act: () => Promise<void>): Promise<[string, string]> {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

export async function copyLink(page: Page): Promise<string> {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.getByRole("button", { name: "Copy link" }).click();
  await says(page, "notice", "Copied a link");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Writes a file of the test's own, and gives its path. */
export function save(name: string, text: string | Buffer): string {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

/** What the native program prints. */
export function native(...args: string[]): string {
  const command = ["run", "--quiet", "--", ...args];
  return execFileSync("cargo", command, { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 26 });
}
