// The admin page: a build panel above one view at a time, which the address's fragment chooses.

import { create, fill, icon, SEARCH_ICON } from "../ui/common/dom.ts";
import { config, outage, poll } from "./state.ts";
import { language, otherLanguage, switchLanguage, text } from "./strings.ts";
import { attentionView } from "./views/attention.ts";
import { buildPanel } from "./views/build.ts";
import { installView } from "./views/install.ts";
import { linksView } from "./views/links.ts";
import { searchView } from "./views/search.ts";
import { sourcesView } from "./views/sources.ts";
import type { View } from "./views/view.ts";
import { button, notices, problem } from "./widgets.ts";

function masthead(): HTMLElement {
  const title = create(
    "h1",
    "",
    {},
    icon(SEARCH_ICON),
    "Timra ",
    create("span", "", {}, text.admin),
  );
  const toggle = button(text.otherLanguage, switchLanguage, "quiet");
  toggle.lang = otherLanguage;
  return create("header", "masthead", {}, title, toggle);
}

function banner(): HTMLElement {
  const element = create("div", "banner");
  const show = (): void => {
    const { mistake } = config.value;
    const inConfig = mistake && `${text.configMistake(mistake.line)} ${mistake.message}`;
    const message = outage.value || inConfig;
    fill(element, message && problem(message));
  };
  config.watch(show);
  outage.watch(show);
  return element;
}

function tabs(views: Record<keyof typeof text.tabs, View>): HTMLElement[] {
  const names = Object.keys(views) as (keyof typeof views)[];
  const links = names.map((name) => create("a", "", { href: `#${name}` }, text.tabs[name]));
  const outlet = create("div", "view");
  const route = (): void => {
    const [wanted, query] = location.hash.slice(1).split("?");
    const current = names.find((name) => name === wanted) ?? "sources";
    for (const [at, link] of links.entries()) {
      link.ariaCurrent = names[at] === current ? "page" : null;
    }
    fill(outlet, views[current].element);
    views[current].enter?.(new URLSearchParams(query));
  };
  addEventListener("hashchange", route);
  route();
  return [create("nav", "", { "aria-label": text.sections }, ...links), outlet];
}

document.documentElement.lang = language;
document.title = `Timra · ${text.admin}`;
await poll();
const views = {
  sources: sourcesView(),
  links: linksView(),
  attention: attentionView(),
  search: searchView(),
  install: installView(),
};
fill(
  document.body,
  masthead(),
  create("main", "", {}, banner(), buildPanel(), ...tabs(views)),
  notices,
);
