// The crawl's links, a page at a time. The server filters and counts, so any number stays quick.

import { type Child, create, fill } from "../../ui/common/dom.ts";
import { api, type Link, type LinkList } from "../api.ts";
import { checkbox } from "../inputs.ts";
import { dataVersion, isBuilding } from "../state.ts";
import { formatNumber, formatSize, formatTime, text } from "../strings.ts";
import { button, latestOnly, problem } from "../widgets.ts";
import { actionButtons } from "./link-actions.ts";
import { linkButton, stateBadge } from "./link-detail.ts";
import { LinkFilters } from "./link-filters.ts";
import type { View } from "./view.ts";

const PAGE_SIZE = 50;
const REFRESH_MS = 2000;

export function linksView(): View {
  return new LinksView();
}

class LinksView implements View {
  readonly #filters = new LinkFilters(() => {
    history.replaceState(null, "", `#links?${this.#filters.query}`);
    this.#restart();
  });
  readonly #toolbar = create("div", "toolbar");
  readonly #content = create("div", "scroller");
  readonly #range = create("span", "grow", { role: "status" });
  readonly #previous = this.#pageButton(text.previous, -PAGE_SIZE);
  readonly #next = this.#pageButton(text.next, PAGE_SIZE);
  readonly #pager = create("div", "pager", {}, this.#range, this.#previous, this.#next);
  readonly element = create("section", "card", { "aria-label": text.tabs.links });

  #offset = 0;
  #total = 0;
  /** The selected links, or with `#isAllSelected`, those that are not. */
  #marked = new Set<number>();
  /** Whether the selection starts from every match of the filters, on all pages. */
  #isAllSelected = false;

  readonly #load = latestOnly(
    () => api.links(this.#filters.value, this.#offset, PAGE_SIZE),
    (list) => this.#show(list),
    (message) => fill(this.#content, problem(message)),
  );

  constructor() {
    this.element.append(this.#filters.element, this.#content, this.#pager, this.#toolbar);
    dataVersion.watch(() => this.element.isConnected && this.#load());
    // The list follows a running build, unless it is being worked with.
    setInterval(() => {
      const isInUse = this.element.matches(":focus-within") || document.querySelector("dialog");
      if (isBuilding() && this.element.isConnected && !isInUse) this.#load();
    }, REFRESH_MS);
  }

  enter(query: URLSearchParams): void {
    this.#filters.load(query);
    this.#restart();
  }

  #restart(): void {
    this.#offset = 0;
    this.#clearSelection();
    this.#load();
  }

  /** Unlike other buttons, it counts each of several quick clicks. */
  #pageButton(label: string, step: number): HTMLButtonElement {
    const element = create("button", "", { type: "button" }, label);
    element.addEventListener("click", () => {
      const offset = this.#offset + step;
      if (offset < 0 || offset >= this.#total) return;
      this.#offset = offset;
      this.#load();
    });
    return element;
  }

  #clearSelection(): void {
    this.#marked.clear();
    this.#isAllSelected = false;
    this.#showSelection();
  }

  #show({ links, total, reasons }: LinkList): void {
    // Deleting may have emptied the last page.
    if (!links.length && this.#offset > 0) {
      this.#restart();
      return;
    }
    this.#total = total;
    this.#filters.showReasons(reasons);
    fill(this.#content, total ? this.#table(links) : create("p", "empty", {}, text.noLinks));
    const last = this.#offset + links.length;
    const [from = "", to = "", of = ""] = [this.#offset + 1, last, total].map((n) =>
      formatNumber(n),
    );
    this.#range.textContent = text.range(from, to, of);
    this.#pager.hidden = !total;
    this.#previous.disabled = this.#offset === 0;
    this.#next.disabled = last >= total;
    this.#showSelection();
  }

  #table(links: Link[]): HTMLElement {
    const isSelected = (link: Link): boolean => this.#isAllSelected !== this.#marked.has(link.id);
    const boxes = links.map((link) => checkbox(isSelected(link), link.url));
    const wholePage = checkbox(links.every(isSelected), text.selectPage);
    const headings = Object.values(text.columns).map((name) => create("th", "", {}, name));
    const head = create("tr", "", {}, create("td", "", {}, wholePage), ...headings);
    const rows = links.map((link, at) => row(link, boxes[at]));
    const body = create("tbody", "", {}, ...rows);
    const table = create("table", "links", {}, create("thead", "", {}, head), body);
    table.addEventListener("change", ({ target }) => {
      for (const [at, link] of links.entries()) {
        const box = boxes[at] as HTMLInputElement;
        if (target === wholePage) box.checked = wholePage.checked;
        if (box.checked !== this.#isAllSelected) this.#marked.add(link.id);
        else this.#marked.delete(link.id);
      }
      wholePage.checked = boxes.every((box) => box.checked);
      this.#showSelection();
    });
    return table;
  }

  #showSelection(): void {
    const count = this.#isAllSelected ? this.#total - this.#marked.size : this.#marked.size;
    const choice = this.#isAllSelected
      ? { query: this.#filters.value, except: [...this.#marked] }
      : { ids: [...this.#marked] };
    const selectAll = (): void => {
      this.#isAllSelected = true;
      this.#marked.clear();
      this.#load();
    };
    this.#toolbar.hidden = count === 0;
    fill(
      this.#toolbar,
      create("strong", "", {}, text.selected(formatNumber(count))),
      count < this.#total && button(text.selectAll(formatNumber(this.#total)), selectAll, "quiet"),
      create("span", "grow"),
      ...actionButtons(choice, count, () => this.#clearSelection()),
    );
  }
}

function row(link: Link, box: Child): HTMLElement {
  const cells: Child[] = [
    box,
    linkButton(link),
    stateBadge(link),
    link.status !== null && String(link.status),
    link.size !== null && formatSize(link.size),
    !!link.changed_at && formatTime(link.changed_at),
    formatNumber(link.in_links),
  ];
  return create("tr", "", {}, ...cells.map((cell) => create("td", "", {}, cell)));
}
