// The two steps that put the search on a site.

import { create, fill } from "../../ui/common/dom.ts";
import { config } from "../state.ts";
import { text } from "../strings.ts";
import { button, card, hint, notify } from "../widgets.ts";
import type { View } from "./view.ts";

export function installView(): View {
  const element = create("div", "stack");
  config.watch(({ output }) => {
    if (!output) return fill(element, create("p", "card empty", {}, text.mendConfig));
    fill(
      element,
      step(`1. ${text.publishStep}`, text.publishHelp(output.url), output.folder),
      step(`2. ${text.tagsStep}`, text.tagsHelp, output.tags.join("\n")),
    );
  });
  return { element };
}

function step(title: string, help: string, code: string): HTMLElement {
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(code);
    notify(text.copied);
  };
  return card(title, [button(text.copy, copy, "", title)], hint(help), create("pre", "", {}, code));
}
