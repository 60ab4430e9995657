import { CLEAR_ICON, create, icon, SEARCH_ICON } from "./dom.ts";
import type { Translator } from "./strings.ts";

/** The text box with its icon and its button to clear it. */
export function createField(
  strings: Translator,
  onChange: () => void,
): [field: HTMLElement, input: HTMLInputElement] {
  // Not type=search, whose own handling of Escape and of clearing differs between browsers.
  const input = create("input", "input", {
    "aria-label": strings.text("search"),
    placeholder: strings.text("placeholder"),
    inputmode: "search",
    enterkeyhint: "search",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
  });
  input.oninput = onChange;
  const clear = create(
    "button",
    "clear",
    { "aria-label": strings.text("clear") },
    icon(CLEAR_ICON),
  );
  clear.onclick = () => {
    input.value = "";
    input.focus();
    onChange();
  };
  return [create("div", "field", {}, icon(SEARCH_ICON), input, clear), input];
}
