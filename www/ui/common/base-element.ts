import type { EventDetails } from "../elements.js";
import type { Index } from "../timra.js";
import { create } from "./dom.ts";
import { type Open, openFromFolder, scriptFolder } from "./loader.ts";
import { type Catalogue, type Strings, Translator } from "./strings.ts";

/** What both elements share: their attributes, their index, their events and a styled shadow. */
export class BaseElement extends HTMLElement {
  /** Stands in for `timra.js`. The one-file edition sets it. */
  static openIndex?: Open;

  protected readonly frame = create("div", "", { class: "theme" });
  #index?: Promise<Index>;

  constructor(css: string) {
    super();
    // Unlike a <style>, a constructed sheet is allowed by every Content-Security-Policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.frame);
  }

  /** The folder that `timra build` wrote. */
  get folder(): string | undefined {
    const folder = this.getAttribute("index");
    return folder ? new URL(folder.replace(/\/?$/, "/"), document.baseURI).href : scriptFolder;
  }

  get language(): string {
    return this.closest("[lang]")?.getAttribute("lang") ?? "";
  }

  /** Opens the index on first use, and again after a failure. */
  loadIndex(): Promise<Index> {
    const root = this.getAttribute("root");
    const options = root ? { root: new URL(root, document.baseURI) } : {};
    const { openIndex } = this.constructor as typeof BaseElement;
    this.#index ??= (openIndex?.(options) ?? openFromFolder(this.folder ?? "./", options)).catch(
      (error: unknown) => {
        this.#index = undefined;
        throw error;
      },
    );
    return this.#index;
  }

  /** Returns false when a listener has cancelled the event. */
  emit<Name extends keyof EventDetails>(name: Name, detail: EventDetails[Name]): boolean {
    const options = { detail, bubbles: true, composed: true, cancelable: true };
    return this.dispatchEvent(new CustomEvent(name, options));
  }

  jsonAttribute<Value>(name: string): Value | undefined {
    try {
      return JSON.parse(this.getAttribute(name) ?? "{}");
    } catch (error) {
      console.error(`<${this.localName}>: the ${name} attribute must be JSON.`, error);
    }
  }

  protected translator(catalogue: Catalogue): Translator {
    return new Translator(catalogue, this.language, this.jsonAttribute<Strings>("strings"));
  }
}
