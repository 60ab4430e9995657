// All that is known of one link, with its text shown as text.

import { type Child, create } from "../../ui/common/dom.ts";
import { api, type Link, type LinkDetail } from "../api.ts";
import { formatNumber, formatSize, formatTime, text } from "../strings.ts";
import { button, facts, hint, openDialog, outsideLink, readableUrl } from "../widgets.ts";
import { actionButtons } from "./link-actions.ts";

/** The link's address, as a button that opens its details. */
export function linkButton(link: Link): HTMLElement {
  return button(readableUrl(link.url), async () => showDetail(await api.link(link.id)), "address");
}

export function stateBadge(link: Link): HTMLElement {
  const isIndexed = link.indexed && link.state === "complete";
  const plain = isIndexed ? text.inIndex : text.queues[link.state];
  const label = link.reason ? (text.reasons[link.reason] ?? link.reason) : plain;
  return create("span", `badge ${isIndexed ? "good" : link.state}`, {}, label);
}

function showDetail({ link, referrers, text: extracted }: LinkDetail): void {
  const close = (): void => dialog.close();
  const others = link.in_links - referrers.length;
  const sources = referrers.map((url) => create("li", "", {}, outsideLink(url)));
  const dialog = openDialog(
    readableUrl(link.url),
    facts([
      [text.columns.state, create("span", "", {}, stateBadge(link), " ", link.detail)],
      [text.filterStatus, link.status !== null && String(link.status)],
      [text.filterSource, link.source],
      [text.columns.size, link.size !== null && formatSize(link.size)],
      [text.columns.changed, !!link.changed_at && formatTime(link.changed_at)],
      [text.lastChecked, !!link.checked_at && formatTime(link.checked_at)],
    ]),
    create("p", "", {}, outsideLink(link.url, text.openPage)),
    create("h3", "", {}, text.linkedFrom),
    sources.length ? create("ul", "plain", {}, ...sources) : hint(text.notLinked),
    others > 0 && hint(text.andMore(formatNumber(others))),
    create("h3", "", {}, text.extractedText),
    extractedText(extracted),
    create(
      "footer",
      "",
      {},
      ...actionButtons({ ids: [link.id] }, 1, close),
      button(text.close, close, "primary"),
    ),
  );
  dialog.classList.add("wide");
}

function extractedText(extracted: LinkDetail["text"]): Child {
  if (!extracted) return hint(text.noText);
  const blocks = extracted.blocks.map((block) =>
    create("p", block.isHeading ? "heading" : "", { dir: "auto" }, block.text),
  );
  return create(
    "div",
    "extracted",
    { tabindex: 0, role: "region", "aria-label": text.extractedText },
    extracted.title !== extracted.blocks[0]?.text && create("p", "heading", {}, extracted.title),
    ...blocks,
    extracted.isCut && hint(text.textCut),
  );
}
