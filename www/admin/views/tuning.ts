// The owner's pins, synonyms, directory entries and boosts.

import { create, fill } from "../../ui/common/dom.ts";
import type { Table, Values } from "../api.ts";
import { TUNING_FIELDS } from "../fields.ts";
import { addTable, editTable, openForm } from "../form.ts";
import { listOf } from "../inputs.ts";
import { config, save, tablesOf } from "../state.ts";
import { text } from "../strings.ts";
import { button, card, hint, readableUrl } from "../widgets.ts";

type Tuning = keyof typeof TUNING_FIELDS;

interface Item {
  name: string;
  note?: string;
  edit(): void;
  remove(): Promise<void>;
}

export function addPin(query: string, url?: string): void {
  addTable(text.tuningAdd.pin, TUNING_FIELDS.pin, "pin", { query: query || undefined, url });
}

/** `query` gives what is in the search field, with which a new item starts. */
export function tuningCards(query: () => string): HTMLElement {
  const element = create("div", "stack tuning");
  const add = (kind: "entry" | "boost", given?: Values): void =>
    addTable(text.tuningAdd[kind], TUNING_FIELDS[kind], kind, given);
  config.watch(() => {
    const pins = tableItems("pin", (pin) => [listOf(pin.query).join(", "), String(pin.url)]);
    const entries = tableItems("entry", (entry) => [String(entry.title), String(entry.url)]);
    const boosts = tableItems("boost", (it) => [listOf(it.path).join(", "), `× ${it.weight}`]);
    fill(
      element,
      tuningCard("pin", pins, () => addPin(query())),
      ...tablesOf("top").map((top) => synonymsCard(top, query)),
      tuningCard("entry", entries, () => add("entry", { title: query() || undefined })),
      tuningCard("boost", boosts, () => add("boost")),
    );
  });
  return element;
}

function tableItems(
  kind: Exclude<Tuning, "synonyms">,
  describe: (values: Values) => [name: string, note: string],
): Item[] {
  return tablesOf(kind).map((table) => {
    const [name, note] = describe(table.values);
    return {
      name,
      note: readableUrl(note),
      edit: () => editTable(text.tuning[kind], TUNING_FIELDS[kind], table),
      remove: () => save({ action: "remove", table: table.id }),
    };
  });
}

/** Synonyms are one list in the top table, so each change saves the whole list. */
function synonymsCard(top: Table, query: () => string): HTMLElement {
  const groups = [top.values.synonyms ?? []].flat().map(listOf);
  const saveGroups = (all: string[][]): Promise<void> =>
    save({ action: "set", table: top.id, values: { synonyms: all.length ? all : null } });
  const edit = (title: string, at: number, words: string[]): void =>
    openForm(title, TUNING_FIELDS.synonyms, { synonyms: words }, (changed) => {
      // People separate words with commas, whatever the help says.
      const typed = listOf(changed.synonyms ?? words).flatMap((line) => line.split(/\s*,\s*/));
      return saveGroups(groups.toSpliced(at, 1, typed.filter(Boolean)));
    });
  const items = groups.map((words, at) => ({
    name: words.join(" = "),
    edit: () => edit(text.tuning.synonyms, at, words),
    remove: () => saveGroups(groups.toSpliced(at, 1)),
  }));
  return tuningCard("synonyms", items, () =>
    edit(text.tuningAdd.synonyms, groups.length, [query()]),
  );
}

function tuningCard(kind: Tuning, items: Item[], add: () => void): HTMLElement {
  const addButton = button(text.add, add, "quiet");
  addButton.ariaLabel = text.tuningAdd[kind];
  const rows = items.map(({ name, note, edit, remove }) =>
    create(
      "li",
      "",
      {},
      create("div", "grow", {}, name, note && hint(note)),
      button(text.edit, edit, "quiet", name),
      button(text.remove, remove, "quiet", name),
    ),
  );
  const list = rows.length > 0 && create("ul", "rows", {}, ...rows);
  return card(text.tuning[kind], [addButton], hint(text.tuningHelp[kind]), list);
}
