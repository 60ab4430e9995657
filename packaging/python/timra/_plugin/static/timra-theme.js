// Loads the search box into an MkDocs or Sphinx theme, and joins it to the theme's keys and router.
(() => {
  const { src, dataset } = document.currentScript;
  const index = new URL(dataset.index, src);
  // A page on a disk can neither import nor fetch, so it takes the one-file edition.
  const isOnDisk = location.protocol === "file:";

  const load = (name) =>
    document.head.appendChild(
      Object.assign(document.createElement("script"), { src: new URL(name, index) }),
    );

  load(isOnDisk ? "timra-offline.js" : "timra-ui.js").onerror = () => {
    for (const box of document.querySelectorAll("timra-search")) {
      box.textContent = isOnDisk
        ? "To search from a disk, build with Timra's option single_file."
        : `Search is missing: ${index.pathname} was not published.`;
    }
  };
  if (document.querySelector("timra-results")) load("timra-page.js");

  const visibleBox = () =>
    [...document.querySelectorAll("timra-search:defined")].find((box) => box.checkVisibility());

  // The themes bind these keys to their own search, and would take them before the box does.
  const keys = ["/", ...(dataset.keys ?? "")];
  addEventListener(
    "keydown",
    (event) => {
      const box = visibleBox();
      if (!box || box.hasAttribute("no-shortcut") || event.altKey) return;
      const isOpen = box.shadowRoot.querySelector("dialog[open]");
      const isTyping = event.composedPath()[0].matches?.(":read-write,select");
      const isShortcut =
        event.ctrlKey || event.metaKey
          ? event.key === "k"
          : keys.includes(event.key) && !isTyping && !isOpen;
      if (!isShortcut) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (isOpen) box.close();
      else box.show();
    },
    true,
  );

  // MkDocs's own theme and Material open their search for an address with `?q=`.
  const query = "query" in dataset && new URLSearchParams(location.search).get("q");
  if (query) customElements.whenDefined("timra-search").then(() => visibleBox()?.show(query));

  // Material's instant navigation follows clicks on the page's own links, and needs a plain anchor.
  if ("router" in dataset && !isOnDisk) {
    let wantsNewTab = false;
    const note = ({ button, ctrlKey, metaKey, shiftKey }) => {
      wantsNewTab = button || ctrlKey || metaKey || shiftKey;
    };
    for (const type of ["click", "auxclick"]) addEventListener(type, note, true);
    document.addEventListener("timra-select", (event) => {
      const url = new URL(event.detail.hit.url, location.href);
      if (wantsNewTab || event.defaultPrevented || url.origin !== location.origin) return;
      event.preventDefault();
      // The dialog gives the focus back as it shuts, which could scroll the page.
      event.target.close?.();
      const link = Object.assign(document.createElement("a"), { href: url });
      document.body.append(link);
      link.click();
      link.remove();
    });
  }
})();
