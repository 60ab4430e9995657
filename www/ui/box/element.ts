import { BaseElement } from "../common/base-element.ts";
import { followColors } from "../common/colors.ts";
import { create, fill, icon, isComposing, SEARCH_ICON } from "../common/dom.ts";
import { STRINGS, type Translator } from "../common/strings.ts";
import type { TimraSearchElement } from "../elements.js";
import css from "./box.css";
import { Combobox } from "./combobox.ts";

const IS_APPLE = /Mac|iP/.test(navigator.platform);

/** `<timra-search>`: a button that opens a dialog, or with `inline`, the box itself. */
export class TimraSearch extends BaseElement implements TimraSearchElement {
  static observedAttributes = ["inline", "lang", "strings"];

  #combobox?: Combobox;
  #dialog?: HTMLDialogElement;
  #stopColors?: () => void;

  constructor() {
    super(css);
    const prepare = (): void => {
      // A failure here is shown by the search that follows.
      this.loadIndex().catch(() => {});
    };
    this.addEventListener("focusin", prepare);
    this.addEventListener("pointerenter", prepare);
  }

  connectedCallback(): void {
    this.#stopColors = followColors(this, this.frame);
    this.#render();
    addEventListener("keydown", this.#onShortcut);
  }

  disconnectedCallback(): void {
    this.#stopColors?.();
    removeEventListener("keydown", this.#onShortcut);
  }

  attributeChangedCallback(): void {
    if (this.#combobox) this.#render();
  }

  show(query?: string): void {
    const combobox = this.#combobox;
    if (!combobox) return;
    if (!this.#dialog?.open) this.#dialog?.showModal();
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
    if (!this.#dialog) return;
    this.#dialog.close();
    // With nothing to give the focus back to, the hidden field would take the next key.
    this.#combobox?.input.blur();
  }

  #render(): void {
    const strings = this.translator(STRINGS);
    const combobox = new Combobox(this, strings, () => this.close());
    this.#combobox = combobox;
    combobox.panel.onkeydown = (event) => this.#onPanelKey(event, combobox);
    if (this.hasAttribute("inline")) {
      this.#dialog = undefined;
      combobox.panel.role = "search";
      fill(this.frame, combobox.panel);
    } else {
      this.#dialog = this.#createDialog(strings, combobox);
      fill(this.frame, this.#createButton(strings), this.#dialog);
    }
  }

  #createButton(strings: Translator): HTMLElement {
    const hasShortcut = !this.hasAttribute("no-shortcut");
    const button = create(
      "button",
      "button",
      {
        "aria-label": strings.text("search"),
        "aria-haspopup": "dialog",
        "aria-keyshortcuts": hasShortcut ? "Control+K Meta+K /" : undefined,
      },
      icon(SEARCH_ICON),
      create("span", "label", {}, strings.text("search")),
      hasShortcut && create("kbd", "shortcut", { "data-keys": IS_APPLE ? "⌘K" : "Ctrl K" }),
    );
    button.onclick = () => this.show();
    return button;
  }

  #createDialog(strings: Translator, combobox: Combobox): HTMLDialogElement {
    const close = create("button", "close", {}, strings.text("close"));
    close.onclick = () => this.close();
    combobox.field.append(close);
    const label = strings.text("search");
    const dialog = create("dialog", "dialog", { "aria-label": label }, combobox.panel);
    // The panel fills the dialog, so the dialog itself is hit only through its backdrop.
    dialog.onmousedown = (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    };
    return dialog;
  }

  #onPanelKey(event: KeyboardEvent, { input }: Combobox): void {
    // From outside the shadow these keys do not look like typing, and set off the page's hotkeys.
    event.stopPropagation();
    const isEscape = event.key === "Escape";
    // Left alone, Escape closes a dialog even when it was meant for the input method.
    if (isEscape) event.preventDefault();
    if (isComposing(event)) return;
    if (this.#dialog && (isEscape || isCommandK(event))) {
      event.preventDefault();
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
