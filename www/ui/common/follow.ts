// What happens when a hit is followed.

/**
 * Calls `select` when `link` is followed, and says whether that is in this tab. The browser stays
 * where it is if `select` returns false, which is how a client-side router takes over.
 */
export function onFollow(link: HTMLAnchorElement, select: (inThisTab: boolean) => boolean): void {
  const follow = (event: MouseEvent): void => {
    if (event.button > 1 || !link.href) return;
    if (!select(!(event.button || event.ctrlKey || event.metaKey || event.shiftKey))) {
      event.preventDefault();
    }
  };
  link.onclick = follow;
  link.onauxclick = follow;
}
