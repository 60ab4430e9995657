// A dialog gives the focus back only to an element that had it. A visitor who has followed an
// in-page link, or clicked on text, has a place where Tab starts but no such element.

import { setAttributes } from "../common/dom.ts";

/** Where Tab would start now, if nothing has the focus. */
export function tabStart(): Element | null | undefined {
  if (document.activeElement !== document.body) return;
  const places = [document.querySelector(":target"), getSelection()?.anchorNode?.parentElement];
  const isInView = (place?: Element | null): boolean => {
    const box = place?.getBoundingClientRect();
    return !!box && box.bottom >= 0 && box.top < innerHeight;
  };
  return places.find(isInView) ?? places[0];
}

export function startTabAt(place: Element): void {
  const element = place as HTMLElement;
  const index = element.getAttribute("tabindex") ?? undefined;
  element.tabIndex = -1;
  element.focus({ preventScroll: true });
  element.blur();
  setAttributes(element, { tabindex: index });
}
