// The sources, and the options that apply to all of them.

import { create, fill } from "../../ui/common/dom.ts";
import type { Table } from "../api.ts";
import { CRAWL_FIELDS, type Field, LOCATIONS, OUTPUT_FIELDS, sourceFields } from "../fields.ts";
import { addTable, editTable } from "../form.ts";
import { checkbox, listOf } from "../inputs.ts";
import { config, save, tablesOf } from "../state.ts";
import { formatNumber, text } from "../strings.ts";
import { attempt, button, card, confirmed, facts, hint, readableUrl } from "../widgets.ts";
import type { View } from "./view.ts";

export function sourcesView(): View {
  const list = create("div", "");
  const options = create("div", "columns");
  const savedIn = hint("");
  const add = [
    button(text.addFolder, () => addTable(text.addFolder, sourceFields("folder"), "source")),
    button(text.addWebsite, () => addTable(text.addWebsite, sourceFields("url"), "source")),
  ];
  config.watch(({ file, output }) => {
    const rows = tablesOf("source").map(sourceRow);
    const empty = create("p", "empty", {}, output ? text.noSources : text.mendConfig);
    fill(list, rows.length ? create("ul", "rows", {}, ...rows) : empty);
    fill(
      options,
      ...tablesOf("crawl").map((table) => optionsCard(text.crawlOptions, CRAWL_FIELDS, table)),
      ...tablesOf("top").map((table) =>
        optionsCard(text.outputOptions, OUTPUT_FIELDS, table, { out: output?.folder }),
      ),
    );
    for (const it of add) it.disabled = !output;
    savedIn.textContent = text.savedIn(file);
  });
  return {
    element: create("div", "stack", {}, card(text.tabs.sources, add, list), options, savedIn),
  };
}

function sourceRow(source: Table): HTMLElement {
  const { values, id: table } = source;
  const location = LOCATIONS.find((key) => key in values) ?? "url";
  const places = listOf(values[location] ?? values.sitemap).map(readableUrl);
  const name = config.value.sourceNames[source.position] ?? String(values.name ?? places[0]);
  const excluded = listOf(values.exclude).length + listOf(values.noindex).length;
  const address = values.public_url
    ? `→ ${values.public_url}`
    : location === "folder" && text.noPublicAddress;
  const details = [...places, address, excluded && text.leftOut(formatNumber(excluded))].filter(
    Boolean,
  );

  const enabled = checkbox(!values.disabled, `${text.enabled}: ${name}`);
  enabled.role = "switch";
  enabled.addEventListener("change", async () => {
    const disabled = enabled.checked ? null : true;
    await attempt(() => save({ action: "set", table, values: { disabled } }));
    // Saving replaces the row. If this one is still here, it failed.
    enabled.checked = !values.disabled;
    document.querySelectorAll<HTMLElement>("[role=switch]")[source.position]?.focus();
  });
  const edit = (): void => editTable(text.editSource, sourceFields(location), source);
  const remove = async (): Promise<void> => {
    if (await confirmed(text.remove, text.confirmRemove(name))) {
      await save({ action: "remove", table });
    }
  };
  const badge = create("span", "badge", {}, text.sourceKinds[location]);
  return create(
    "li",
    values.disabled ? "off" : "",
    {},
    enabled,
    create("div", "grow", {}, create("strong", "", {}, name), badge, hint(details.join(" · "))),
    button(text.edit, edit, "quiet", name),
    button(text.remove, remove, "quiet", name),
  );
}

/** `shown` holds values to show in place of the table's own. */
function optionsCard(
  title: string,
  fields: Field[],
  table: Table,
  shown: Record<string, string | undefined> = {},
): HTMLElement {
  const visible = fields.filter((field) => !field.advanced || field.key in table.values);
  const pairs = visible.map(({ key, choices, usual }): [string, string] => {
    // In a file with a mistake, a setting that seems absent may only be misspelt.
    const fallback = config.value.mistake ? undefined : (usual ?? choices?.[0]);
    const value = shown[key] ?? table.values[key] ?? fallback;
    const words = value === true ? "✓" : String(value === false ? "" : (value ?? ""));
    return [text.fields[key]?.[0] ?? key, (choices && text.choices[words]) ?? words];
  });
  const edit = button(text.edit, () => editTable(title, fields, table), "quiet", title);
  return card(title, [edit], facts(pairs));
}
