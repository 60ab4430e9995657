/** A text with `{}` for its one value, or a text for each plural form of that value. */
type Template = string | Partial<Record<Intl.LDMLPluralRule, string>>;

export type Strings = Record<string, Template>;

/** English, and the translations that ship. */
export interface Catalogue {
  en: Strings;
  [language: string]: Strings;
}

export const STRINGS = {
  en: {
    search: "Search",
    placeholder: "Search this site",
    clear: "Clear",
    results: { one: "{} result", other: "{} results" },
    aboutResults: "About {} results",
    corrected: "Showing results for {}",
    instead: "Search instead for {}",
    suggestion: "Did you mean {}?",
    noResults: "No results for {}",
    noResultsHint: "Try other words, or fewer.",
    tooLong: "This search is too long. Try fewer words.",
    searching: "Searching…",
    missing: "Missing: {}",
    sections: { one: "{} more section", other: "{} more sections" },
    versions: { one: "{} other version", other: "{} other versions" },
    more: "Show more",
    failed: "Search is not working right now",
    retry: "Try again",
  },
  vi: {
    search: "Tìm kiếm",
    placeholder: "Tìm trong trang web này",
    clear: "Xóa",
    results: "{} kết quả",
    aboutResults: "Khoảng {} kết quả",
    corrected: "Đang hiện kết quả cho {}",
    instead: "Vẫn tìm {}",
    suggestion: "Có phải bạn muốn tìm {}?",
    noResults: "Không có kết quả cho {}",
    noResultsHint: "Hãy thử từ khác hoặc bớt từ.",
    tooLong: "Tìm kiếm quá dài. Hãy bớt từ.",
    searching: "Đang tìm…",
    missing: "Thiếu: {}",
    sections: "{} mục khác",
    versions: "{} phiên bản khác",
    more: "Xem thêm",
    failed: "Hiện không thể tìm kiếm",
    retry: "Thử lại",
  },
} satisfies Catalogue;

/** The shipped languages do without `Intl`'s formats, whose first use holds a slow phone for 100 ms. */
const THOUSANDS: Record<string, string> = { en: ",", vi: "." };

/** The texts of one language. An owner's strings win over ours, and English fills the gaps. */
export class Translator {
  readonly #strings: Strings;
  readonly #thousands?: string;
  #plurals?: Intl.PluralRules;
  /** A tag that `Intl` accepts. */
  readonly locale: string = "en";

  constructor(catalogue: Catalogue, language: string, custom?: Strings) {
    try {
      this.locale = Intl.getCanonicalLocales(language.replace("_", "-"))[0] as string;
    } catch {
      // A page with no `lang`, or a malformed one, gets English.
    }
    const primary = new Intl.Locale(this.locale).language;
    this.#strings = { ...catalogue.en, ...catalogue[primary], ...custom };
    this.#thousands = THOUSANDS[primary];
  }

  number(count: number): string {
    return this.#thousands
      ? `${count}`.replace(/\B(?=(...)+$)/g, this.#thousands)
      : count.toLocaleString(this.locale);
  }

  text(key: string, count = 0): string {
    return this.#template(key, count).replace("{}", () => this.number(count));
  }

  /** The text with an element in the place of its value. */
  around(key: string, value: Node): (Node | string)[] {
    const [before = "", after = ""] = this.#template(key, 1).split("{}");
    return [before, value, after];
  }

  #template(key: string, count: number): string {
    const template = this.#strings[key] ?? "";
    if (typeof template === "string") return template;
    if (!this.#thousands) this.#plurals ??= new Intl.PluralRules(this.locale);
    const form = this.#plurals?.select(count) ?? (count === 1 ? "one" : "other");
    return template[form] ?? template.other ?? "";
  }
}
