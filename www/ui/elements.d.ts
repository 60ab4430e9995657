/** The elements `<timra-search>` (timra-ui.js) and `<timra-results>` (timra-page.js). */

import type { Hit } from "./timra.js";

/** Events bubble from the element to the document. These are their `detail`s. */
export interface EventDetails {
  /** The visitor has stopped typing, and sees the results. */
  "timra-query": { query: string; total: number };
  /** Follows a `timra-query` that found nothing. */
  "timra-no-results": { query: string };
  /** A result is being followed. `position` starts at 1. Cancel it to navigate by yourself. */
  "timra-select": { query: string; hit: Hit; position: number };
  "timra-error": { query: string; error: Error };
}

export interface TimraSearchElement extends HTMLElement {
  /** Opens the dialog, or focuses the inline box. Searches for `query` when it is given. */
  show(query?: string): void;
  close(): void;
}

type Events = { [Name in keyof EventDetails]: CustomEvent<EventDetails[Name]> };

declare global {
  interface HTMLElementTagNameMap {
    "timra-search": TimraSearchElement;
  }
  interface GlobalEventHandlersEventMap extends Events {}
}
