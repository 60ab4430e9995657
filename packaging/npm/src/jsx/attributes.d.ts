import type { EventDetails } from "../elements.js";

export interface ResultsAttributes {
  /** The address of the index's folder. */
  index?: string;
  /** The site's root, for links. */
  root?: string;
  /** Your own texts, as JSON. */
  strings?: string;
}

/** `Flag` is what the framework turns into the presence or absence of an attribute. */
export interface SearchAttributes<Flag = boolean> extends ResultsAttributes {
  /** A field with the results below it, in place of the button and dialog. */
  inline?: Flag | "";
  /** Leave Ctrl-K, Cmd-K and `/` to the page. */
  "no-shortcut"?: Flag | "";
  /** The filters of every search, as JSON. */
  filters?: string;
  /** Where "All results" leads. */
  "results-page"?: string;
}

export type Listener<Name extends keyof EventDetails> = (
  event: CustomEvent<EventDetails[Name]>,
) => void;

export type Listeners<Prefix extends string> = {
  [Name in keyof EventDetails as `${Prefix}${Name}`]?: Listener<Name>;
};
