// Chooses between the light and the dark palette, by the colours that the page really has.

const EVENTS = ["load", "transitionend", "focusin"];

/** Keeps the colours of an element's frame right for its page. Returns a function that stops it. */
export function followColors(element: HTMLElement, frame: HTMLElement): () => void {
  const update = (): void => chooseColors(element, frame);
  // A theme is switched by an attribute or by the system, and may then load or fade in.
  const observer = new MutationObserver(update);
  for (const ancestor of lineage(element)) observer.observe(ancestor, { attributes: true });
  const system = matchMedia("(prefers-color-scheme:dark)");
  system.onchange = update;
  for (const type of EVENTS) document.addEventListener(type, update, true);
  update();
  return () => {
    observer.disconnect();
    system.onchange = null;
    for (const type of EVENTS) document.removeEventListener(type, update, true);
  };
}

function chooseColors(element: HTMLElement, frame: HTMLElement): void {
  const { style } = frame;
  /** Above 0 for a light colour, below for a dark one; falsy if it is mostly transparent, or none. */
  const tone = (color: string): number => {
    // The browser converts any notation to Lab, in a property that draws nothing here.
    style.floodColor = `color-mix(in lab,${color},${color})`;
    const [, lightness = 0, , , , alpha = 1] = getComputedStyle(frame).floodColor.split(/[( )]/);
    return +alpha > 0.5 ? +lightness - 50 : 0;
  };

  // A dialog lies over the page's content, whatever the colour of the bar that holds its button.
  const place = element.matches("timra-search:not([inline])")
    ? (document.querySelector("main,[role=main]") ?? document.body)
    : element;
  const behind = toneBehind(place, tone);
  const { colorScheme } = getComputedStyle(element);
  style.colorScheme = colorScheme === "normal" ? (behind < 0 ? "dark" : "light") : colorScheme;

  // The colours that an owner leaves out must suit those that they set.
  const own =
    tone("var(--timra-background)") ||
    -tone("var(--timra-text)") ||
    tone("var(--timra-surface)") ||
    tone("var(--background)");
  style.colorScheme = own < 0 ? "dark" : "light";
  const onAccent = tone("var(--accent)") < 0 ? "#fff" : "#000";
  style.setProperty("--on-accent", `var(--timra-on-accent, ${onAccent})`);
  frame.classList.toggle("opaque", own * behind < 0);
}

/** Where there is a picture or no background at all, the page's text tells what it was made for. */
function toneBehind(element: Element, tone: (color: string) => number): number {
  for (const ancestor of lineage(element)) {
    const { backgroundColor, backgroundImage } = getComputedStyle(ancestor);
    if (backgroundImage !== "none") break;
    const found = tone(backgroundColor);
    if (found) return found;
  }
  // Text of a middling tone, such as red or grey, is as a rule meant for white.
  return 20 - tone(getComputedStyle(element).color);
}

/** An element and all that it lies within, through shadow roots too. */
function lineage(element?: Element): Element[] {
  if (!element) return [];
  return [element, ...lineage(element.parentElement ?? (element.parentNode as ShadowRoot)?.host)];
}
