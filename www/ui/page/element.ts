import { BaseElement } from "../common/base-element.ts";
import { followColors } from "../common/colors.ts";
import { create, fill } from "../common/dom.ts";
import type { Translator } from "../common/strings.ts";
import { homeOf } from "./home.ts";
import notesCss from "./notes.css";
import css from "./page.css";
import { ResultsPage } from "./results-page.ts";
import { PAGE_STRINGS } from "./strings.ts";

/** `<timra-results>`: the full results page. With `standalone`, it is the whole document. */
export class TimraResults extends BaseElement {
  /** Ends the page on show. */
  #showing?: AbortController;
  #preferredLanguage?: string;
  #stopColors?: () => void;

  constructor() {
    super(css + notesCss);
  }

  connectedCallback(): void {
    this.#stopColors = followColors(this, this.frame);
    this.#showing = new AbortController();
    const isStandalone = this.hasAttribute("standalone");
    if (isStandalone) {
      // The box passes on the language of the page that the visitor came from.
      const language = new URLSearchParams(location.search).get("lang") ?? navigator.language;
      const isShipped = Object.hasOwn(PAGE_STRINGS, language.toLowerCase().slice(0, 2));
      this.#preferredLanguage = language;
      document.documentElement.lang = isShipped ? language : "en";
    }
    const strings = this.translator(PAGE_STRINGS);
    const page = new ResultsPage(this, strings, this.#showing.signal, (query) => {
      if (isStandalone)
        document.title = [query, strings.text("search")].filter(Boolean).join(" – ");
    });
    fill(this.frame, isStandalone && this.#header(strings), page.panel);
    page.restore();
    if (isStandalone && !page.input.value) page.input.focus();
  }

  disconnectedCallback(): void {
    this.#stopColors?.();
    this.#showing?.abort();
  }

  override get language(): string {
    return this.#preferredLanguage ?? super.language;
  }

  #header(strings: Translator): HTMLElement {
    const home = homeOf(this);
    return create(
      "div",
      "header",
      {},
      create("h1", "page-title", {}, strings.text("search")),
      home && create("a", "link", { href: home }, strings.text("home")),
    );
  }
}
