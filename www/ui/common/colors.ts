// Chooses between the light and the dark palette.

/** Keeps the colours of an element's frame right for its page. Returns a function that stops it. */
export function followColors(element: HTMLElement, frame: HTMLElement): () => void {
  const stop = new AbortController();
  // A page's own `color-scheme` is inherited. Where it has none, the visitor's system decides.
  const update = (): void => {
    frame.classList.toggle("system", getComputedStyle(element).colorScheme === "normal");
  };
  update();
  for (const type of ["focusin", "pointerenter"]) element.addEventListener(type, update, stop);
  return () => stop.abort();
}
