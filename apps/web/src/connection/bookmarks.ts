// Where each stream was left, so that a tab that was hidden or cut off still hears of a relocation.

/** Beyond this, what was missed is too much to send for that. */
const KEPT_FOR = 12 * 60 * 60 * 1000;

const bookmarks = new Map<string, { eventId: string; setAt: number }>();

export function bookmarkOf(stream: string): string | undefined {
  const bookmark = bookmarks.get(stream);
  return bookmark && Date.now() - bookmark.setAt < KEPT_FOR ? bookmark.eventId : undefined;
}

export function setBookmark(stream: string, eventId: string | undefined): void {
  if (eventId) bookmarks.set(stream, { eventId, setAt: Date.now() });
  else bookmarks.delete(stream);
}
