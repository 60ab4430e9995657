// The order of a facet's values, where they have one of their own.

type Order = (a: string, b: string) => number;

/** The comma sorts between `-` and `.`, which puts 2.0 after 2.0-rc.1 and before 2.0.1. */
const byVersion: Order = (a, b) => `${a},`.localeCompare(`${b},`, "en", { numeric: true });

/** Not a number unless the value starts with one, after any currency sign: `-3`, `$1,200`, `8 GB`. */
const numberOf = (value: string): number => parseFloat(value.replace(/^\p{Sc}|,(?=\d{3})/gu, ""));

export function orderOf(name: string, values: string[]): Order | undefined {
  if (name === "version") return byVersion;
  if (values.some((value) => Number.isNaN(numberOf(value)))) return;
  return (a, b) => numberOf(a) - numberOf(b) || byVersion(a, b);
}
