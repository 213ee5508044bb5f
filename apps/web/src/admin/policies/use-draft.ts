import { useState } from 'react';
import { changesIn, type Changes, type Draft } from './draft.js';

interface DraftState {
  opened: Draft;
  draft: Draft;
  changes: Changes;
  changed: boolean;
  /** A key for the fields: some keep what was typed into them, and forget it only by starting afresh. */
  round: number;
  change: (fields: Draft) => void;
  restart: (from: Draft) => void;
}

/** Until the user changes something, the draft follows what colleagues save. */
export function useDraft(stored: Draft): DraftState {
  const [{ opened, draft, round }, setState] = useState({ opened: stored, draft: stored, round: 0 });
  const restart = (from: Draft): void => setState({ opened: from, draft: from, round: round + 1 });
  const change = (fields: Draft): void => setState((state) => ({ ...state, draft: { ...state.draft, ...fields } }));
  const changes = changesIn(draft, opened);
  const changed = Object.keys(changes).length > 0;

  const latest = JSON.stringify(stored);
  const [seen, setSeen] = useState(latest);
  if (latest !== seen) {
    setSeen(latest);
    if (!changed && latest !== JSON.stringify(opened)) restart(stored);
  }
  return { opened, draft, changes, changed, round, change, restart };
}
