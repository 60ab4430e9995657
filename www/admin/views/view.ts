/** One tab of the page. */
export interface View {
  element: HTMLElement;
  /** Called each time it is shown, with the query in the address's fragment. */
  enter?(query: URLSearchParams): void;
}
