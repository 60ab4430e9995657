// One control for each kind of setting, and the way from its content to a TOML value.

import { create } from "../ui/common/dom.ts";
import type { Field } from "./fields.ts";
import { text } from "./strings.ts";

export interface Input {
  element: HTMLElement;
  /** The setting's value, or null to leave it out of the file. */
  read(): unknown;
}

/** A setting that may be written as one string or as a list. */
export function listOf(value: unknown): string[] {
  return value === undefined ? [] : [value].flat().map(String);
}

export function createInput(field: Field, value: unknown): Input {
  switch (field.input) {
    case "text":
    case "number":
      return lineInput(field, value);
    case "lines":
      return linesInput(field, listOf(value), (lines) => lines);
    case "pairs": {
      const lines = Object.entries(value ?? {}).map((pair) => pair.join(": "));
      return linesInput(field, lines, (lines) => Object.fromEntries(lines.map(splitPair)));
    }
    case "select":
      return selectInput(field.choices ?? [], value);
    case "checks":
      return checksInput(field.choices ?? [], listOf(value ?? field.usual));
    case "switch": {
      const element = checkbox(value === true);
      return { element, read: () => element.checked || null };
    }
  }
}

export function checkbox(checked: boolean, label?: string): HTMLInputElement {
  const element = create("input", "", { type: "checkbox", "aria-label": label });
  element.checked = checked;
  return element;
}

function lineInput(field: Field, value: unknown): Input {
  const isNumber = field.input === "number";
  const element = create("input", "", {
    value,
    placeholder: field.usual ?? field.example,
    inputmode: isNumber ? "decimal" : undefined,
    spellcheck: false,
  });
  const read = (): unknown => {
    const typed = element.value.trim();
    // A fraction takes a decimal comma. In a count, "1.000" and "1,000" are both a thousand.
    const digits = field.isFraction
      ? typed.replace(",", ".")
      : typed.replace(/[., ](?=\d{3}\b)/g, "");
    // What is not a number goes as text, for the server to explain.
    return isNumber && /^-?\d*\.?\d+$/.test(digits) ? Number(digits) : typed || null;
  };
  return { element, read };
}

function linesInput(field: Field, lines: string[], toValue: (lines: string[]) => unknown): Input {
  const rows = Math.min(Math.max(lines.length + 1, 2), 8);
  const attributes = { rows, placeholder: field.example, spellcheck: false };
  const element = create("textarea", "", attributes, lines.join("\n"));
  const read = (): unknown => {
    const typed = element.value.split("\n").map((line) => line.trim());
    return typed.some(Boolean) ? toValue(typed.filter(Boolean)) : null;
  };
  return { element, read };
}

function splitPair(line: string): [string, string] {
  const [name = "", ...rest] = line.split(":");
  return [name.trim(), rest.join(":").trim()];
}

function selectInput(choices: string[], value: unknown): Input {
  const options = choices.map((value) => create("option", "", { value }, text.choices[value]));
  const element = create("select", "", {}, ...options);
  element.selectedIndex = Math.max(choices.indexOf(String(value)), 0);
  return { element, read: () => (element.selectedIndex > 0 ? element.value : null) };
}

function checksInput(choices: string[], chosen: string[]): Input {
  const boxes = choices.map((choice) => checkbox(chosen.includes(choice)));
  const labels = choices.map((choice, at) =>
    create("label", "", {}, boxes[at], text.choices[choice]),
  );
  const read = (): unknown => {
    const checked = choices.filter((_, at) => boxes[at]?.checked);
    return checked.length ? checked : null;
  };
  return { element: create("div", "checks", { role: "group", tabindex: -1 }, ...labels), read };
}
