// Refetches, retries, excludes or deletes links.

import { api, LINK_ACTIONS, type LinkAction, type LinkChoice } from "../api.ts";
import { dataVersion, poll } from "../state.ts";
import { formatNumber, text } from "../strings.ts";
import { button, confirmed, notify } from "../widgets.ts";

/** A button for each action on `choice`, which stands for `count` links. */
export function actionButtons(choice: LinkChoice, count: number, done: () => void): HTMLElement[] {
  const act = async (action: LinkAction): Promise<void> => {
    const question = text.confirmDelete(formatNumber(count));
    if (action === "delete" && !(await confirmed(text.linkActions.delete, question))) return;
    const { changed } = await api.editLinks(action, choice);
    done();
    notify(text.linkActionsDone[action](formatNumber(changed)));
    dataVersion.set(dataVersion.value + 1);
    await poll();
  };
  return LINK_ACTIONS.map((action) => button(text.linkActions[action], () => act(action)));
}
