// Builds DOM without parsing markup, so that indexed text stays text and Trusted Types are met.

/** Falsy children are left out, which lets a condition stand in a list of children. */
export type Child = Node | string | false | null | undefined;

export function setAttributes(element: Element, attributes: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, `${value}`);
  }
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...(children.filter(Boolean) as (Node | string)[]));
}

/** `name` is both the element's class and the `::part` that owners can style. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  attributes: Record<string, unknown> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  setAttributes(element, name ? { class: name, part: name, ...attributes } : attributes);
  fill(element, ...children);
  return element;
}

export const SEARCH_ICON = "M17 17l-4-4m2-4A6 6 0 1 1 3 9a6 6 0 0 1 12 0";
export const CLEAR_ICON = "M5 5l10 10M15 5L5 15";
export const CHEVRON_ICON = "M6 8l4 4 4-4";

/** A line drawing on a grid of 20 by 20. */
export function icon(outline: string): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  setAttributes(svg, { viewBox: "0 0 20 20", "aria-hidden": true });
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", outline);
  return svg;
}

/** Whether the key belongs to an input method. Safari ends the composition first, and sends 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

/** From outside the shadow, keys do not look like typing, and would set off the page's hotkeys. */
export function keepKeys(element: Element): void {
  for (const type of ["keydown", "keypress", "keyup"]) {
    element.addEventListener(type, (event) => event.stopPropagation());
  }
}

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}
