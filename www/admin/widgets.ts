// The small pieces that every view uses.

import { type Child, create, fill } from "../ui/common/dom.ts";
import { text } from "./strings.ts";

const NOTICE_MS = 6000;

/** Says what an action did, or why it failed. */
export const notices = create("div", "notices", { role: "status" });

export function notify(message: string, tone: "done" | "failed" = "done"): void {
  const notice = create("p", `notice ${tone}`, {}, message);
  // A modal dialog covers all else, so the notice goes inside the topmost one.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(notices);
  fill(notices, notice);
  setTimeout(() => notice.remove(), tone === "done" ? NOTICE_MS : 3 * NOTICE_MS);
}

/** Runs an action, and shows its failure. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify((error as Error).message, "failed");
  }
}

/**
 * A double click counts once: by its second click, another action may stand under the pointer.
 * `subject` tells a screen reader which of several like buttons this is.
 */
export function button(
  label: string,
  action: () => unknown,
  look = "",
  subject = "",
): HTMLButtonElement {
  const name = subject ? `${label}: ${subject}` : undefined;
  const element = create("button", look, { type: "button", "aria-label": name }, label);
  let isBusy = false;
  element.addEventListener("click", async ({ detail: clicks }) => {
    if (isBusy || clicks > 1) return;
    isBusy = true;
    await attempt(action);
    isBusy = false;
  });
  return element;
}

export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const heading = create("h2", "", {}, title);
  const dialog = create("dialog", "", { "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => {
    document.body.append(notices);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something is destroyed. */
export function confirmed(action: string, question: string): Promise<boolean> {
  const dialog: HTMLDialogElement = openDialog(
    action,
    create("p", "", {}, question),
    create(
      "footer",
      "",
      {},
      button(text.cancel, () => dialog.close()),
      button(action, () => dialog.close("yes"), "danger"),
    ),
  );
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

export function card(title: Child, actions: Child[], ...content: Child[]): HTMLElement {
  const heading = create("h2", "", {}, title);
  const header = create("header", "", {}, heading, create("div", "actions", {}, ...actions));
  return create("section", "card", {}, header, ...content);
}

export function hint(message: Child): HTMLElement {
  return create("p", "hint", {}, message);
}

export function facts(pairs: [string, Child][]): HTMLElement {
  const known = pairs.filter(([, value]) => value);
  const rows = known.map(([name, value]) =>
    create("div", "", {}, create("dt", "", {}, name), create("dd", "", {}, value)),
  );
  return create("dl", "facts", {}, ...rows);
}

/** A URL with letters in place of escapes, unless they would hide or reorder part of it. */
export function readableUrl(url: string): string {
  try {
    return decodeURI(url).replace(/\p{C}/gu, encodeURIComponent);
  } catch {
    return url;
  }
}

/** Opens a crawled page on its own origin, without this page's address, which holds the token. */
export function outsideLink(url: string, label = readableUrl(url)): Child {
  const attributes = { href: url, target: "_blank", rel: "noopener noreferrer" };
  return /^https?:\/\//.test(url) ? create("a", "", attributes, label) : label;
}

/** Gives a function that runs `load`, and passes on only the answer to its latest call. */
export function latestOnly<Answer>(
  load: () => Promise<Answer>,
  show: (answer: Answer) => void,
  fail: (message: string) => void,
): () => Promise<void> {
  let calls = 0;
  return async () => {
    const call = ++calls;
    try {
      const answer = await load();
      if (call === calls) show(answer);
    } catch (error) {
      if (call === calls) fail((error as Error).message);
    }
  };
}

export function problem(message: string): HTMLElement {
  return create("p", "problem", { role: "alert" }, message);
}
