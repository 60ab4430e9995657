import type { ProblemWords, RefusalWords, Remedies } from "./problems.ts";

export const problems: ProblemWords = {
  "no-source": () => "There is nothing to read. Add a website or a folder, or switch one on.",
  "no-page": () =>
    "No page was found. Edit the source, and check its address or folder, the kinds of document, and what it leaves out.",
  "out-is-file": ({ path }) =>
    `${path} is a file, so the search cannot go there. Choose another output folder.`,
  "older-index": ({ path }) =>
    `${path} holds an older search, which would go out of date. Make it the output folder, or delete it.`,
  "pattern-names-folder": ({ written, meant }) =>
    `Patterns start inside the folder. Edit the source, and change ${written} to ${meant}`,
  unreadable: ({ path }) =>
    `Timra cannot read ${path}. Check that it is still there, and that you can open it.`,
  unwritable: ({ path }) =>
    `Timra cannot write in ${path}. Check that you may change its files, and that the disk has room.`,
  headers: () =>
    "A source has sign-in headers that cannot be used. Check them under “More options”, with the box below them. Their values must be set before Timra starts.",
  "store-busy": () => "A build is using the stored pages. Try again when it has ended.",
  "store-damaged": ({ path }) =>
    `The stored pages are damaged. Delete the folder ${path}, and the next build fetches them again.`,
  "store-newer": ({ path }) =>
    `A newer Timra stored these pages. Upgrade Timra, or delete the folder ${path} to fetch them again.`,
  "start-failed": ({ url, reason }) => `Timra could not read ${url} (${reason}).`,
  "sign-in": ({ url }) => `${url} asks visitors to sign in. Start from a public page.`,
  loss: ({ source, count, total }) =>
    `This build lacks ${count} of the ${total} pages that ${source} had.`,
  failing: ({ source, count, total }) =>
    `${count} of the ${total} pages of ${source} cannot be fetched.`,
  "loss-refused": () =>
    "So the search was left as it was. If this is not what you meant, mend it and build again.",
  stale: ({ count }) =>
    `Pages that could not be fetched: ${count}. The search has them as they were last seen.`,
  "empty-source": ({ source }) => `No page was found in ${source}.`,
  resumed: () => "This build carried on from one that did not finish.",
  "unused-pin": ({ url }) =>
    `The pinned page ${url} is not in the search. Write its address as a result shows it.`,
  "unused-pattern": ({ written }) =>
    `No page in the search matches ${written}. Write a path as results show it, such as /guide/*.`,
};

export const remedies: Remedies = {
  robots: "Have the site's robots.txt allow Timra.",
  outside: "Open it in your browser, and start from the address that it leads to.",
  type: "Start from a web page.",
  denied: "The site turns Timra away. Ask whoever runs it to let Timra in.",
  other: "Check that this address opens in your browser.",
};

export const refusals: RefusalWords = {
  "address-for-path": () => "This is a web address. Enter a place on this computer.",
  "no-folder": (path) => `There is no folder at ${path}`,
  "no-file": (path) => `There is no file at ${path}`,
  "file-for-folder": () => "There is a file in that place. Choose a folder.",
  "no-time-unit": (number) => `Add a unit: ${number}ms for milliseconds, ${number}s for seconds.`,
  "no-size-unit": (number) => `Add a unit, such as ${number}KB.`,
  "listed-already": (name) => `The source ${name} has this already.`,
  building: () => "A build is running already.",
  "link-gone": () => "That link is no longer stored.",
  "source-gone": (name) => `No source is called ${name} now. Build again first.`,
  "too-many-links": (limit) =>
    `That is more than ${limit} links. Edit the source, and keep them out with one pattern, such as /archive/*.`,
};
