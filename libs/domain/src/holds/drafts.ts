import type { Breach, RequestOf } from '@roomlog/contracts';
import { wantedBy } from '../booking/admission.js';
import type { Worksheet } from '../booking/worksheet.js';
import { MINUTE } from '../time/wall-clock.js';

const DRAFT_LASTS = 5 * MINUTE;

/** A user has one draft in a room, so a form that was reloaded never runs into its own. */
export function closeDraft(sheet: Worksheet, roomId: string): void {
  const draft = sheet.ledger.diary(roomId).drafts.get(sheet.context.actor);
  if (draft) sheet.advance('DraftClosed', draft, { status: 'abandoned' });
}

export function openDraft(sheet: Worksheet, request: RequestOf<'OpenDraft'>): Breach | undefined {
  closeDraft(sheet, request.roomId);
  // A manager keeps the slot while typing the reason for an override.
  const { breach } = sheet.check(request, { override: sheet.asking.standing === 'manager' });
  if (breach) return breach;
  sheet.open('DraftOpened', { ...wantedBy(sheet, request), status: 'draft', holdUntil: sheet.now + DRAFT_LASTS });
  return undefined;
}
