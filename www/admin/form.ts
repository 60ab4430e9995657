// A dialog that edits one table of timra.toml, and shows each mistake beside its field.

import { create, fill } from "../ui/common/dom.ts";
import { Refusal, type Table, type TableKind, type Values } from "./api.ts";
import type { Field } from "./fields.ts";
import { createInput, type Input } from "./inputs.ts";
import { config, save } from "./state.ts";
import { text } from "./strings.ts";
import { button, openDialog, problem } from "./widgets.ts";

interface Row {
  field: Field;
  input: Input;
  element: HTMLElement;
  mistake: HTMLElement;
  /** What the input held when the form opened, as JSON. */
  initial: string;
}

export function valueAt(values: Values, dottedKey: string): unknown {
  const step = (table: unknown, key: string): unknown => (table as Values | undefined)?.[key];
  return dottedKey.split(".").reduce(step, values);
}

export function editTable(title: string, fields: Field[], table: Table): void {
  openForm(title, fields, table.values, (values) =>
    save({ action: "set", table: table.id, values }),
  );
}

export function addTable(
  title: string,
  fields: Field[],
  kind: TableKind,
  given: Values = {},
): void {
  openForm(title, fields, given, (changed) =>
    save({ action: "add", kind, values: { ...given, ...changed } }),
  );
}

/** `submit` gets only what was changed, so that the rest of the file stays as it was written. */
export function openForm(
  title: string,
  fields: Field[],
  values: Values,
  submit: (changed: Values) => Promise<void>,
): void {
  const rows = fields.map((field) => createRow(field, valueAt(values, field.key)));
  const elements = (advanced: boolean): HTMLElement[] =>
    rows.filter((row) => !!row.field.advanced === advanced).map((row) => row.element);
  const more = create("details", "", {}, create("summary", "", {}, text.moreOptions));
  more.append(create("div", "fields", {}, ...elements(true)));
  const general = create("div", "");
  const saveButton = create("button", "primary", {}, text.save);
  const cancelButton = button(text.cancel, () => dialog.close());
  const form = create(
    "form",
    "",
    {},
    create("div", "fields", {}, ...elements(false)),
    elements(true).length > 0 && more,
    create("footer", "", {}, general, cancelButton, saveButton),
  );
  const dialog = openDialog(title, form);

  const refuse = (row: Row, message: string): void => {
    if (row.field.advanced) more.open = true;
    showMistake(row, message);
    row.input.element.focus();
    row.element.scrollIntoView({ block: "center" });
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    fill(general);
    for (const row of rows) showMistake(row, "");
    const blank = rows.find((row) => row.field.required && row.input.read() === null);
    if (blank) return refuse(blank, text.required);
    saveButton.disabled = true;
    try {
      await submit(changedValues(rows));
      dialog.close();
    } catch (error) {
      const { message } = error as Error;
      const row = error instanceof Refusal ? rowAtFault(rows, error) : undefined;
      if (!row) fill(general, problem(message));
      else if ((error as Refusal).isWorded) refuse(row, message);
      else if (row.input.read() === null) refuse(row, text.required);
      else refuse(row, text.mistakes[row.field.words ?? row.field.key] ?? asSentence(message));
    }
    saveButton.disabled = false;
  });
}

function createRow(field: Field, value: unknown): Row {
  const id = `field-${field.key}`;
  const [label, help] = text.fields[field.words ?? field.key] ?? [field.key];
  const input = createInput(field, value);
  input.element.id = id;
  input.element.setAttribute("aria-labelledby", `${id}-label`);
  input.element.setAttribute("aria-describedby", `${id}-mistake ${id}-help`);
  const mistake = create("p", "mistake", { id: `${id}-mistake`, role: "alert" });
  const element = create(
    "div",
    `field ${field.input}-field`,
    {},
    create("label", "", { for: id, id: `${id}-label` }, label),
    input.element,
    mistake,
    create("p", "hint", { id: `${id}-help` }, help),
  );
  return { field, input, element, mistake, initial: JSON.stringify(input.read()) };
}

function showMistake(row: Row, message: string): void {
  row.mistake.textContent = message;
  row.input.element.ariaInvalid = message ? "true" : null;
}

function changedValues(rows: Row[]): Values {
  const changed = rows.filter((row) => JSON.stringify(row.input.read()) !== row.initial);
  return Object.fromEntries(changed.map((row) => [row.field.key, row.input.read()]));
}

/** The row that a key such as `source.2.url.0` stands for, unless the file was at fault already. */
function rowAtFault(rows: Row[], { key, message }: Refusal): Row | undefined {
  if (message === config.value.mistake?.message) return undefined;
  const inTable = `${key.replace(/^(crawl|(source|boost|pin|entry)\.\d+)\./, "")}.`;
  return rows.find((row) => inTable.startsWith(`${row.field.key}.`));
}

/** The server words its messages for a terminal. */
function asSentence(message: string): string {
  const plain = message
    .replace(/^`\w+` (must|is) (?=be|the)/, "This $1 ")
    .replace(", with no quotes", "");
  const quoted = plain.replace(/`([^`]*)`/g, "“$1”");
  return quoted.charAt(0).toUpperCase() + quoted.slice(1) + (quoted.endsWith("?") ? "" : ".");
}
