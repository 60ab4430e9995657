import { BaseElement } from "../common/base-element.ts";
import { followColors } from "../common/colors.ts";
import {
  create,
  fill,
  icon,
  isComposing,
  keepKeys,
  SEARCH_ICON,
  setAttributes,
} from "../common/dom.ts";
import type { Translator } from "../common/strings.ts";
import type { TimraSearchElement } from "../elements.js";
import css from "./box.css";
import { Combobox } from "./combobox.ts";
import { startTabAt, tabStart } from "./focus.ts";
import { BOX_STRINGS } from "./strings.ts";

const IS_APPLE = /Mac|iP/.test(navigator.platform);

/** `<timra-search>`: a button that opens a dialog, or with `inline`, the box itself. */
export class TimraSearch extends BaseElement implements TimraSearchElement {
  static observedAttributes = [
    "filters",
    "inline",
    "lang",
    "no-shortcut",
    "results-page",
    "strings",
  ];

  readonly #button = create("button", "button", { "aria-haspopup": "dialog" });
  readonly #dialog = create("dialog", "dialog");
  #combobox?: Combobox;
  #tabStart?: Element | null;
  #stopColors?: () => void;

  constructor() {
    super(css);
    const prepare = (): void => {
      // A failure here is shown by the search that follows.
      this.loadIndex().catch(() => {});
    };
    this.addEventListener("focusin", prepare);
    this.addEventListener("pointerenter", prepare);

    const dialog = this.#dialog;
    this.#button.onclick = () => this.show();
    // The panel fills the dialog, so the dialog itself is hit only through its backdrop.
    dialog.onmousedown = (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    };
    // A dialog that a breakpoint has hidden is still modal, and the page under it inert.
    new ResizeObserver(() => {
      if (dialog.open && !dialog.checkVisibility({ visibilityProperty: true })) this.close();
    }).observe(dialog);
  }

  connectedCallback(): void {
    this.#stopColors = followColors(this, this.frame);
    this.#render();
    addEventListener("keydown", this.#onShortcut);
  }

  disconnectedCallback(): void {
    this.#stopColors?.();
    this.#dialog.close();
    removeEventListener("keydown", this.#onShortcut);
  }

  attributeChangedCallback(name: string): void {
    if (name === "filters") this.#combobox?.search();
    else if (this.#combobox) this.#render();
  }

  show(query?: string): void {
    const combobox = this.#combobox;
    if (!combobox) return;
    if (this.#dialog.isConnected && !this.#dialog.open) {
      this.#tabStart = tabStart();
      this.#dialog.showModal();
    }
    combobox.input.focus();
    if (query === undefined) {
      combobox.input.select();
    } else {
      combobox.input.value = query;
      combobox.search();
    }
  }

  close(): void {
    this.#combobox?.results.settle();
    if (!this.#dialog.open) return;
    this.#dialog.close();
    // With nothing to give the focus back to, the hidden field would take the next key.
    this.#combobox?.input.blur();
    if (this.#tabStart) startTabAt(this.#tabStart);
  }

  /** The query, the focus and an open dialog all outlast this. */
  #render(): void {
    const strings = this.translator(BOX_STRINGS);
    const old = this.#combobox;
    const hadFocus = old?.panel.contains(this.shadowRoot?.activeElement ?? null);
    const combobox = new Combobox(this, strings, () => this.close());
    const { panel } = combobox;
    this.#combobox = combobox;
    keepKeys(panel);
    panel.onkeydown = (event) => this.#onPanelKey(event, combobox);
    if (this.hasAttribute("inline")) {
      this.#dialog.close();
      panel.role = "search";
      fill(this.frame, panel);
    } else {
      this.#fillButton(strings);
      this.#fillDialog(strings, combobox);
      if (!this.#dialog.isConnected) fill(this.frame, this.#button, this.#dialog);
    }
    if (old) combobox.succeed(old);
    if (hadFocus) combobox.input.focus();
  }

  #fillButton(strings: Translator): void {
    const hasShortcut = !this.hasAttribute("no-shortcut");
    setAttributes(this.#button, {
      "aria-label": strings.text("search"),
      "aria-keyshortcuts": hasShortcut ? "Control+K Meta+K /" : undefined,
    });
    fill(
      this.#button,
      icon(SEARCH_ICON),
      create("span", "label", {}, strings.text("search")),
      hasShortcut && create("kbd", "shortcut", { "data-keys": IS_APPLE ? "⌘K" : "Ctrl K" }),
    );
  }

  #fillDialog(strings: Translator, { field, panel }: Combobox): void {
    const close = create("button", "close", {}, strings.text("close"));
    close.onclick = () => this.close();
    field.append(close);
    this.#dialog.ariaLabel = strings.text("search");
    fill(this.#dialog, panel);
  }

  #onPanelKey(event: KeyboardEvent, { input }: Combobox): void {
    const isEscape = event.key === "Escape";
    // Left alone, Escape closes a dialog even when it was meant for the input method.
    if (isEscape) event.preventDefault();
    if (isComposing(event)) return;
    if (this.#dialog.open && (isEscape || isCommandK(event))) {
      event.preventDefault();
      // By the time the key comes up, the focus is back on the page.
      addEventListener("keyup", (up) => up.stopPropagation(), { capture: true, once: true });
      this.close();
    } else if (isEscape && input.value) {
      this.show("");
    }
  }

  readonly #onShortcut = (event: KeyboardEvent): void => {
    const isTyping = (event.composedPath()[0] as Element).matches?.(":read-write,select");
    const isSlash = event.key === "/" && !isTyping && !event.ctrlKey && !event.metaKey;
    // Of several boxes, such as one for each layout, the first that can be seen answers.
    const answers = !event.defaultPrevented && !this.hasAttribute("no-shortcut");
    if ((isSlash || isCommandK(event)) && answers && this.checkVisibility()) {
      event.preventDefault();
      this.show();
    }
  };
}

function isCommandK({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): boolean {
  // Autofill sends key events that have no key.
  return (ctrlKey || metaKey) && !altKey && !shiftKey && key?.toLowerCase() === "k";
}
